// What a pack knows of assignments. The web checker uses this too, so it imports nothing of Node's.

import type { Assignment } from "../model/assignment.ts";
import type { Submission } from "../model/submission.ts";
import { locateAmong } from "./detect-assignment.ts";
import type { Upload } from "./upload.ts";

/** A pack's assignment. `others` are manifests without cases, by which to recognise work for another one. */
export interface PackedAssignment extends Assignment {
  others?: Assignment[];
}

/** Finds the submission as `check --assignment` does, with advice for somebody who has no such flag. */
export function locateInPack(assignment: PackedAssignment, name: string, upload: Upload): Submission {
  const advise = ({ title }: Assignment): string =>
    `These files look like work for "${title}", but this checker is for "${assignment.title}".`;
  return locateAmong(assignment, assignment.others ?? [], name, upload, advise);
}
