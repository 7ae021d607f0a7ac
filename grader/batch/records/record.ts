import type { Identity } from "../../model/identity.ts";
import type { Note, Result, SectionResult } from "../../model/result.ts";
import type { Submission } from "../../model/submission.ts";
import type { Flag } from "./flags.ts";

/** Why a student has no graded result, each with the words that reports use for it. */
export const UNGRADED = {
  "grader-error": "The grader failed",
  ambiguous: "More than one file could be the submission",
  refused: "The zip was refused",
  unreadable: "The submission cannot be read",
  "no-code": "None of the assignment's files was found",
  empty: "The submission is empty",
  missing: "Nothing was handed in",
} as const;

/** The `status` column of `grades.csv`. */
export type Status = "graded" | keyof typeof UNGRADED;

/** A score and letter. */
export interface Grade {
  score: number | null;
  letter: string | null;
}

/** One student's grade at the end of a run. */
export interface StoredGrade extends Grade {
  id: string;
  name: string;
  status: Status;
}

/** What stands in for a result where no case was run. Its score is null unless staff gave one. */
export interface Ungraded {
  format: 1;
  assignment: string;
  title: string;
  submission: string;
  status: keyof typeof UNGRADED;
  /** What is wrong, and what to do about it. */
  problem: string;
  score: number | null;
  maxScore: number;
  letter: string | null;
  notes: Note[];
  /** Only those that are marked by hand. */
  sections?: SectionResult[];
  adjustments?: Result["adjustments"];
  comments?: Result["comments"];
  lateness?: Result["lateness"];
  graderVersion: string;
}

/** Which attempt counted, and when it came, as far as the export says. */
export interface AttemptRecord {
  /** Counting from 1, among the attempts that the download holds. */
  number: number;
  of: number;
  time?: string;
  late?: boolean;
  minutesLate?: number;
  daysLate?: number;
  /** The paths in the download of its first few files. An LMS takes feedback back under these names. */
  entries?: string[];
}

/** What lets the next run use a result again. */
export interface Grading {
  /** A hash of all that the result depends on. */
  key: string;
  /** Before adjustments. */
  score: number;
  letter: string | null;
  /** What the files in `code/` need to be a submission again. */
  submission?: Pick<Submission, "language" | "modules" | "missing">;
  /** A hash of the code without its comments, layout and names. Absent where it is too short to tell. */
  shape?: string;
  /** The mends that were applied, each as `FILE:LINE` or empty for all, and the score without them. */
  mends?: { applied: string[]; before: number };
  /** The score of each attempt that was run and did not count, by its key. */
  others?: Record<string, number>;
}

/** An adjustment as a record keeps it. */
export interface StoredDecision {
  action: string;
  value: string;
  reason: string;
  /** Why it has no effect, if it has none. */
  idle?: string;
}

/** A result as a run keeps it. */
export type Graded = Result & { grading: Grading };

/** What `results/<id>.json` holds. `schemas/result.schema.json` describes it. */
export type StudentRecord = (Graded | Ungraded) & {
  student: Identity;
  attempt?: AttemptRecord;
  flags: Flag[];
  decisions?: StoredDecision[];
};

/** Whether a status means that something was handed in. */
export const hasWork = (status: Status): boolean => status !== "missing" && status !== "empty";
