import type { Attempt } from "../../intake/download/student.ts";
import type { Identity } from "../../model/identity.ts";
import type { Submission } from "../../model/submission.ts";
import type { Ungraded } from "./record.ts";

/** Why no code of an attempt can be graded. */
export type Problem = Pick<Ungraded, "status" | "problem">;

/** An attempt, sorted out for the assignment. Its files are in the store, under the ids that it gives. */
export interface FoundAttempt extends Omit<Attempt, "parts"> {
  /** The paths in the download of its first few files. */
  entries: string[];
  /** The id of its code. Where none can be graded, it is the status, a dot and a hash of what there is. */
  code: string;
  /** What makes that code a submission, or why there is none. */
  found: Pick<Submission, "language" | "modules" | "missing"> | Problem;
  /** The file for each hand-marked section, by the section's id. One that cannot be read has a `problem`. */
  documents: Record<string, { name: string; id?: string; problem?: string }>;
  /** How its files were found, as the student reads it. */
  guesses: string[];
  /** What a `file` adjustment could choose. */
  choices?: string[];
  /** It surely holds nothing to grade or mark. */
  isBlank: boolean;
  /** It holds what the assignment mainly asks for, or may. */
  holdsWork: boolean;
  /** A hash of the code without its comments, layout and names. Absent where it is too short to tell. */
  shape?: string;
}

/** All that a student's grade needs of the download. */
export interface HandIn {
  /** Oldest first. */
  attempts: FoundAttempt[];
  /** The files that staff chose, and the place of their attempt. A document beside code may be from any. */
  choice?: { files: string[]; attempt?: number };
}

/** One student of the class, with their hand-in as it is where staff choose no file. */
export interface Member {
  student: Identity;
  /** What their files in the output folder are called, without the extension. */
  fileName: string;
  /** What staff should know of how they were identified. */
  doubts: string[];
  /** One of those leaves it open whose work this is. */
  isInDoubt: boolean;
  /** An earlier run had work of theirs. */
  hadWork: boolean;
  /** Their work has changed since an earlier run, and its time has not. */
  isTimeOld: boolean;
  handIn: HandIn;
}
