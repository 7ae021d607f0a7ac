import { fileDefinedBy, namesakesOf, ownPaths } from "../../intake/candidates.ts";
import { canBeChosenAsDocument } from "../../intake/documents.ts";
import { readAttempt } from "../../intake/download/read-attempt.ts";
import type { Attempt } from "../../intake/download/student.ts";
import { baseName, sourceName } from "../../intake/file-names.ts";
import { AmbiguousSubmissionError, locateSubmission } from "../../intake/locate.ts";
import { unreadAdvice } from "../../intake/missing-advice.ts";
import { ZipError } from "../../intake/unzip.ts";
import { NO_CONTENT, type Upload } from "../../intake/upload.ts";
import type { Assignment } from "../../model/assignment.ts";
import type { Submission } from "../../model/submission.ts";
import { messageOf } from "../../support/errors.ts";
import { toBytes, toText } from "../../support/files.ts";
import { listed } from "../../support/wording.ts";
import type { FoundAttempt, HandIn, Problem } from "../records/hand-in.ts";
import { idOfFiles } from "../store/ids.ts";
import type { Store } from "../store/store.ts";
import type { Choice } from "./chosen-files.ts";
import { mayHoldCode, withEarlierFiles } from "./earlier-attempts.ts";

const MOST_ENTRIES = 20;

/** Reads each of a student's attempts, and puts its code and its documents in the store. */
export async function findHandIn(store: Store, all: readonly Attempt[], choice?: Choice): Promise<HandIn> {
  const { assignment } = store.course;
  const attempts: FoundAttempt[] = [];
  for (const [place, attempt] of all.entries()) {
    const {
      found,
      upload = [],
      ...read
    } = await findSubmission(assignment, attempt, all.slice(0, place), choice);
    const { parts, ...facts } = attempt;
    const documents: FoundAttempt["documents"] = {};
    for (const [section, document] of Object.entries(read.documents ?? {})) {
      const bytes = await document.read().catch(messageOf);
      const stored = typeof bytes === "string" ? { problem: bytes } : { id: await store.putDocument(bytes) };
      documents[section] = { name: document.name, ...stored };
    }
    const isBlank =
      "status" in found
        ? found.status === "empty" || found.status === "no-code"
        : found.files.size === 0 && Object.keys(documents).length === 0;
    // Of the files that were not read, such as a Word file, only the size is known.
    const sizes = () => parts.map(({ path, entry }) => [path, toBytes(`${entry.size}`)] as const);
    attempts.push({
      ...facts,
      entries: parts.slice(0, MOST_ENTRIES).map(({ entry }) => entry.path),
      ...("status" in found
        ? { code: `${found.status}.${idOfFiles([...upload, ...sizes()])}`, found }
        : await store.putCode(found)),
      documents,
      guesses: read.guesses,
      choices: read.choices?.length ? read.choices : undefined,
      isBlank,
      holdsWork:
        !isBlank ||
        (assignment.files.length > 0 && all.length > 1 && (await mayHoldCode(attempt, assignment))),
    });
  }
  const { files, attempt } = choice ?? {};
  return { attempts, choice: files && { files, attempt: attempt && all.indexOf(attempt) } };
}

/** An attempt's files, sorted out for grading, or why they cannot be. */
interface Found extends Pick<Submission, "documents">, Pick<FoundAttempt, "guesses" | "choices"> {
  found: Submission | Problem;
  upload?: Upload;
}

const MOST_CHOICES = 20;

