import type { Assignment } from "../model/assignment.ts";
import type { Submission } from "../model/submission.ts";
import { UsageError } from "../support/errors.ts";
import { toText } from "../support/files.ts";
import { listed } from "../support/wording.ts";
import { arrangeFiles, importedNames } from "./arrange.ts";
import { type Candidate, chosenCandidate, findCandidates, ownPaths } from "./candidates.ts";
import { disguiseOf } from "./disguises.ts";
import { findDocuments, mayBeDocument } from "./documents.ts";
import { baseName, commonFolder, folderOf, nameKey, sourceName, stemOf } from "./file-names.ts";
import { missingAdvice } from "./missing-advice.ts";
import { NO_CONTENT, type Upload } from "./upload.ts";

/** Several files that differ could each be the submission. */
export class AmbiguousSubmissionError extends UsageError {
  override name = "AmbiguousSubmissionError";
  /** The assignment's name for the file. */
  readonly wanted: string;
  readonly paths: readonly string[];

  constructor(wanted: string, paths: readonly string[]) {
    super(
      `${paths.length} different files could be ${wanted}: ${listed(paths)}. ` +
        "Name the file or the folder that you mean, or remove the others.",
    );
    this.wanted = wanted;
    this.paths = paths;
  }
}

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
  const flags = picked.filter(({ isWellNamed }) => !isWellNamed).map(gradedAs);
  const chosenFolders = upload.chosen?.map(folderOf) ?? [];
  const candidates = findCandidates(assignment, upload, paths)
    .filter(({ content }) => !disguiseOf(content))
    .sort(byLikelihood);
  const wrapping = commonFolder(paths);

  for (const wanted of new Set(candidates.map((candidate) => candidate.wanted))) {
    if (picked.some((candidate) => candidate.wanted === wanted)) continue;
    const language = picked[0]?.language;
    const all = candidates.filter(
      (one) => one.wanted === wanted && one.language === (language ?? one.language),
    );
    const beside = all.filter(({ path }) => chosenFolders.includes(folderOf(path)));
    const [best, ...others] = beside.length > 0 ? beside : all;
    if (!best) continue;
    picked.push(best);
    const rivals = rivalsOf(best, others, strict);
    const isAsAsked = best.isWellNamed && best.isWellPlaced && wrapping.startsWith(best.root);
    if (rivals.length > 0)
      flags.push(
        `Graded ${best.path}, and not ${listed(rivals)}, which ${rivals[1] ? "differ" : "differs"}.`,
      );
    else if (!isAsAsked) flags.push(gradedAs(best));
  }

  const arranged = arrangeFiles(assignment, picked, upload, paths);
  const provided = Object.keys(assignment.provided).map(baseName);
  const isSpare = (path: string): boolean =>
    !provided.includes(baseName(path)) && !picked.some((candidate) => candidate.path === path);
  const handed = findDocuments(assignment, upload, paths.filter(isSpare));
  const documents = Object.values(handed.documents).map((document) => document.name);
  const unused = paths.filter((path) => isSpare(path) && (sourceName(path) || !documents.includes(path)));
  const missing = assignment.files
    .filter((wanted) => !Object.hasOwn(arranged.modules, wanted))
    .map((wanted) => [wanted, missingAdvice(assignment, wanted, upload, unused)]);
  return {
    name,
    ...(Object.keys(handed.documents).length > 0 && { documents: handed.documents }),
    ...arranged,
    missing: Object.fromEntries(missing),
    flags: [...flags, ...arranged.flags, ...handed.flags],
  };
}

const gradedAs = ({ path, wanted }: Candidate): string => `Graded ${path} as ${wanted}.`;

function chosenCandidates(assignment: Assignment, upload: Upload): Candidate[] {
  const picked: Candidate[] = [];
  for (const path of upload.chosen ?? []) {
    if (disguiseOf(upload.get(path) ?? NO_CONTENT)) continue;
    const candidate = chosenCandidate(assignment, upload, path);
    if (!candidate && sourceName(path) && upload.has(path) && !mayBeDocument(assignment, path)) {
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

const depthOf = ({ root }: Candidate): number => root.split("/").length;

function rankOf({ isWellNamed, isWellPlaced, extension }: Candidate): number {
  if (!isWellNamed) return 6;
  return (isWellPlaced ? 0 : 3) + (extension === ".py" ? 0 : extension.endsWith("ts") ? 1 : 2);
}

/** Orders candidates from the likeliest: nearest the top, then best named and placed. */
const byLikelihood = (a: Candidate, b: Candidate): number => depthOf(a) - depthOf(b) || rankOf(a) - rankOf(b);

const sourceOf = ({ content }: Candidate): string => toText(content).replaceAll("\r\n", "\n").trimEnd();

const isCompiledFrom = (other: Candidate, best: Candidate): boolean =>
  best.extension.endsWith("ts") && other.extension.endsWith("js");

/** `board_copy.py` is no copy of a `board.py` that imports it. */
function isHelperOf({ path, language }: Candidate, best: Candidate): boolean {
  const isImported = importedNames(toText(best.content), language).includes(stemOf(path));
  return isImported && nameKey(stemOf(path)) !== nameKey(stemOf(best.wanted));
}

/**
 * The paths of the other candidates that differ from the likeliest.
 * It beats them only if it is well named, they lie in or below its folder, and `strict` is off.
 */
function rivalsOf(best: Candidate, others: readonly Candidate[], strict: boolean): string[] {
  const rivals = others.filter(
    (other) => sourceOf(other) !== sourceOf(best) && !isCompiledFrom(other, best) && !isHelperOf(other, best),
  );
  const beats = (rival: Candidate): boolean =>
    !strict && best.isWellNamed && rival.root.startsWith(best.root) && byLikelihood(best, rival) < 0;
  const paths = rivals.map(({ path }) => path);
  if (rivals.every(beats)) return paths;
  throw new AmbiguousSubmissionError(best.wanted, [best.path, ...paths]);
}
