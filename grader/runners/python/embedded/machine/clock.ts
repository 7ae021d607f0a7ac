import type { Margin } from "../../../host/thread/thread.ts";

/** How many times the native CPU limit a job gets, since Python is slower in WebAssembly. */
const CPU_SCALE = 4;

/** Python stops itself at its limits. Its thread is ended only beyond them: in a long loop inside C, say. */
export const EMBEDDED_MARGIN: Margin = {
  scale: CPU_SCALE,
  seconds: 0.25,
  megabytes: 192,
  pollMilliseconds: 60,
};

/** Reading CPU time is slow, and most jobs end sooner than this. So it is not counted. */
const UNCOUNTED_MILLISECONDS = 2;

/** One job's time. `cpuSeconds` is the best measure of CPU time that the platform has. */
export class JobClock {
  private readonly cpuSeconds: () => number;
  private allowed = 0;
  private deadline: number | undefined;
  private nextReading = Infinity;

  constructor(cpuSeconds: () => number) {
    this.cpuSeconds = cpuSeconds;
  }

  arm(seconds: number): void {
    [this.allowed, this.deadline] = [seconds * CPU_SCALE, undefined];
    this.nextReading = performance.now() + UNCOUNTED_MILLISECONDS;
  }

  disarm(): void {
    this.nextReading = Infinity;
  }

  isOverrun(): boolean {
    if (performance.now() < this.nextReading) return false;
    const used = this.cpuSeconds();
    this.deadline ??= used + this.allowed;
    // CPU time passes no faster than real time.
    this.nextReading = performance.now() + 1000 * (this.deadline - used);
    return used > this.deadline;
  }
}
