// Holds running code to its limits from outside, where a student cannot switch them off.
import type { Limits } from "../../model/assignment.ts";
import type { Batch } from "./backend.ts";
import type { Ending } from "./read-answers.ts";

// Only code that the system has all but stopped gets this far.
const STALL_FACTOR = 200;
const STALL_SECONDS = 60;

/** What has been used so far. */
export interface Usage {
  cpuSeconds: number;
  megabytes: number;
  /** Code that only waits for a CPU or for the disk is not asleep. */
  isAsleep?: boolean;
}

/** A job is ended at `scale` times its CPU limit plus `seconds`, or at `megabytes` over its memory limit. */
export interface Margin {
  scale: number;
  seconds: number;
  megabytes: number;
  /** How often its use is measured. */
  pollMilliseconds: number;
}

/** How often a driver has restarted its clock, and for how long the last time. */
export type Clock = [restarts: number, seconds: number];

/** A thread or process, as a watchdog sees it. */
export interface Watched {
  limits: Limits;
  margin: Margin;
  /** For all its jobs together, since those that share a module may pile memory up. */
  mostMegabytes: number;
  clock(): Clock;
  usage(): Usage;
}

/** Student code may find the driver's clock, so it is restarted no more often than the driver itself needs. */
export const mostRestarts = ({ count }: Batch): number => 2 * count + 2;

/** Calls `overrun` if a job of the batch uses more than it may. What it gives ends the watch. */
export function startWatchdog(batch: Batch, watched: Watched, overrun: (ending: Ending) => void): () => void {
  const { limits, margin, mostMegabytes } = watched;
  const pollSeconds = margin.pollMilliseconds / 1000;
  let restartsLeft = mostRestarts(batch);
  let restartsSeen = -1;
  let [firstSeconds, slept] = [Infinity, 0];
  let check: (now: Usage) => Ending["reason"] | undefined;
  let suspected: Ending["reason"] | undefined;

  function checkFrom(start: Usage, seconds: number): typeof check {
    const [began, allowed] = [performance.now(), seconds * margin.scale + margin.seconds];
    // Polls are counted, not seconds, so that neither a busy machine nor closing a laptop's lid stops a job.
    const sleepsUntil = slept + (limits.wallSeconds * seconds) / limits.cpuSeconds;
    let polls = 0;
    return ({ cpuSeconds, megabytes }) => {
      const room = Math.min(mostMegabytes, start.megabytes + limits.memoryMegabytes + margin.megabytes);
      if (megabytes > room) return "memory";
      // The process's CPU time includes the compiler's threads; one thread cannot have used more than has elapsed.
      if (Math.min(cpuSeconds - start.cpuSeconds, (performance.now() - began) / 1000) > allowed) return "cpu";
      const isStalled = ++polls * pollSeconds > STALL_SECONDS + STALL_FACTOR * allowed;
      return isStalled || slept > sleepsUntil ? "wall-clock" : undefined;
    };
  }

  // Measuring is slow, and most batches end before the first poll.
  const timer = setInterval(() => {
    const [[restarts, seconds], now] = [watched.clock(), watched.usage()];
    firstSeconds = Math.min(firstSeconds, now.cpuSeconds);
    if (now.isAsleep) slept += pollSeconds;
    // Nobody knows how many tests a file has, so their restarts are believed for as long as they may take in all.
    const mayTest = now.cpuSeconds - firstSeconds + slept < margin.scale * batch.testSeconds;
    if (restarts !== restartsSeen && (mayTest || restartsLeft-- > 0)) {
      check = checkFrom(now, seconds > 0 ? Math.min(seconds, batch.longestSeconds) : batch.longestSeconds);
      [restartsSeen, suspected] = [restarts, undefined];
    }
    // A verdict waits for the next poll, so that messages in the queue can show that the job did end in time.
    if (!suspected) suspected = check(now);
    else {
      clearInterval(timer);
      overrun({ reason: suspected });
    }
  }, margin.pollMilliseconds);
  return () => clearInterval(timer);
}
