import type { Margin } from "../../../host/thread/thread.ts";

/** How many times the native CPU limit a job gets, since Python is slower in WebAssembly. */
const CPU_SCALE = 4;

/** Python stops itself at its limits. Its thread is ended only beyond them: in a long loop inside C, say. */
export const EMBEDDED_MARGIN: Margin = { scale: CPU_SCALE, seconds: 0.25, megabytes: 192 };

/** One job's time. `now` is in seconds of the best measure of CPU time that the platform has. */
export class JobClock {
  private readonly now: () => number;
  private deadline = Infinity;

  constructor(now: () => number) {
    this.now = now;
  }

  arm(seconds: number): void {
    this.deadline = this.now() + seconds * CPU_SCALE;
  }

  disarm(): void {
    this.deadline = Infinity;
  }

  isOverrun(): boolean {
    return this.now() > this.deadline;
  }
}
