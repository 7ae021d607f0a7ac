import type { Assignment } from "../model/assignment.ts";
import type { Submission } from "../model/submission.ts";
import { detectAssignment } from "./detect-assignment.ts";
import type { Upload } from "./upload.ts";

/** The one of the `known` assignments that the files are for, if they fit it better than the one that was named. */
export function otherAssignmentOf(
  upload: Upload,
  named: Assignment,
  known: readonly Assignment[],
): Assignment | undefined {
  const others = known.filter(({ files }) => files.every((file) => !named.files.includes(file)));
  const best = detectAssignment([named, ...others], upload);
  const hasOwnWork = !upload.chosen && detectAssignment([named], upload) !== undefined;
  return best === named || hasOwnWork ? undefined : best;
}

/** A submission that has none of an assignment's files, with the same advice for each. */
export function emptySubmission(assignment: Assignment, name: string, advice: string): Submission {
  const missing = Object.fromEntries(assignment.files.map((file) => [file, advice]));
  return { name, language: "python", files: new Map(), modules: {}, missing, guesses: [] };
}
