import type { Result, Violation } from "../../model/result.ts";
import { clipped } from "../../support/wording.ts";

/** The uses of banned features that have the same consequence. */
export interface ViolationGroup {
  kind: "zero" | "review" | "waived";
  title: string;
  explanation: string;
  /** `place` is "src/easy_computer.py, line 9". */
  uses: { place: string; name: string; source: string }[];
  /** How many more there are than `uses` lists. */
  omitted: number;
}

const MOST_USES = 20;

const isLack = ({ rule }: Violation): boolean => rule.startsWith("missing-");

const kindOf = ({ waived, severity }: Violation): ViolationGroup["kind"] => (waived ? "waived" : severity);

/** A result's violations by consequence, the gravest first. */
export function violationGroups({ violations, score }: Result): ViolationGroup[] {
  return (["zero", "review", "waived"] as const).flatMap((kind) => {
    const found = violations.filter((violation) => kindOf(violation) === kind);
    const uses = found.slice(0, MOST_USES).map(({ file, line, name, source }) => ({
      place: `${file}, line ${line}`,
      name: clipped(name, 60),
      source: clipped(source.trim(), 160),
    }));
    const [title, explanation] = wordsFor(kind, found, score);
    return found.length > 0 ? { kind, title, explanation, uses, omitted: found.length - uses.length } : [];
  });
}

function wordsFor(kind: ViolationGroup["kind"], found: Violation[], score: number): [string, string] {
  if (kind === "waived") return ["Allowed by exception", "A waiver covers these, so they cost nothing."];
  if (kind === "review")
    return [
      "Marked for review",
      "These may go against the course's rules. They cost nothing here, but the course may give no credit for such code. Ask your instructor.",
    ];
  const subject = found.some(isLack) ? "Against the course's rules" : "Banned features";
  // Plain loops are no way out of a ban on a statement or a call.
  const how = found.some(({ rule }) => rule.startsWith("banned-"))
    ? "without what the course bans"
    : "with plain loops and if statements";
  const advice = [
    !found.every(isLack) && `Rewrite each line ${how}.`,
    found.some(({ rule }) => rule === "missing-recursion") &&
      "A function that must be recursive has to call itself, or a helper that does.",
    found.some(({ rule }) => rule === "missing-docstring") &&
      'A docstring is a """string""" on the first line of the body. A comment is not one.',
    "Then check again.",
  ];
  return [score === 0 ? `${subject}: the grade is 0` : subject, advice.filter(Boolean).join(" ")];
}
