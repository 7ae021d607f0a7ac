import { readdirSync, readFileSync, realpathSync } from "node:fs";
import { isAbsolute, join, relative, sep } from "node:path";
import type { Assignment } from "../model/assignment.ts";
import type { Files } from "../support/files.ts";
import { zipEntries } from "../support/zip.ts";
import { solutionCopiedBy } from "./coursework.ts";
import { readPackedList } from "./packed-list.ts";

/** Where a pack came from: the assignment, its folder, and that folder's files. */
export interface Origin {
  assignment: Assignment;
  folder: string;
  sources: Files;
}

/** What else lies in a folder with a pack for students that they must not get. Each completes "It also holds ...". */
export async function exposedIn(out: string, { assignment, folder, sources }: Origin): Promise<string[]> {
  if (readPackedList(out).size === 0) return [];
  const toFolder = relative(realpathSync(out), realpathSync(folder));
  const holdsFolder = !isAbsolute(toFolder) && toFolder.split(sep)[0] !== "..";
  // To try a pack, one copies the solution into it.
  const answers = assignment.files.filter((path) =>
    holds(join(out, path), (content) => solutionCopiedBy(content, assignment, sources) !== undefined),
  );
  const autograders: string[] = [];
  for (const name of readdirSync(out)) {
    if (/\.zip$/i.test(name) && (await isAutograder(join(out, name)).catch(() => false)))
      autograders.push(name);
  }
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

async function isAutograder(zip: string): Promise<boolean> {
  for await (const { path } of zipEntries(readFileSync(zip))) if (path === "run_autograder") return true;
  return false;
}
