// The grader's library. Users' programs rely on all that is exported here, so it stays small.
import { gradeClass as gradeClassBy } from "./batch/grade-class.ts";
import type { ClassOptions, GradeClassOptions } from "./batch/plan/options.ts";
import type { ClassSummary } from "./batch/records/summary.ts";
import { judges } from "./battleship/judges/registry.ts";
import { type CheckOptions, check as checkBy } from "./library/check.ts";
import { migrateResult, type StoredResult } from "./model/migrate-result.ts";
import type { Result } from "./model/result.ts";
import { studentView as viewOf } from "./model/student-view.ts";

export type { Failure } from "./model/failure.ts";
export type { CaseResult, CaseStatus, SectionResult, Violation } from "./model/result.ts";
export { renderResult } from "./reports/render.ts";
export { UsageError } from "./support/errors.ts";
export type { CheckOptions, ClassSummary, GradeClassOptions, StoredResult as Result };

/** Grades the folder, zip or file at `path`. A fault in the options or the cases rejects with a `UsageError`. */
export function check(path: string, options: CheckOptions = {}): Promise<Result> {
  return checkBy(path, options, judges);
}

/** Grades a folder or zip of submissions, or an LMS's export, and writes the grades, the feedback and the report. */
export function gradeClass(path: string, options: Omit<ClassOptions, "judges">): Promise<ClassSummary> {
  return gradeClassBy(path, { ...options, judges });
}

/** A result, new or stored, as its student may see it: of a hidden case, only its points and whether it passed. */
export function studentView(result: StoredResult): Result {
  return viewOf(migrateResult(result));
}
