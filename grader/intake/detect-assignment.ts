import type { Assignment } from "../model/assignment.ts";
import { closestName } from "../support/wording.ts";
import { fileDefinedBy, findCandidates, ownPaths } from "./candidates.ts";
import { isNamedLike, sourceName, stemOf } from "./file-names.ts";
import { NO_CONTENT, type Upload } from "./upload.ts";

/**
 * The assignment that the files are work for, or undefined if none or several fit.
 * A chosen file decides before the rest, a name before what a file defines, and that before a near miss.
 */
export function detectAssignment(assignments: readonly Assignment[], upload: Upload): Assignment | undefined {
  const nearness = (path: string): number => 1 / path.split("/").length;
  const byName = (assignment: Assignment, paths: readonly string[]): number[] =>
    findCandidates(assignment, upload, paths).map(({ root }) => nearness(root));
  const byDefinitions = (assignment: Assignment, paths: readonly string[]): number[] =>
    paths
      .filter((path) => sourceName(path) && fileDefinedBy(assignment, upload.get(path) ?? NO_CONTENT))
      .map(nearness);
  const byNearMiss = (assignment: Assignment, paths: readonly string[]): number[] =>
    paths.filter((path) => assignment.files.some((wanted) => resembles(path, wanted))).map(nearness);

  for (const paths of [upload.chosen ?? [], ownPaths(upload)]) {
    for (const clues of [byName, byDefinitions, byNearMiss]) {
      const scores = assignments.map((assignment) => Math.max(0, ...clues(assignment, paths)));
      const best = Math.max(0, ...scores);
      if (best === 0) continue;
      const leaders = assignments.filter((_, index) => scores[index] === best);
      return leaders.length === 1 ? leaders[0] : undefined;
    }
  }
  return undefined;
}

const resembles = (path: string, wanted: string): boolean =>
  isNamedLike(wanted, path) || closestName(stemOf(wanted), [stemOf(path)]) !== undefined;

/** The one of the `known` assignments that the files are for, if they fit it better than the one that was named. */
export function otherAssignmentOf(
  upload: Upload,
  named: Assignment,
  known: readonly Assignment[],
): Assignment | undefined {
  // Documents are handed in beside any code.
  if (named.files.length === 0) return undefined;
  const others = known.filter(({ files }) => files.every((file) => !named.files.includes(file)));
  const best = detectAssignment([named, ...others], upload);
  const hasOwnWork = !upload.chosen && detectAssignment([named], upload) !== undefined;
  return best === named || hasOwnWork ? undefined : best;
}
