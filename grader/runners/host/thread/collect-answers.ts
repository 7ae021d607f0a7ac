import type { Limits } from "../../../model/assignment.ts";
import type { Answer, Job } from "../../protocol.ts";
import { type Ending, jobBytes, readAnswers } from "../read-answers.ts";
import type { Listener, Platform, Report } from "./thread.ts";
import { Watchdog } from "./watchdog.ts";

/** The answers, and whether the thread is past use. */
export interface Collected {
  answers: Answer[];
  isSpent: boolean;
}

/** Builds the answers to jobs from a thread's reports, and holds the thread to the limits meanwhile. */
export function collectAnswers(
  jobs: readonly Job[],
  limits: Limits,
  platform: Platform,
  restingMegabytes: number,
  done: (collected: Collected) => void,
): Listener {
  const longest = jobs.reduce((most, job) => Math.max(most, job.cpuSeconds), limits.cpuSeconds);
  const watchdog = new Watchdog(platform, restingMegabytes, (ending) => finish(ending, true));
  let transcript = "";
  let room = 0;
  // Student code may find the driver's clock, so it is restarted no more often than the driver itself needs.
  let restartsLeft = 2 * jobs.length + 2;

  function restartClock(seconds: number): void {
    if (restartsLeft-- <= 0) return;
    room = 2 * jobBytes(limits);
    const cpuSeconds = Math.min(seconds || 0, longest);
    watchdog.allow({ cpuSeconds, megabytes: limits.memoryMegabytes });
  }

  function finish(ending: Ending | undefined, isSpent: boolean): void {
    watchdog.dismiss();
    const { answers, isIntact } = readAnswers(transcript, jobs, limits, ending);
    // No driver here pauses, so only a forged line leaves a job without an answer.
    if (answers.length < jobs.length && !answers.at(-1)?.stop) {
      done({
        answers: [...answers, ...readAnswers("", jobs.slice(answers.length), limits).answers],
        isSpent: true,
      });
    } else done({ answers, isSpent: isSpent || (!isIntact && !ending) });
  }

  function message(report: Report): void {
    if (typeof report === "number") restartClock(report);
    else if (typeof report === "object") finish(report.ending, report.isSpent ?? false);
    else {
      transcript += report;
      room -= report.length;
      if (room < 0) finish(undefined, true);
    }
  }

  restartClock(longest);
  return { message: (data) => message(data as Report), died: (ending) => finish(ending, true) };
}
