import type { Assignment } from "../model/assignment.ts";
import { UsageError } from "../support/errors.ts";
import { type Files, toText } from "../support/files.ts";

/** The files of an assignment's folder that students are given. */
export interface Coursework {
  starter: Files;
  provided: Files;
}

/** Picks the coursework out of an assignment's folder, and refuses any that is a copy of the model solution. */
export function courseworkOf(assignment: Assignment, sources: Files): Coursework {
  // A starter is often begun as a copy of the solution, and a pack once handed out cannot be taken back.
  for (const [path, content] of sources) {
    const original = /^(starter|provided)\//.test(path) && solutionCopiedBy(content, assignment, sources);
    if (original) {
      throw new UsageError(
        `Students would get ${path}, which is a copy of ${original}. Take the answers out of it.`,
      );
    }
  }
  const under = (folder: string): Files =>
    new Map(
      [...sources].flatMap(([path, content]) =>
        path.startsWith(folder) ? [[path.slice(folder.length), content]] : [],
      ),
    );
  return { starter: under("starter/"), provided: under("provided/") };
}

/** The file of the model solution that this is a copy of, whitespace aside. */
export function solutionCopiedBy(
  content: Uint8Array,
  { files }: Assignment,
  sources: Files,
): string | undefined {
  const codeOf = (bytes: Uint8Array = new Uint8Array()): string => toText(bytes).replaceAll(/\s+/g, "");
  const code = codeOf(content);
  if (code === "") return undefined;
  return files.map((file) => `solution/${file}`).find((path) => codeOf(sources.get(path)) === code);
}