/** Reads an attempt, and finds the assignment's files in it. Any that it lacks come from the `earlier` ones. */
async function findSubmission(
  assignment: Assignment,
  attempt: Attempt,
  earlier: readonly Attempt[],
  choice?: Choice,
): Promise<Found> {
  const chosen = choice?.files ?? [];
  const parts = choice?.attempt === attempt ? choice.parts : undefined;
  let [guesses, upload]: [string[], Upload] = [[], new Map()];
  try {
    upload = await readAttempt({ ...attempt, parts: parts ?? attempt.parts });
    const locate = (more: string[] = []): Submission =>
      locateSubmission(assignment, "", Object.assign(upload, { chosen: [...chosen, ...more] }), {
        strict: true,
      });
    let submission = locate();
    const misnamed = misnamedFiles(assignment, submission, upload, attempt);
    if (misnamed.length > 0) submission = locate(misnamed);
    const { documents, missing } = submission;
    if (earlier.length > 0 && !problemOf(submission, upload)) {
      [upload, guesses] = await withEarlierFiles(upload, Object.keys(missing), earlier, assignment);
      submission = locate(misnamed);
    }
    // A file named after its student is the layout of the download, and a chosen one is a decision: neither is a guess.
    const certain = attempt.isOneFile ? [...upload.keys()] : chosen;
    const isGuess = (guess: string): boolean =>
      !certain.some((path) => guess.startsWith(`Graded ${path} as `));
    guesses.push(...submission.flags.filter(isGuess));
    if (!choice?.attempt) guesses.push(...lookalikeNotes(assignment, submission, upload));
    const papers = ownPaths(upload).filter(
      (path) => !sourceName(path) && canBeChosenAsDocument(assignment, path),
    );
    const choices = [...ownSources(assignment, upload), ...papers].slice(0, MOST_CHOICES);
    return { guesses, choices, documents, upload, found: problemOf(submission, upload) ?? submission };
  } catch (error) {
    if (!(error instanceof AmbiguousSubmissionError)) {
      const status = error instanceof ZipError ? error.kind : "grader-error";
      return { guesses, found: { status, problem: messageOf(error) } };
    }
    const { paths, wanted } = error;
    const problem = `${paths.length} different files could be ${wanted}: ${listed(paths)}.`;
    return {
      guesses,
      upload,
      choices: paths.slice(0, MOST_CHOICES),
      found: { status: "ambiguous", problem },
    };
  }
}

function ownSources(assignment: Assignment, upload: Upload): string[] {
  const provided = Object.keys(assignment.provided).map(baseName);
  return ownPaths(upload).filter((path) => sourceName(path) && !provided.includes(baseName(path)));
}

const isNamesake = (assignment: Assignment, path: string): boolean =>
  namesakesOf(assignment, sourceName(path)?.stem ?? "").length > 0;

/** A `battleship_final.py` beside `battleship.py` is not graded, but may be the one that was meant. */
function lookalikeNotes(assignment: Assignment, { files, modules }: Submission, upload: Upload): string[] {
  const used = [...files.values()];
  return ownSources(assignment, upload).flatMap((path) => {
    const content = upload.get(path) ?? NO_CONTENT;
    const isKnown =
      isNamesake(assignment, path) || used.some((other) => Buffer.compare(other, content) === 0);
    const wanted = isKnown ? undefined : fileDefinedBy(assignment, content);
    return wanted && modules[wanted] ? [`${path} was not graded, though it also looks like ${wanted}.`] : [];
  });
}

/** For each file that was not found by its name, the one that defines what it should. Nobody is there to rename it. */
function misnamedFiles(
  assignment: Assignment,
  submission: Submission,
  upload: Upload,
  attempt: Attempt,
): string[] {
  if (upload.unread?.size) return [];
  const used = [...submission.files.values()];
  const sources = ownSources(assignment, upload).filter(
    (path) =>
      !used.includes(upload.get(path) ?? NO_CONTENT) &&
      !isNamesake(assignment, path) &&
      (used.length === 0 || sourceName(path)?.language === submission.language),
  );
  const found = Object.keys(submission.missing).flatMap((wanted) => {
    const paths = sources.filter(
      (path) => fileDefinedBy(assignment, upload.get(path) ?? NO_CONTENT) === wanted,
    );
    if (paths.length > 1) throw new AmbiguousSubmissionError(wanted, paths);
    return paths;
  });
  const isOnlyFile = used.length === 0 && attempt.isOneFile && assignment.files.length === 1;
  return found.length === 0 && isOnlyFile ? sources : found;
}

function problemOf({ files, missing }: Submission, upload: Upload): Problem | undefined {
  const advice = Object.entries(missing).map(([file, text]) => `${file} was not found. ${text}`);
  // A file that we declined to read may be correct work, so its sections must not become zeros.
  const unread = Object.keys(missing)
    .map((wanted) => unreadAdvice(wanted, upload))
    .find(Boolean);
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
  // An assignment that is all marked by hand asks for no code.
  if (advice.length === 0) return undefined;
  return { status: "no-code", problem: advice[0] ?? "" };
}
