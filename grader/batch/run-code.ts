import { setMaxListeners } from "node:events";
import { availableParallelism } from "node:os";
import { setImmediate } from "node:timers/promises";
import { gradeWork } from "../library/grade-work.ts";
import { openRunner } from "../runners/open-runner.ts";
import type { Runner } from "../runners/protocol.ts";
import { messageOf, UsageError } from "../support/errors.ts";
import type { Course } from "./plan/course.ts";
import type { ClassOptions } from "./plan/options.ts";
import type { Settings } from "./store/settings.ts";
import { type Grader, GraderFault } from "./store/store.ts";

/** Opens a runner for a class. */
export type RunnerOpener = (settings: Settings) => Promise<Runner>;

/** A class's code runs contained, or not at all, unless staff say otherwise. */
const openClassRunner: RunnerOpener = ({ python, isolation }) => openRunner({ python, isolation });

/** How a class's code is run. */
export interface RunOptions extends Pick<ClassOptions, "jobs" | "signal" | "onProgress"> {
  newRunner?: RunnerOpener;
}

/** Works on some items side by side. Each job has its own runner, opened when first needed. */
export async function inJobs<Item>(
  { assignment, settings }: Course,
  items: readonly Item[],
  { jobs = Math.min(8, availableParallelism()), newRunner = openClassRunner, ...options }: RunOptions,
  work: (item: Item, grader: Grader) => Promise<void>,
): Promise<void> {
  const queue = items.values();
  const stop = new AbortController();
  const signal = AbortSignal.any(options.signal ? [stop.signal, options.signal] : [stop.signal]);
  let done = 0;

  const job = async (): Promise<void> => {
    let [runner, closing]: [Runner?, Promise<void>?] = [];
    const close = (): Promise<void> | undefined => {
      [runner, closing] = [undefined, runner?.close().catch(() => {}) ?? closing];
      return closing;
    };
    signal.addEventListener("abort", close);
    const grader: Grader = async (submission, how) => {
      try {
        runner ??= await newRunner(settings);
        signal.throwIfAborted();
        return await gradeWork({ assignment, submission }, runner, how);
      } catch (error) {
        await close();
        // A fault of the set-up, such as a missing Python, is the same for everyone, and stops the run.
        throw error instanceof UsageError ? error : new GraderFault(messageOf(error));
      } finally {
        // Ctrl-C also reaches the student's process, whose death must not be kept as their crash.
        await setImmediate();
        signal.throwIfAborted();
      }
    };
    try {
      for (const item of queue) {
        // Signals and the folder's lock are seen to only between turns of the event loop.
        await setImmediate();
        signal.throwIfAborted();
        await work(item, grader);
        options.onProgress?.(++done, items.length);
      }
    } catch (error) {
      stop.abort(error);
    } finally {
      await close();
    }
  };

  options.onProgress?.(0, items.length);
  setMaxListeners(jobs, signal);
  await Promise.all(Array.from({ length: Math.min(jobs, items.length) }, job));
  signal.throwIfAborted();
}
