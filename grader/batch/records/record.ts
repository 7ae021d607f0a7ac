import type { Identity } from "../../model/identity.ts";
import type { Note, Result, SectionResult } from "../../model/result.ts";
import type { Standing } from "./adjustment.ts";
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

/** One student's grade at the end of a run. Its score and letter are null unless they are final. */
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
  /** A time that the LMS gave, and that could not be read. */
  unreadTime?: string;
  /** The student's own deadline in the LMS. */
  extendedTo?: string;
  late?: boolean;
  minutesLate?: number;
  daysLate?: number;
  /** The paths in the download of its first few files. An LMS takes feedback back under these names. */
  entries?: string[];
}

/** What the code earned, before the cost of mends, the marks and the other adjustments. */
export interface Grading {
  /** A hash of all that the cases' verdicts depend on. */
  key: string;
  score: number;
  letter: string | null;
  /** A hash of the code without its comments, layout and names. Absent where it is too short to tell. */
  shape?: string;
}

/** The work that counts for a student, as the ids that decisions are made for. */
export interface Work {
  code: string;
  /** By the id of each section that asks for one. */
  documents: Record<string, string>;
  /** How many times they handed in. */
  attempts: number;
}

/** An adjustment as a record shows it. */
export interface StoredDecision extends Standing {
  action: string;
  value: string;
  reason: string;
  group?: string;
  madeFor?: string;
}

/** A result as a run keeps it. */
export type Graded = Result & { grading: Grading };

/** What `results/<id>.json` holds. `schemas/result.schema.json` describes it. */
export type StudentRecord = (Graded | Ungraded) & {
  student: Identity;
  attempt?: AttemptRecord;
  work: Work;
  /** Whether the score may go to a gradebook. Until then it is the total so far. */
  isFinal: boolean;
  flags: Flag[];
  decisions?: StoredDecision[];
};

/** Whether a status means that something was handed in. */
export const hasWork = (status: Status): boolean => status !== "missing" && status !== "empty";
