import type { Limits } from "../../../model/assignment.ts";
import type { Batch } from "../backend.ts";
import { jobBytes } from "../read-answers.ts";
import type { SharedLog } from "./shared-log.ts";
import type { Finish, Listener, Platform, Report } from "./thread.ts";
import { Watchdog } from "./watchdog.ts";

/** A thread with a workspace in place. */
export interface Watched {
  limits: Limits;
  log?: SharedLog;
  /** The memory that was in use before it ran any job. */
  restingMegabytes: number;
}

/** Gathers a batch's transcript, and holds the thread to the limits meanwhile. */
export function collectReply(
  { count, longestSeconds }: Batch,
  { limits, log, restingMegabytes }: Watched,
  platform: Platform,
  done: (transcript: string, finish: Finish) => void,
): Listener {
  const watchdog = new Watchdog(platform, restingMegabytes, readClock, (ending) =>
    finish({ ending, isSpent: true }),
  );
  let posted = "";
  let room = 0;
  let restartsSeen = 0;
  // Student code may find the driver's clock, so it is restarted no more often than the driver itself needs.
  let restartsLeft = 2 * count + 2;

  function restartClock(seconds: number): void {
    if (restartsLeft-- <= 0) return;
    room = 2 * jobBytes(limits);
    watchdog.allow({ cpuSeconds: Math.min(seconds || 0, longestSeconds), megabytes: limits.memoryMegabytes });
  }

  function readClock(): void {
    const [restarts, seconds] = log?.clock() ?? [0, 0];
    if (restarts !== restartsSeen) restartClock(seconds);
    restartsSeen = restarts;
  }

  function finish(how: Finish): void {
    watchdog.dismiss();
    done((log?.read() ?? "") + posted, how);
  }

  function message(report: Report): void {
    if (typeof report === "number") restartClock(report);
    else if (typeof report === "object") finish(report);
    else {
      readClock();
      posted += report;
      room -= report.length;
      // The thread may be far ahead of its messages, and its restarts then seem fewer than they were.
      if (room < 0 && posted.length > restartsBelieved() * jobBytes(limits)) finish({ isSpent: true });
    }
  }

  const restartsBelieved = (): number => Math.min(restartsSeen, 2 * count + 2);

  log?.clear();
  restartClock(longestSeconds);
  return { message: (data) => message(data as Report), died: (ending) => finish({ ending, isSpent: true }) };
}
