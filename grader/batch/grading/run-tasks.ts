import { setImmediate } from "node:timers/promises";
import { gradeWork } from "../../library/grade-work.ts";
import { jsonText } from "../../reports/json.ts";
import type { Runner } from "../../runners/protocol.ts";
import { studentPages } from "../pages/student-pages.ts";
import type { GradeClassOptions } from "../plan/options.ts";
import type { Plan } from "../plan/plan.ts";
import { type Row, rowOf } from "../records/row.ts";
import { type OutputFolder, studentPaths } from "../store/output-folder.ts";
import { type Grader, gradeStudent } from "./grade-student.ts";

/** Grades every student and writes their files as each finishes. Each job has its own runner, opened when first needed. */
export async function runTasks(
  plan: Plan,
  output: OutputFolder,
  options: GradeClassOptions & { jobs: number },
  newRunner: () => Promise<Runner>,
): Promise<{ rows: Row[]; reused: number }> {
  const rows: Row[] = [];
  const queue = plan.tasks.entries();
  const stop = new AbortController();
  const signal = AbortSignal.any(options.signal ? [stop.signal, options.signal] : [stop.signal]);
  const runners = new Set<Runner>();
  const close = async (runner: Runner | undefined): Promise<void> => {
    if (runner && runners.delete(runner)) await runner.close().catch(() => {});
  };
  const closings: Promise<void>[] = [];
  signal.addEventListener("abort", () => closings.push(...[...runners].map(close)));
  let [done, reused] = [0, 0];

  const work = async (): Promise<void> => {
    let runner: Runner | undefined;
    const grader: Grader = async (submission, settings) => {
      runner ??= await newRunner();
      runners.add(runner);
      signal.throwIfAborted();
      try {
        return await gradeWork({ assignment: plan.assignment, submission }, runner, settings);
      } catch (error) {
        await close(runner);
        runner = undefined;
        throw error;
      }
    };
    try {
      for (const [index, task] of queue) {
        const paths = studentPaths(task.fileName);
        const stored = output.read(paths.result);
        const { record, isReused } = await gradeStudent(plan, task, { settings: options, stored, grader });
        // Ctrl-C also reaches the student's process, whose death must not be taken for their crash.
        await setImmediate();
        signal.throwIfAborted();
        const isScoreSet = task.adjustments.some(({ action }) => action === "score");
        const row = rowOf(record, task.fileName, isScoreSet);
        const pages = studentPages(record, row);
        output.write(paths.feedback, pages.feedback);
        output.write(paths.staff, pages.staff);
        output.write(paths.result, jsonText(record), { keep: true });
        rows[index] = row;
        reused += Number(isReused);
        options.onProgress?.(++done, plan.tasks.length);
      }
    } catch (error) {
      stop.abort(error);
    } finally {
      await close(runner);
    }
  };

  options.onProgress?.(0, plan.tasks.length);
  await Promise.all(Array.from({ length: Math.min(options.jobs, plan.tasks.length) }, work));
  await Promise.all(closings);
  signal.throwIfAborted();
  return { rows, reused };
}
