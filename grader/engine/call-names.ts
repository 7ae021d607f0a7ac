import type { Step } from "../model/assignment.ts";

/** All that a step calls, outermost first. */
export const callsOf = ({ calls, innerCalls = [] }: Pick<Step, "calls" | "innerCalls">): string[] =>
  calls === undefined ? [] : [calls, ...innerCalls];

const plain = (name: string): string =>
  name
    .slice(name.lastIndexOf(".") + 1)
    .replaceAll("_", "")
    .toLowerCase();

/** Whether a function, as a traceback names it in either language, is the one that a call such as `Board.print` runs. */
export function isFunctionOf(call: string, name = ""): boolean {
  const own = plain(name);
  return plain(call) === own || ((own === "init" || own === "constructor") && /^[A-Z][^.]*$/.test(call));
}
