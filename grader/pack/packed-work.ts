// How a program in a pack finds its assignment and the submission.

import { readFile } from "node:fs/promises";
import { basename, resolve } from "node:path";
import { judges } from "../battleship/judges/registry.ts";
import { locateInPack, type PackedAssignment } from "../intake/packed-assignment.ts";
import { readPath } from "../intake/read-path.ts";
import type { Work } from "../library/grade-work.ts";
import { messageOf, UsageError } from "../support/errors.ts";
import { builtFile } from "../support/paths.ts";

/** The name under which a pack carries its parsed assignment. */
export const ASSIGNMENT_FILE = "assignment.json";

/** The submission at `path`, to be graded by the assignment that a pack carries in `file`. */
export async function packedWork(path: string, file = builtFile(ASSIGNMENT_FILE)): Promise<Work> {
  const assignment: PackedAssignment = await readFile(file, "utf8")
    .then((json) => ({ ...JSON.parse(json), judges }))
    .catch((error) => {
      throw new UsageError(`The checker is damaged, and needs a fresh copy: ${file}: ${messageOf(error)}`);
    });
  return { assignment, submission: locateInPack(assignment, basename(resolve(path)), await readPath(path)) };
}
