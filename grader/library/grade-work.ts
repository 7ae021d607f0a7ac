// Every program grades through here, the web checker too, so this imports nothing of Node's.
import { type GradeOptions, gradeSubmission } from "../engine/grade-submission.ts";
import type { RunOptions } from "../engine/run-sections.ts";
import type { Assignment } from "../model/assignment.ts";
import type { Result } from "../model/result.ts";
import type { Submission } from "../model/submission.ts";
import type { Runner } from "../runners/protocol.ts";

/** A submission, and the assignment to grade it by. */
export interface Work {
  assignment: Assignment;
  submission: Submission;
}

/** How a submission is graded and diagnosed. */
export interface WorkOptions extends GradeOptions, RunOptions {
  /** When to search for mends. The default is "always". */
  mends?: "always" | "much-lost" | "never";
}

/** Grades one submission on an open runner. It rejects only for a fault that is not the submission's. */
export function gradeWork(work: Work, runner: Runner, options: WorkOptions = {}): Promise<Result> {
  return gradeSubmission(work.assignment, work.submission, runner, options);
}
