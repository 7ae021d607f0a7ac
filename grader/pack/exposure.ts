import { readdirSync, readFileSync, realpathSync } from "node:fs";
import { isAbsolute, join, relative, sep } from "node:path";
import { unzipSync } from "fflate";
import type { Assignment } from "../model/assignment.ts";
import type { Files } from "../support/files.ts";
import { solutionCopiedBy } from "./coursework.ts";
import { readPackedList } from "./packed-list.ts";

/** Where a pack came from: the assignment, its folder, and that folder's files. */
export interface Origin {
  assignment: Assignment;
  folder: string;
  sources: Files;
}

/** What else lies in a folder with a pack for students that they must not get. Each completes "It also holds ...". */
export function exposedIn(out: string, { assignment, folder, sources }: Origin): string[] {
  if (readPackedList(out).size === 0) return [];
  const toFolder = relative(realpathSync(out), realpathSync(folder));
  const holdsFolder = !isAbsolute(toFolder) && toFolder.split(sep)[0] !== "..";
  // To try a pack, one copies the solution into it.
  const answers = assignment.files.filter((path) =>
    holds(join(out, path), (content) => solutionCopiedBy(content, assignment, sources) !== undefined),
  );
  const autograders = readdirSync(out).filter(
    (name) => /\.zip$/i.test(name) && holds(join(out, name), isAutograder),
  );
  return [
    ...(holdsFolder ? [`the assignment's own files (${folder})`] : []),
    ...answers.map((path) => `the model solution (${path})`),
    ...autograders.map((name) => `a Gradescope autograder (${name})`),
  ];
}

function holds(file: string, isSecret: (content: Uint8Array) => boolean): boolean {
  try {
    return isSecret(readFileSync(file));
  } catch {
    return false;
  }
}

const isAutograder = (zip: Uint8Array): boolean =>
  "run_autograder" in unzipSync(zip, { filter: ({ name }) => name === "run_autograder" });
