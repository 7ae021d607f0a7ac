import type { Assignment } from "../model/assignment.ts";
import type { Submission } from "../model/submission.ts";
import { closestName } from "../support/wording.ts";
import { fileDefinedBy, findCandidates, ownPaths } from "./candidates.ts";
import { isNamedLike, sourceName, stemOf } from "./file-names.ts";
import { locateSubmission } from "./locate.ts";
import { NO_CONTENT, type Upload } from "./upload.ts";

/**
 * The assignment that the files are work for, or undefined if none or several fit.
 * A chosen file decides before the rest, a name before what a file defines, and that before a near miss.
 */
export function detectAssignment(assignments: readonly Assignment[], upload: Upload): Assignment | undefined {
  // Each gives the places of the files that fit.
  const clues: ((assignment: Assignment, paths: readonly string[]) => string[])[] = [
    (assignment, paths) => findCandidates(assignment, upload, paths).map(({ root }) => root),
    (assignment, paths) =>
      paths.filter((path) => sourceName(path) && fileDefinedBy(assignment, upload.get(path) ?? NO_CONTENT)),
    ({ files }, paths) => paths.filter((path) => files.some((wanted) => resembles(path, wanted))),
  ];
  for (const paths of [upload.chosen ?? [], ownPaths(upload)]) {
    for (const placesOf of clues) {
      const scores = assignments.map((assignment) =>
        Math.max(0, ...placesOf(assignment, paths).map(nearness)),
      );
      const best = Math.max(0, ...scores);
      if (best === 0) continue;
      const leaders = assignments.filter((_, index) => scores[index] === best);
      return leaders.length === 1 ? leaders[0] : undefined;
    }
  }
  return undefined;
}

const nearness = (path: string): number => 1 / path.split("/").length;

const resembles = (path: string, wanted: string): boolean =>
  isNamedLike(wanted, path) || closestName(stemOf(wanted), [stemOf(path)]) !== undefined;

/** Finds the submission, unless the files are work for another of the `known` assignments. `advise` then says so. */
export function locateAmong(
  assignment: Assignment,
  known: readonly Assignment[],
  name: string,
  upload: Upload,
  advise: (other: Assignment) => string,
): Submission {
  const others = known.filter(({ files }) => files.every((file) => !assignment.files.includes(file)));
  // Documents are handed in beside any code.
  const isOwn =
    assignment.files.length === 0 ||
    others.length === 0 ||
    (!upload.chosen && detectAssignment([assignment], upload));
  const best = isOwn ? assignment : (detectAssignment([assignment, ...others], upload) ?? assignment);
  if (best === assignment) return locateSubmission(assignment, name, upload);
  const missing = Object.fromEntries(assignment.files.map((file) => [file, advise(best)]));
  return { name, language: "python", files: new Map(), modules: {}, missing, flags: [] };
}
