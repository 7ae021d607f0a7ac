import { createHash } from "node:crypto";
import { DEFAULT_SEED } from "../engine/context.ts";
import type { GradeOptions } from "../engine/grade-submission.ts";
import { total } from "../engine/score.ts";
import { baseName } from "../intake/file-names.ts";
import type { Note, Result } from "../model/result.ts";
import type { Submission } from "../model/submission.ts";
import { messageOf, UsageError } from "../support/errors.ts";
import { version } from "../support/version.ts";
import { adjusted } from "./adjust.ts";
import { buildId } from "./build-id.ts";
import type { GradeClassOptions } from "./grade-class.ts";
import { describeAttempt } from "./pick-attempt.ts";
import type { Course, Task } from "./plan.ts";
import { type Prepared, prepareAttempt } from "./prepare.ts";
import type { Flag, Grading, StudentRecord, Ungraded } from "./record.ts";

/** Runs a submission's code. */
export type Grader = (submission: Submission, options: GradeOptions) => Promise<Result>;

type Settings = Pick<GradeClassOptions, "seed" | "whitespace" | "python" | "isolation">;
type Outcome = (Result & { grading: Grading }) | Ungraded;

/** One student's record. Their code runs only if `stored`, the text of their last record, no longer holds. */
export async function gradeStudent(
  course: Course,
  task: Task,
  { settings, stored, grader }: { settings: Settings; stored: string | undefined; grader: Grader },
): Promise<{ record: StudentRecord; isReused: boolean }> {
  const { attempts, doubts, ...student } = task.student;
  const { attempt, chosen } = task;
  let prepared: Prepared = {
    guesses: [],
    status: "missing",
    problem: "The download has no submission under this name or id.",
  };
  let outcome: Outcome;
  let isReused = false;
  try {
    if (attempt) prepared = prepareAttempt(course, task, attempt);
    if ("submission" in prepared) {
      const waive = task.adjustments
        .flatMap(({ action, value }) => (action === "waive" ? [value] : []))
        .sort();
      const { seed = DEFAULT_SEED, whitespace, python, isolation = "auto" } = settings;
      const key = keyOf(prepared.submission, [
        buildId(),
        course.assignment.fingerprint,
        seed,
        whitespace,
        python,
        isolation,
        waive,
      ]);
      const earlier = storedOutcome(stored, key);
      isReused = earlier !== undefined;
      outcome = earlier ?? withGrading(await grader(prepared.submission, { seed, whitespace, waive }), key);
    } else outcome = ungraded(course, student.id, prepared);
  } catch (error) {
    // A fault of the set-up, such as a missing Python, is the same for everyone.
    if (error instanceof UsageError && "submission" in prepared) throw error;
    outcome = ungraded(course, student.id, { status: "grader-error", problem: messageOf(error) });
  }

  const about = attempt && describeAttempt(attempts, attempt, { ...course, isChosen: chosen.length > 0 });
  const guessed = [about?.guess ?? [], prepared.guesses].flat();
  // Most LMSs keep no folders, so a flat upload would put the whole class on the list for staff.
  const routine = course.assignment.files.map((file) => `Graded ${baseName(file)} as ${file}.`);
  const guesses = [about?.note ?? [], guessed].flat().map((message): Note => ({ kind: "guess", message }));
  const missing = "submission" in prepared ? Object.entries(prepared.submission.missing) : [];
  const flags = [
    ...flagsOf("identity", doubts),
    ...flagsOf("attempt", about?.doubt ? [about.doubt] : []),
    ...flagsOf(
      "guess",
      guessed.filter((guess) => !routine.includes(guess)),
    ),
    ...flagsOf(
      "missing-file",
      missing.map(([file, advice]) => `${file} was not found. ${advice}`),
    ),
  ];
  const { score, letter } = outcome.status === "graded" ? outcome.grading : outcome;
  const record = {
    ...outcome,
    notes: [...guesses, ...outcome.notes.filter(({ kind }) => kind !== "guess")],
    ...adjusted(outcome.status, { score, letter }, task.adjustments),
    student,
    attempt: about?.record,
    flags,
  } as StudentRecord;
  return { record, isReused };
}

const flagsOf = (kind: Flag["kind"], messages: readonly string[]): Flag[] =>
  messages.map((message) => ({ kind, message }));

const withGrading = (result: Result, key: string): Outcome => ({
  ...result,
  grading: { key, score: result.score, letter: result.letter },
});

function keyOf(
  { name, language, modules, missing, files }: Submission,
  settings: readonly unknown[],
): string {
  const sizes = [...files].map(([path, { length }]) => [path, length]);
  const hash = createHash("sha256").update(
    JSON.stringify([settings, name, language, modules, missing, sizes]),
  );
  for (const content of files.values()) hash.update(content);
  return hash.digest("hex");
}

/** The stored result without what each run puts on top, if it is whole and has this key. */
function storedOutcome(stored: string | undefined, key: string): Outcome | undefined {
  if (!stored?.includes(key)) return undefined;
  try {
    const { student, attempt, flags, adjustments, ...result }: StudentRecord = JSON.parse(stored);
    return result.status === "graded" && result.format === 1 && result.grading.key === key
      ? result
      : undefined;
  } catch {
    return undefined;
  }
}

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
