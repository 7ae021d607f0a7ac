import { isAbsolute, relative, sep } from "node:path";
import {
  assignmentFolder,
  bundledAssignmentIds,
  holdsAssignment,
  readAssignmentFiles,
  SOLUTION,
  solutionIn,
} from "../library/assignments.ts";
import type { Assignment } from "../model/assignment.ts";
import type { Judges } from "../model/judge.ts";
import type { Submission } from "../model/submission.ts";
import { type ParsedAssignment, parseAssignment } from "../suite/parse-assignment.ts";
import { formatProblems } from "../suite/problem.ts";
import { UsageError } from "../support/errors.ts";
import type { Files } from "../support/files.ts";

/** An assignment's folder as it is on disk. */
export interface Folder {
  path: string;
  files: Files;
  judges?: Judges;
}

/** Reads the folder of a bundled assignment or of a TA's own, by default the current one. */
export async function readFolder(idOrDir?: string, judges?: Judges): Promise<Folder> {
  if (idOrDir === undefined && !holdsAssignment(".")) {
    const ids = bundledAssignmentIds().join(", ");
    throw new UsageError(`There is no assignment.yaml here. Name an assignment's folder, or one of: ${ids}.`);
  }
  const path = await assignmentFolder(idOrDir ?? ".");
  return { path, files: await readAssignmentFiles(path), judges };
}

/** A path as messages give it: from the current folder if it lies under that, which is itself "". */
export function shownPath(path: string): string {
  const inside = relative(process.cwd(), path);
  return inside.split(sep)[0] === ".." || isAbsolute(inside) ? path : inside;
}

const parsed = new WeakMap<Files, ParsedAssignment>();

/** The folder's assignment, which may still have empty sections and cases that expect nothing. */
export function assignmentSoFar({ path, files, judges }: Folder): Assignment {
  const read = parsed.get(files) ?? parseAssignment(files, judges);
  parsed.set(files, read);
  const { assignment, problems } = read;
  if (assignment) return assignment;
  const faults = problems.filter(({ unfinished }) => !unfinished);
  throw new UsageError(`Mend the assignment's files first.\n${formatProblems(faults, shownPath(path))}`);
}

/** The folder with those of some files that it lacks. */
export const withFiles = (folder: Folder, added: Files): Folder => ({
  ...folder,
  files: new Map([...added, ...folder.files]),
});

/** Whether the folder has a model solution at all. */
export const hasSolution = ({ files }: Folder): boolean =>
  [...files.keys()].some((path) => path.startsWith(SOLUTION));

/** The files under `solution/`, as a submission. */
export function modelSolution(assignment: Assignment, folder: Folder): Submission {
  if (assignment.files.length === 0)
    throw new UsageError(`${assignment.id} is marked by hand, so it has no code and no cases to run.`);
  if (!hasSolution(folder)) {
    const wanted = assignment.files.map((file) => SOLUTION + file).join(", ");
    throw new UsageError(
      `This needs the model solution, but the assignment has none. Write it in ${wanted}.`,
    );
  }
  return solutionIn(assignment, folder.files);
}
