import type { Attempt } from "../../intake/download/student.ts";
import { messageOf } from "../../support/errors.ts";
import { toBytes } from "../../support/files.ts";
import type { FoundAttempt, HandIn } from "../records/hand-in.ts";
import { idOfFiles } from "../store/ids.ts";
import type { Store } from "../store/store.ts";
import type { Choice } from "./chosen-files.ts";
import { mayHoldCode } from "./earlier-attempts.ts";
import { findSubmission } from "./find-submission.ts";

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
