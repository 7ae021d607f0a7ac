import type { Identity } from "../../intake/download/student.ts";
import type { Note, Result } from "../../model/result.ts";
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
  adjustments?: Result["adjustments"];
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
}

/** What lets the next run use a result again. */
export interface Grading {
  /** A hash of all that the result depends on. */
  key: string;
  /** Before adjustments. */
  score: number;
  letter: string | null;
}

/** A result as a run keeps it. */
export type Graded = Result & { grading: Grading };

/** What `results/<id>.json` holds. `schemas/result.schema.json` describes it. */
export type StudentRecord = (Graded | Ungraded) & {
  student: Identity;
  attempt?: AttemptRecord;
  flags: Flag[];
};
