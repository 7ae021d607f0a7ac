import type { WorkOptions } from "../../library/grade-work.ts";
import type { Result } from "../../model/result.ts";
import type { Submission } from "../../model/submission.ts";
import type { Files } from "../../support/files.ts";

/** One run of the cases on a set of files. */
export interface Run extends Pick<WorkOptions, "waive" | "mends"> {
  submission: Submission;
  /** About what it will give, for those who cannot wait. */
  estimate?: Result;
}

/** What a run gave, under a hash of all that it depends on. */
export interface Outcome {
  key: string;
  result: Result;
}

/** All that a grade is made from, besides the decisions. */
export interface Stored {
  code(id: string): Files;
  document(id: string): Uint8Array;
  /** Throws NotRun until the cases have run, and GraderFault if the grader failed on them. */
  outcomeOf(run: Run): Outcome;
}

/** A grade needs a run that is not stored. Whoever asked for the grade makes that run, and asks again. */
export class NotRun extends Error {
  readonly run: Run;

  constructor(run: Run) {
    super("A result is missing from the output folder. Run shipshape grade again.");
    this.run = run;
  }
}

/** A failure that is no fault of the student's. */
export class GraderFault extends Error {}
