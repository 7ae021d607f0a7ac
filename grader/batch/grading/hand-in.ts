import type { Submission } from "../../model/submission.ts";
import { type Files, toBytes } from "../../support/files.ts";
import type { Flag, FlagKind } from "../records/flags.ts";
import type { AttemptRecord, StudentRecord, Ungraded } from "../records/record.ts";

/** The attempt that counts for a student: all that a grade needs of the download. */
export interface HandIn {
  /** Its code, or why none can be graded. */
  work: Submission | Pick<Ungraded, "status" | "problem">;
  /** The file for each hand-marked section, by the section's id. */
  documents: Record<string, { name: string; bytes: Uint8Array }>;
  /** What a `file` adjustment could choose. */
  choices?: string[];
  attempt?: AttemptRecord;
  /** How the files were found, as the student reads it. */
  notes: string[];
  flags: Flag[];
}

/** The kinds of flag that a hand-in brings. The rest follow from grading it. */
const KINDS: readonly FlagKind[] = ["identity", "attempt", "later-attempt", "guess", "missing-file"];

/** The hand-in that a record was made from, given the files in its `code/` folder. */
export function storedHandIn(record: StudentRecord, code: Files): HandIn {
  const fileAt = (path: string): Uint8Array => code.get(path) ?? toBytes("");
  const documents = (record.sections ?? []).flatMap(({ id, byHand }) =>
    byHand?.found ? [[id, { name: byHand.found, bytes: fileAt(byHand.found) }] as const] : [],
  );
  return {
    work:
      record.status === "graded"
        ? {
            name: record.submission,
            language: "python",
            modules: {},
            missing: {},
            ...record.grading.submission,
            files: new Map(Object.keys(record.files).map((path) => [path, fileAt(path)])),
            flags: [],
          }
        : { status: record.status, problem: record.problem },
    documents: Object.fromEntries(documents),
    choices: record.flags.find(({ kind }) => kind === "ungraded")?.files,
    attempt: record.attempt,
    notes: record.notes.filter(({ kind }) => kind === "guess").map(({ message }) => message),
    flags: record.flags.filter(({ kind }) => KINDS.includes(kind)).map(({ seen, ...flag }) => flag),
  };
}
