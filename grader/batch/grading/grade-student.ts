import { DEFAULT_SEED } from "../../engine/context.ts";
import type { GradeOptions } from "../../engine/grade-submission.ts";
import { baseName } from "../../intake/file-names.ts";
import { total } from "../../model/points.ts";
import type { Note, Result } from "../../model/result.ts";
import type { Submission } from "../../model/submission.ts";
import { messageOf, UsageError } from "../../support/errors.ts";
import { version } from "../../support/version.ts";
import type { GradeClassOptions } from "../plan/options.ts";
import type { Course, Task } from "../plan/plan.ts";
import { describeAttempt } from "../plan/rank-attempts.ts";
import type { Graded, StudentRecord, Ungraded } from "../records/record.ts";
import { adjusted } from "./adjust.ts";
import { type Found, findSubmission } from "./find-submission.ts";
import { buildId, keyOf, storedResult } from "./reuse.ts";

/** Runs a submission's code. */
export type Grader = (submission: Submission, options: GradeOptions) => Promise<Result>;

/** One student's record. Their code runs only if `stored`, the text of their last record, no longer holds. */
export async function gradeStudent(
  course: Course,
  task: Task,
  { settings, stored, grader }: { settings: GradeClassOptions; stored?: string; grader: Grader },
): Promise<{ record: StudentRecord; isReused: boolean }> {
  const { attempts, flags: identityFlags, ...student } = task.student;
  const { attempt, chosen } = task;
  let found: Found = {
    guesses: [],
    status: "missing",
    problem: "The download has no submission under this name or id.",
  };
  let result: Graded | Ungraded;
  let isReused = false;
  try {
    if (attempt) found = await findSubmission(course, task, attempt);
    if ("submission" in found) {
      const waive = task.adjustments
        .flatMap(({ action, value }) => (action === "waive" ? [value] : []))
        .sort();
      const { seed = DEFAULT_SEED, whitespace, python, isolation = "auto" } = settings;
      const inputs = [buildId(), course.assignment.fingerprint, seed, whitespace, python, isolation, waive];
      const key = keyOf(found.submission, inputs);
      const earlier = storedResult(stored, key);
      isReused = earlier !== undefined;
      result = earlier ?? withGrading(await grader(found.submission, { seed, whitespace, waive }), key);
    } else result = ungraded(course, student.id, found);
  } catch (error) {
    // A fault of the set-up, such as a missing Python, is the same for everyone.
    if (error instanceof UsageError && "submission" in found) throw error;
    result = ungraded(course, student.id, { status: "grader-error", problem: messageOf(error) });
  }

  const about = attempt && describeAttempt(attempts, attempt, { ...course, isChosen: chosen.length > 0 });
  const aboutFiles = [about?.fallback ?? [], found.guesses].flat();
  // Most LMSs keep no folders, so a flat upload would put the whole class on the list for staff.
  const routine = course.assignment.files.map((file) => `Graded ${baseName(file)} as ${file}.`);
  const notes = [about?.note ?? [], aboutFiles].flat().map((message): Note => ({ kind: "guess", message }));
  const missing = "submission" in found ? Object.entries(found.submission.missing) : [];
  const flags = Object.entries({
    identity: identityFlags,
    attempt: about?.flag ? [about.flag] : [],
    guess: aboutFiles.filter((message) => !routine.includes(message)),
    "missing-file": missing.map(([file, advice]) => `${file} was not found. ${advice}`),
  }).flatMap(([kind, messages]) => messages.map((message) => ({ kind, message })));
  const { score, letter } = result.status === "graded" ? result.grading : result;
  const record = {
    ...result,
    notes: [...notes, ...result.notes.filter(({ kind }) => kind !== "guess")],
    ...adjusted(result.status, { score, letter }, task.adjustments),
    student,
    attempt: about?.record,
    flags,
  } as StudentRecord;
  return { record, isReused };
}

const withGrading = (result: Result, key: string): Graded => ({
  ...result,
  grading: { key, score: result.score, letter: result.letter },
});

function ungraded(
  { assignment }: Course,
  submission: string,
  { status, problem }: Pick<Ungraded, "status" | "problem">,
): Ungraded {
  const { id, title, sections } = assignment;
  const maxScore = total(sections, ({ points }) => points);
  return {
    format: 1,
    assignment: id,
    title,
    submission,
    status,
    problem,
    score: null,
    maxScore,
    letter: null,
    notes: [],
    graderVersion: version,
  };
}
