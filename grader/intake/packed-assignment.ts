// What a pack knows of assignments. The web checker uses this too, so it imports nothing of Node's.

import type { Assignment } from "../model/assignment.ts";
import type { Submission } from "../model/submission.ts";
import { otherAssignmentOf } from "./detect-assignment.ts";
import { emptySubmission, locateSubmission } from "./locate.ts";
import type { Upload } from "./upload.ts";

/** A pack's assignment. `others` are manifests without cases, by which to recognise work for another one. */
export interface PackedAssignment extends Assignment {
  others?: Assignment[];
}

/** Finds the submission as `check --assignment` does, with advice for somebody who has no such flag. */
export function locateInPack(assignment: PackedAssignment, name: string, upload: Upload): Submission {
  const other = otherAssignmentOf(upload, assignment, assignment.others ?? []);
  if (!other) return locateSubmission(assignment, name, upload);
  const advice = `These files look like work for "${other.title}", but this checker is for "${assignment.title}".`;
  return emptySubmission(assignment, name, advice);
}
