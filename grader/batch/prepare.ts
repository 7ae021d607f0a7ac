import { fileDefinedBy, ownPaths } from "../intake/candidates.ts";
import { listed } from "../intake/choose.ts";
import { readAttempt } from "../intake/download/read-attempt.ts";
import type { Attempt, Student } from "../intake/download/student.ts";
import { baseName, nameKey, sourceName, stemOf } from "../intake/file-names.ts";
import { AmbiguousSubmissionError, locateSubmission } from "../intake/locate.ts";
import type { Submission } from "../intake/submission.ts";
import { NO_CONTENT, type Upload } from "../intake/upload.ts";
import { ZipError } from "../intake/zip-rules.ts";
import type { Assignment } from "../suite/assignment.ts";
import { toText } from "../support/files.ts";
import type { Ungraded } from "./record.ts";

/** An attempt's files, sorted out for grading, or why they cannot be. */
export type Prepared = { guesses: string[] } & (
  | { submission: Submission }
  | Pick<Ungraded, "status" | "problem">
);

/** Reads one attempt and finds the assignment's files in it. `chosen` are the paths that staff picked. */
export function prepareAttempt(
  assignment: Assignment,
  student: Student,
  attempt: Attempt,
  { isInZip, chosen = [] }: { isInZip: boolean; chosen?: readonly string[] },
): Prepared {
  let guesses: string[] = [];
  try {
    const { upload, notes } = readAttempt(attempt, isInZip);
    guesses = notes;
    const locate = (paths: readonly string[]): Submission =>
      locateSubmission(assignment, student.id, Object.assign(upload, { chosen: paths }), { strict: true });
    let submission = locate(chosen);
    if (submission.files.size === 0 && !upload.unread?.size) {
      submission = locate(misnamedFiles(assignment, upload, attempt));
    }
    // A file named after its student is the layout of the download, and a chosen one is a decision: neither is a guess.
    const certain = attempt.isOneFile ? [...upload.keys()] : chosen;
    const isGuess = (guess: string): boolean =>
      !certain.some((path) => guess.startsWith(`Graded ${path} as `));
    guesses = [...notes, ...submission.guesses.filter(isGuess)];
    if (chosen.length === 0) guesses.push(...lookalikeNotes(assignment, submission, upload));
    return { guesses, ...(problemOf(submission, upload) ?? { submission }) };
  } catch (error) {
    if (error instanceof ZipError) return { guesses, status: error.kind, problem: error.message };
    if (!(error instanceof AmbiguousSubmissionError)) throw error;
    const problem = `${error.paths.length} different files could be ${error.wanted}: ${listed(error.paths)}.`;
    return { guesses, status: "ambiguous", problem };
  }
}

function ownSources(assignment: Assignment, upload: Upload): string[] {
  const provided = Object.keys(assignment.provided).map(baseName);
  return ownPaths(upload).filter((path) => sourceName(path) && !provided.includes(baseName(path)));
}

/** A `battleship_final.py` beside `battleship.py` is not graded, but may be the one that was meant. */
function lookalikeNotes(assignment: Assignment, { files, modules }: Submission, upload: Upload): string[] {
  const used = [...files.values()];
  const namesakes = assignment.files.map((file) => nameKey(stemOf(file)));
  return ownSources(assignment, upload).flatMap((path) => {
    const content = upload.get(path) ?? NO_CONTENT;
    const isKnown =
      namesakes.includes(nameKey(sourceName(path)?.stem ?? "")) ||
      used.some((other) => Buffer.compare(other, content) === 0);
    const wanted = isKnown ? undefined : fileDefinedBy(assignment, content);
    return wanted && modules[wanted] ? [`${path} was not graded, though it also looks like ${wanted}.`] : [];
  });
}

/** Where no file has a name that the assignment asks for, those that define what it asks for. Nobody is there to rename them. */
function misnamedFiles(assignment: Assignment, upload: Upload, attempt: Attempt): string[] {
  const sources = ownSources(assignment, upload);
  const found = assignment.files.flatMap((wanted) => {
    const paths = sources.filter(
      (path) => fileDefinedBy(assignment, upload.get(path) ?? NO_CONTENT) === wanted,
    );
    if (paths.length > 1) throw new AmbiguousSubmissionError(wanted, paths);
    return paths;
  });
  return found.length === 0 && attempt.isOneFile && assignment.files.length === 1 ? sources : found;
}

function problemOf(
  { files, missing }: Submission,
  upload: Upload,
): Pick<Ungraded, "status" | "problem"> | undefined {
  const advice = Object.entries(missing).map(([file, text]) => `${file} was not found. ${text}`);
  // A file that we declined to read may be correct work, so its sections must not become zeros.
  const unread = Object.values(missing).find((text) =>
    [...(upload.unread?.keys() ?? [])].some((path) => text.startsWith(`${path} `)),
  );
  if (unread) return { status: "unreadable", problem: unread };
  if (files.size > 0) {
    const isBlank = [...files.values()].every((content) => toText(content).trim() === "");
    return isBlank
      ? { status: "empty", problem: `There is nothing in ${listed([...files.keys()])}.` }
      : undefined;
  }
  const [path, reason] = [...(upload.unread ?? [])][0] ?? [];
  if (path) return { status: "unreadable", problem: `${path} ${reason}, so it was not read.` };
  if (upload.size === 0) return { status: "empty", problem: "The submission holds no files." };
  return { status: "no-code", problem: advice[0] ?? "" };
}
