import type { Attempt } from "../../intake/download/student.ts";
import type { Upload } from "../../intake/upload.ts";
import type { Submission } from "../../model/submission.ts";
import { messageOf } from "../../support/errors.ts";
import { toBytes } from "../../support/files.ts";
import type { FoundAttempt, HandIn } from "../records/hand-in.ts";
import { idOfFiles } from "../store/ids.ts";
import type { Store } from "../store/store.ts";
import { mayHoldCode } from "./earlier-attempts.ts";
import { findSubmission } from "./find-submission.ts";
import type { Course, Download } from "./plan.ts";

const MOST_ENTRIES = 20;

/** Reads each of a student's attempts, and puts its code and its documents in the store. */
export async function findHandIn(course: Course, download: Download, store: Store): Promise<HandIn> {
  const attempts: FoundAttempt[] = [];
  for (const attempt of download.attempts) attempts.push(await findAttempt(course, download, attempt, store));
  const { files, attempt } = download.choice ?? {};
  return { attempts, choice: files && { files, attempt: attempt && download.attempts.indexOf(attempt) } };
}

async function findAttempt(
  { assignment }: Course,
  download: Download,
  attempt: Attempt,
  store: Store,
): Promise<FoundAttempt> {
  const read = await findSubmission(assignment, download, attempt);
  const { parts, ...facts } = attempt;
  const documents: FoundAttempt["documents"] = {};
  for (const [section, document] of Object.entries(read.documents ?? {})) {
    const bytes = await document.read().catch(messageOf);
    const stored = typeof bytes === "string" ? { problem: bytes } : { id: await store.putDocument(bytes) };
    documents[section] = { name: document.name, ...stored };
  }
  const isBlank =
    "submission" in read
      ? read.submission.files.size === 0 && Object.keys(documents).length === 0
      : read.status === "empty" || read.status === "no-code";
  const isInDoubt = isBlank && assignment.files.length > 0 && download.attempts.length > 1;
  return {
    ...facts,
    entries: parts.slice(0, MOST_ENTRIES).map(({ entry }) => entry.path),
    ...("submission" in read
      ? await storedCode(read.submission, store)
      : {
          code: `${read.status}.${idOfUpload(attempt, read.upload)}`,
          found: { status: read.status, problem: read.problem },
        }),
    documents,
    guesses: read.guesses,
    choices: read.choices?.length ? read.choices : undefined,
    isBlank,
    holdsWork: isInDoubt ? await mayHoldCode(attempt, assignment, download.isInZip) : !isBlank,
  };
}

async function storedCode(
  submission: Submission,
  store: Store,
): Promise<Pick<FoundAttempt, "code" | "found" | "shape">> {
  const { language, modules, missing } = submission;
  const { id, shape } = await store.putCode(submission);
  return { code: id, found: { language, modules, missing }, shape };
}

/** Of the files that were not read, such as a Word file, only the size is known. */
function idOfUpload({ parts }: Attempt, upload: Upload | undefined): string {
  return idOfFiles([
    ...(upload ?? []),
    ...parts.map(({ path, entry }) => [path, toBytes(`${entry.size}`)] as const),
  ]);
}
