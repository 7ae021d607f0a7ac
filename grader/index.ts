// The grader's library. All that is exported here is supported for good, so it stays small.
export { type ClassSummary, gradeClass } from "./batch/grade-class.ts";
export type { GradeClassOptions } from "./batch/plan/options.ts";
export { type CheckOptions, check } from "./library/check.ts";
export type { CaseResult, CaseStatus, Failure, Result, SectionResult, Violation } from "./model/result.ts";
export { studentView } from "./model/student-view.ts";
export { renderResult } from "./reports/render.ts";
export { UsageError } from "./support/errors.ts";
