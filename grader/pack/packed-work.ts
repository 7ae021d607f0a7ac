// How a program in a pack finds its assignment and the submission.

import { readFile } from "node:fs/promises";
import { basename, resolve } from "node:path";
import { judges } from "../battleship/judges/registry.ts";
import { locateInPack, type PackedAssignment } from "../intake/packed-assignment.ts";
import { readPath } from "../intake/read-path.ts";
import type { Work } from "../library/grade-work.ts";
import { messageOf, UsageError } from "../support/errors.ts";

/** The name under which a pack carries its parsed assignment. */
export const ASSIGNMENT_FILE = "assignment.json";

/** Reads the assignment that a pack carries. */
export async function readPackedAssignment(file: string): Promise<PackedAssignment> {
  try {
    return { ...JSON.parse(await readFile(file, "utf8")), judges };
  } catch (error) {
    throw new UsageError(`The checker is damaged, and needs a fresh copy: ${file}: ${messageOf(error)}`);
  }
}

/** The submission at `path`, to be graded by a pack's assignment. */
export async function packedWork(assignment: PackedAssignment, path: string): Promise<Work> {
  return {
    assignment,
    submission: locateInPack(assignment, basename(resolve(path)), await readPath(path)),
  };
}
