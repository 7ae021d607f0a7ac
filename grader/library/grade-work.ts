// Every program grades through here, the web checker too, so this imports nothing of Node's.
import { Diagnosis } from "../diagnosis/diagnosis.ts";
import { findMends } from "../diagnosis/mends/find-mends.ts";
import { withTestCauses } from "../diagnosis/student-tests.ts";
import { sidesOf, withMends } from "../diagnosis/with-mends.ts";
import { type GradeOptions, gradeSubmission } from "../engine/grade-submission.ts";
import type { RunOptions } from "../engine/run-sections.ts";
import { ofCode } from "../engine/student-tests.ts";
import type { Assignment } from "../model/assignment.ts";
import type { Result } from "../model/result.ts";
import { studentView } from "../model/student-view.ts";
import type { Submission } from "../model/submission.ts";
import type { Runner } from "../runners/protocol.ts";
import { withOneCase } from "./one-case.ts";

/** A submission, and the assignment to grade it by. */
export interface Work {
  assignment: Assignment;
  submission: Submission;
}

/** How a submission is graded and diagnosed. */
export interface WorkOptions extends GradeOptions, Omit<RunOptions, "afterCases"> {
  /** Run only the case with this name. */
  case?: string;
  /** Give the student's view. */
  public?: boolean;
  /** When to search for mends. The default is "always". */
  mends?: "always" | "much-lost" | "never";
}

/** Grades one submission on an open runner, and finds its causes. It rejects only for a fault that is not the submission's. */
export async function gradeWork(work: Work, runner: Runner, options: WorkOptions = {}): Promise<Result> {
  const { submission } = work;
  const assignment =
    options.case === undefined
      ? work.assignment
      : withOneCase(work.assignment, options.case, options.section);
  // A run that is cut short only asks whether anything fails.
  if (options.stopAtFirstFailure) return gradeSubmission(assignment, submission, runner, options);
  const diagnosis = new Diagnosis();
  const graded = await gradeSubmission(assignment, submission, runner, {
    ...options,
    afterCases: diagnosis.watch,
  });
  const sections = graded.sections.filter(({ cases }) => options.case === undefined || cases.length > 0);
  let explained = diagnosis.explain({ ...graded, sections });
  const { mends: effort = "always" } = options;
  // With every case of the assignment, so that an edit is not fitted to the few that were asked for.
  const mends =
    effort === "never"
      ? []
      : await findMends({ ...work, assignment: ofCode(work.assignment) }, runner, explained, effort);
  const sides = sidesOf(explained, mends);
  if (sides.size > 0) {
    await diagnosis.split(sides, runner);
    explained = diagnosis.explain({ ...graded, sections });
  }
  const result = withTestCauses(withMends(explained, mends, submission), assignment);
  return options.public ? studentView(result) : result;
}
