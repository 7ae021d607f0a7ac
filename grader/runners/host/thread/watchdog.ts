import type { Ending } from "../read-answers.ts";
import type { Platform, Usage } from "./thread.ts";

// No runtime lets student code block, so only a thread that the system has all but stopped gets this far.
const STALL_FACTOR = 200;
const STALL_SECONDS = 60;
/** Jobs that share a module may pile memory up. This many times the limit leaves room for uncollected garbage. */
const PILE_FACTOR = 4;

/** Calls `overrun` when a thread uses more than it was last allowed. */
export class Watchdog {
  private readonly platform: Platform;
  private readonly timer: ReturnType<typeof setInterval>;
  private allowed: Usage = { cpuSeconds: Infinity, megabytes: Infinity };
  private start: (Usage & { milliseconds: number }) | undefined;
  private suspected: Ending | undefined;
  private polls = 0;
  private readonly restingMegabytes: number;

  /** `restingMegabytes` is the memory that was in use before the thread ran any job. `look` comes before each poll. */
  constructor(
    platform: Platform,
    restingMegabytes: number,
    look: () => void,
    overrun: (ending: Ending) => void,
  ) {
    this.platform = platform;
    this.restingMegabytes = restingMegabytes;
    // A verdict waits for the next poll, so that messages in the queue can show that the job did end in time.
    this.timer = setInterval(() => {
      look();
      if (this.suspected) overrun(this.suspected);
      else this.suspected = this.excess();
    }, platform.margin.pollMilliseconds);
  }

  /** Starts counting again, toward these limits and the platform's margin. */
  allow(limit: Usage): void {
    const { scale, seconds, megabytes } = this.platform.margin;
    this.allowed = { cpuSeconds: limit.cpuSeconds * scale + seconds, megabytes: limit.megabytes + megabytes };
    // Measuring is slow, and most jobs end before the next poll.
    this.start = undefined;
    this.suspected = undefined;
    this.polls = 0;
  }

  dismiss(): void {
    clearInterval(this.timer);
  }

  private excess(): Ending | undefined {
    const now = this.platform.usage();
    this.start ??= { ...now, milliseconds: performance.now() };
    const elapsed = (performance.now() - this.start.milliseconds) / 1000;
    if (now.megabytes - this.start.megabytes > this.allowed.megabytes) return { reason: "memory" };
    if (now.megabytes - this.restingMegabytes > PILE_FACTOR * this.allowed.megabytes)
      return { reason: "memory" };
    // The process's CPU time includes the compiler's threads; one thread cannot have used more than has elapsed.
    if (Math.min(now.cpuSeconds - this.start.cpuSeconds, elapsed) > this.allowed.cpuSeconds)
      return { reason: "cpu" };
    // Polls are counted, not seconds, so that closing a laptop's lid stops no job.
    const watched = (++this.polls * this.platform.margin.pollMilliseconds) / 1000;
    if (watched > STALL_SECONDS + STALL_FACTOR * this.allowed.cpuSeconds) return { reason: "wall-clock" };
    return undefined;
  }
}
