import type { Assignment } from "../suite/assignment.ts";
import { UsageError } from "../support/errors.ts";
import { type Files, toText } from "../support/files.ts";

/** The files of an assignment's folder that students are given. */
export interface Coursework {
  starter: Files;
  provided: Files;
}

/** Picks the coursework out of an assignment's folder, and refuses any that is a copy of the model solution. */
export function courseworkOf(assignment: Assignment, sources: Files): Coursework {
  const under = (folder: string): Files =>
    new Map(
      [...sources].flatMap(([path, content]) =>
        path.startsWith(folder) ? [[path.slice(folder.length), content]] : [],
      ),
    );
  const codeOf = (content: Uint8Array): string => toText(content).replaceAll(/\s+/g, "");
  // A starter is often begun as a copy of the solution, and a pack once handed out cannot be taken back.
  for (const [answerPath, answer] of under("solution/")) {
    if (!assignment.files.includes(answerPath) || codeOf(answer) === "") continue;
    for (const [path, content] of sources) {
      if (/^(starter|provided)\//.test(path) && codeOf(content) === codeOf(answer)) {
        throw new UsageError(
          `Students would get ${path}, which is a copy of solution/${answerPath}. Take the answers out of it.`,
        );
      }
    }
  }
  return { starter: under("starter/"), provided: under("provided/") };
}
