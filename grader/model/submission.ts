import type { Files } from "../support/files.ts";
import type { Language } from "./value.ts";

/** One student's work, sorted out for one assignment. */
export interface Submission {
  name: string;
  language: Language;
  /**
   * The student's own files, helper modules included, and no copy of a provided file.
   * Python files stand under the paths that the assignment asks for, whatever they were called.
   */
  files: Files;
  /** For each of the assignment's `files` that was found, its path in `files`. */
  modules: Record<string, string>;
  /** For each of the assignment's `files` that was not found, what the student can do about it. */
  missing: Record<string, string>;
  /** What somebody should check of how the files were found, as sentences. */
  flags: string[];
  /** The file that each hand-marked section asks for, by the section's id. No runner gets these. */
  documents?: Record<string, HandedDocument>;
  /** Nobody wrote or read these files as they are, so they run only where they are contained. */
  isEdited?: boolean;
}

/** A submission with files that the grader has changed: a mend, or a mutant. */
export const edited = (submission: Submission, files: Files = submission.files): Submission => ({
  ...submission,
  files,
  isEdited: true,
});

/** A file for staff to read. */
export interface HandedDocument {
  /** Its path as it was handed in. */
  name: string;
  /** Works while the download is open. Rejects if the file is damaged. */
  read(): Promise<Uint8Array>;
}
