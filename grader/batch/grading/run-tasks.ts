import { setImmediate } from "node:timers/promises";
import { gradeWork } from "../../library/grade-work.ts";
import { jsonText } from "../../reports/json.ts";
import type { Runner } from "../../runners/protocol.ts";
import { UsageError } from "../../support/errors.ts";
import type { Files } from "../../support/files.ts";
import { studentPages } from "../pages/student-pages.ts";
import type { Course, Task } from "../plan/plan.ts";
import type { Adjustment } from "../records/adjustment.ts";
import type { Flag } from "../records/flags.ts";
import type { StudentRecord } from "../records/record.ts";
import { listedMessage, type Row, rowOf } from "../records/row.ts";
import { type OutputFolder, studentPaths } from "../store/output-folder.ts";
import { readCode, readRecord, writeCode } from "../store/student-files.ts";
import { chooseAttempt } from "./choose-attempt.ts";
import { gradeStudent, SetUpError, withFlags } from "./grade-student.ts";
import { type HandIn, storedHandIn } from "./hand-in.ts";
import { type Grader, Runs } from "./runs.ts";
import { SameWork } from "./same-work.ts";

/** How tasks are run. */
export interface RunSettings {
  jobs: number;
  newRunner: () => Promise<Runner>;
  signal?: AbortSignal;
  onProgress?: (done: number, total: number) => void;
}

interface Graded {
  record: StudentRecord;
  code: Files;
  isReused: boolean;
}

/** Grades every student and writes their files as each finishes. Each job has its own runner, opened when first needed. */
export async function runTasks(
  course: Course,
  tasks: readonly Task[],
  output: OutputFolder,
  options: RunSettings,
): Promise<{ rows: Row[]; reused: number }> {
  const rows: Row[] = [];
  const queue = tasks.entries();
  const sameWork = new SameWork();
  const stop = new AbortController();
  const signal = AbortSignal.any(options.signal ? [stop.signal, options.signal] : [stop.signal]);
  const runners = new Set<Runner>();
  const close = async (runner: Runner | undefined): Promise<void> => {
    if (runner && runners.delete(runner)) await runner.close().catch(() => {});
  };
  const closings: Promise<void>[] = [];
  signal.addEventListener("abort", () => closings.push(...[...runners].map(close)));
  let [done, reused] = [0, 0];

  const save = async (index: number, task: Task, { record, code, isReused }: Graded): Promise<void> => {
    // Ctrl-C also reaches the student's process, whose death must not be taken for their crash.
    await setImmediate();
    signal.throwIfAborted();
    await writeCode(output, record, task.fileName, code);
    rows[index] = await publish(output, record, task.fileName, task.adjustments, code);
    sameWork.add(rows[index]);
    reused += Number(isReused);
    options.onProgress?.(++done, tasks.length);
  };

  const work = async (): Promise<void> => {
    let runner: Runner | undefined;
    const grader: Grader = async (submission, settings) => {
      try {
        runner ??= await options.newRunner();
        runners.add(runner);
        signal.throwIfAborted();
        return await gradeWork({ assignment: course.assignment, submission }, runner, settings);
      } catch (error) {
        await close(runner);
        runner = undefined;
        throw error instanceof UsageError ? new SetUpError(error.message) : error;
      }
    };
    let saving: Promise<void> | undefined;
    try {
      for (const [index, task] of queue) {
        const graded = await gradeTask(course, task, output, grader, sameWork);
        await saving;
        signal.throwIfAborted();
        // The pages are written while the next student's code runs.
        saving = save(index, task, graded).catch((error) => stop.abort(error));
      }
    } catch (error) {
      stop.abort(error);
    } finally {
      await saving;
      await close(runner);
    }
  };

  options.onProgress?.(0, tasks.length);
  await Promise.all(Array.from({ length: Math.min(options.jobs, tasks.length) }, work));
  await Promise.all(closings);
  signal.throwIfAborted();
  return { rows, reused };
}

const isSameWork = ({ kind }: Flag): boolean => kind === "same-work";
const unseen = (flags: readonly Flag[]): Flag[] => flags.filter(isSameWork).map(({ seen, ...flag }) => flag);

async function gradeTask(
  course: Course,
  task: Task,
  output: OutputFolder,
  grader: Grader,
  sameWork: SameWork,
): Promise<Graded> {
  const { fileName, download, adjustments } = task;
  const stored = readRecord((path) => output.read(path), fileName);
  const runs = new Runs(course, adjustments, grader, stored);
  const find = async (): Promise<HandIn> => {
    if (download) return chooseAttempt(course, task, download, runs);
    if (!stored) throw new Error(`${studentPaths(fileName).result} is lost`);
    return storedHandIn(
      stored,
      readCode((path) => output.read(path), stored, fileName),
    );
  };
  const { record, code } = await gradeStudent(course, task, runs, find);
  if (record.status !== "graded") return { record, code, isReused: false };
  // The likeliest flags, so that `flagSameWork` has few students' files to write again.
  const { shape } = record.grading;
  const isAsBefore = stored?.status === "graded" && stored.grading.shape === shape;
  const others = isAsBefore ? unseen(stored.flags) : sameWork.flagsFor({ ...record, shape });
  return {
    record: withFlags(record, [...record.flags, ...others], adjustments),
    code,
    isReused: !runs.hasRun,
  };
}

/** Writes a student's pages, and last their result. */
async function publish(
  output: OutputFolder,
  record: StudentRecord,
  fileName: string,
  adjustments: readonly Adjustment[],
  code: Files,
): Promise<Row> {
  const paths = studentPaths(fileName);
  const row = rowOf(record, fileName, adjustments);
  const pages = studentPages(record, row, code);
  await output.write(paths.feedback, pages.feedback);
  await output.write(paths.staff, pages.staff);
  await output.write(paths.result, jsonText(record), { keep: true });
  return row;
}

/** With the whole class graded, puts right the flags of those who have the same work, in `rows` and in their files. */
export async function flagSameWork(rows: Row[], output: OutputFolder): Promise<void> {
  const sameWork = new SameWork(rows);
  const read = (path: string): Buffer | undefined => output.read(path);
  const textOf = (flags: readonly Flag[]): string => flags.map(listedMessage).join();
  for (const [index, row] of rows.entries()) {
    const { fileName, decisions } = row;
    const wanted = sameWork.flagsFor(row);
    const stored = textOf(wanted) !== textOf(row.flags.filter(isSameWork)) && readRecord(read, fileName);
    if (!stored) continue;
    const record = withFlags(
      stored,
      [...stored.flags.filter((flag) => !isSameWork(flag)), ...wanted],
      decisions,
    );
    rows[index] = await publish(output, record, fileName, decisions, readCode(read, record, fileName));
  }
}
