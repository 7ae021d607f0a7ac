import type { Limits } from "../../../../model/assignment.ts";
import type { Margin } from "../../../host/thread/thread.ts";

/** How many times the native CPU limit a job gets, since Python is slower in WebAssembly. */
const CPU_SCALE = 4;

/** Python stops itself at its limits. Its thread is ended only beyond them: in a long loop inside C, say. */
export const EMBEDDED_MARGIN: Margin = { scale: CPU_SCALE, seconds: 0.25, megabytes: 192 };

/** One job's time. `now` is in seconds of the best measure of CPU time that the platform has. */
export class JobClock {
  /** All the time that was slept, which Python's clocks show as if it had passed. */
  skippedSeconds = 0;
  private readonly now: () => number;
  private deadline = Infinity;
  private sleepLeft = Infinity;

  constructor(now: () => number) {
    this.now = now;
  }

  arm(seconds: number, limits: Limits): void {
    this.deadline = this.now() + seconds * CPU_SCALE;
    this.sleepLeft = limits.wallSeconds * Math.min(1, seconds / limits.cpuSeconds);
  }

  disarm(): void {
    this.deadline = this.sleepLeft = Infinity;
  }

  isOverrun(): boolean {
    return this.now() > this.deadline;
  }

  /** Says whether the job may sleep this long. */
  sleep(seconds: number): boolean {
    this.sleepLeft -= seconds;
    if (!(this.sleepLeft >= 0)) return false;
    this.skippedSeconds += seconds;
    return true;
  }
}
