import type { Assignment } from "../model/assignment.ts";
import type { Submission } from "../model/submission.ts";
import { UsageError } from "../support/errors.ts";
import { arrangeFiles } from "./arrange.ts";
import { type Candidate, chosenCandidate, findCandidates, ownPaths } from "./candidates.ts";
import { byLikelihood, chooseCandidate, listed } from "./choose.ts";
import { baseName, commonFolder, folderOf, sourceName } from "./file-names.ts";
import { missingAdvice } from "./missing-advice.ts";
import type { Upload } from "./upload.ts";

export { AmbiguousSubmissionError } from "./choose.ts";

/**
 * Finds an assignment's files among all that was handed in. Throws AmbiguousSubmissionError where it cannot tell.
 * With `strict`, even a file with exactly the right name does not beat another that could be the submission.
 */
export function locateSubmission(
  assignment: Assignment,
  name: string,
  upload: Upload,
  { strict = false }: { strict?: boolean } = {},
): Submission {
  const paths = ownPaths(upload);
  const picked = chosenCandidates(assignment, upload);
  const guesses = picked.filter(({ isWellNamed }) => !isWellNamed).map(gradedAs);
  const chosenFolders = upload.chosen?.map(folderOf) ?? [];
  const candidates = findCandidates(assignment, upload, paths).sort(byLikelihood);
  const wrapping = commonFolder(paths);

  for (const wanted of new Set(candidates.map((candidate) => candidate.wanted))) {
    if (picked.some((candidate) => candidate.wanted === wanted)) continue;
    const language = picked[0]?.language;
    const all = candidates.filter(
      (one) => one.wanted === wanted && one.language === (language ?? one.language),
    );
    const beside = all.filter(({ path }) => chosenFolders.includes(folderOf(path)));
    const choice = chooseCandidate(beside.length > 0 ? beside : all, strict);
    if (!choice) continue;
    const { best, rivals } = choice;
    picked.push(best);
    const isAsAsked = best.isWellNamed && best.isWellPlaced && wrapping.startsWith(best.root);
    if (rivals.length > 0) {
      const others = listed(rivals.map(({ path }) => path));
      guesses.push(
        `Graded ${best.path}, and not ${others}, which ${rivals.length > 1 ? "differ" : "differs"}.`,
      );
    } else if (!isAsAsked) guesses.push(gradedAs(best));
  }

  const arranged = arrangeFiles(assignment, picked, upload, paths);
  const provided = Object.keys(assignment.provided).map(baseName);
  const isSpare = (path: string): boolean =>
    !provided.includes(baseName(path)) && !picked.some((candidate) => candidate.path === path);
  const missing = assignment.files
    .filter((wanted) => !Object.hasOwn(arranged.modules, wanted))
    .map((wanted) => [wanted, missingAdvice(assignment, wanted, upload, paths.filter(isSpare))]);
  return {
    name,
    ...arranged,
    missing: Object.fromEntries(missing),
    guesses: [...guesses, ...arranged.guesses],
  };
}

const gradedAs = ({ path, wanted }: Candidate): string => `Graded ${path} as ${wanted}.`;

function chosenCandidates(assignment: Assignment, upload: Upload): Candidate[] {
  const picked: Candidate[] = [];
  for (const path of upload.chosen ?? []) {
    const candidate = chosenCandidate(assignment, upload, path);
    if (!candidate && sourceName(path) && upload.has(path)) {
      throw new UsageError(
        `${path} is none of the files of ${assignment.id}: ${assignment.files.join(", ")}.`,
      );
    }
    const twin = picked.find(({ wanted }) => wanted === candidate?.wanted);
    if (twin) throw new UsageError(`${twin.path} and ${path} were both chosen as ${twin.wanted}.`);
    if (candidate) picked.push(candidate);
  }
  return picked;
}
