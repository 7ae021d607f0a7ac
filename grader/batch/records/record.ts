import type { Attempt } from "../../intake/download/student.ts";
import type { Identity } from "../../model/identity.ts";
import type { Result } from "../../model/result.ts";
import type { Files } from "../../support/files.ts";
import type { Adjustment, Standing } from "./adjustment.ts";
import type { Lateness } from "./deadline.ts";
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

type Heading = "format" | "assignment" | "title" | "submission" | "maxScore" | "notes" | "graderVersion";

/** What stands in for a result where no case was run. It has only the sections that are marked by hand. */
export interface Ungraded
  extends Grade,
    Pick<Result, Heading | "adjustments" | "comments" | "lateness">,
    Partial<Pick<Result, "sections">> {
  status: keyof typeof UNGRADED;
  /** What is wrong, and what to do about it. */
  problem: string;
}

/** Which attempt counted, and when it came, as far as the export says. */
export interface AttemptRecord extends Lateness, Pick<Attempt, "time" | "unreadTime" | "extendedTo"> {
  /** Counting from 1, among the attempts that the download holds. */
  number: number;
  of: number;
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
  decisions?: (Pick<Adjustment, "action" | "reason" | "group" | "madeFor"> & Standing & { value: string })[];
};

/** Whether a status means that something was handed in. */
export const hasWork = (status: Status): boolean => status !== "missing" && status !== "empty";

/** A record, and the student's rows with the standing that each has in it. */
export interface StudentGrade {
  record: StudentRecord;
  rows: Adjustment[];
}

/** A record, with its graded files and its documents under the paths that it uses. */
export interface StudentWork {
  record: StudentRecord;
  files: Files;
}

/** What a student is told of why no case was run. The grader's own error may quote a hidden case. */
export const problemText = ({ status, problem, score }: Ungraded): string[] => [
  status === "grader-error" ? "This is no fault of yours." : problem,
  ...(score === null ? ["Your work has no score yet. Please contact the course staff."] : []),
];

/** How a message names a student: "4101 (Ann Alder)". */
export const labelOf = ({ id, name }: Identity): string => (id === name ? id : `${id} (${name})`);
