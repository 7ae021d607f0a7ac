// The CPU limit is counted in ticks, which are the same on every machine and under any load.
// CPython counts one for each call and each lap of a loop, to know when to look for signals.
import type { Margin } from "../../../host/thread/thread.ts";
import type { Instance } from "./emscripten.ts";
import { Repeats } from "./repeats.ts";

/** About what a quick laptop's own Python gets through, in code that does little else. */
const TICKS_PER_SECOND = 40_000_000;
/** A loop inside C has no ticks. So a job is also stopped at this many times its limit, in measured time. */
const GUARD_SCALE = 10;

/** Python stops itself at its limits. Its thread is ended only beyond them, where it looks for no signal. */
export const EMBEDDED_MARGIN: Margin = {
  scale: GUARD_SCALE,
  seconds: 0.25,
  megabytes: 192,
  pollMilliseconds: 60,
};

/** The countdown ends below 0, so a poll comes every 1,024 ticks, in step with the counters in Python's code. */
const TICKS_PER_POLL = 1023;
/** What CPython sets its countdown to when it has run out. */
const REWOUND = 50;
/** `str`, `print` and others that look for signals by themselves take about as long as this many ticks. */
const TICKS_PER_LOOK = 4;
const POLLS_PER_READING = 32;
/** Reading CPU time is slow, and most jobs end sooner than this. So it is not counted. */
const UNCOUNTED_MILLISECONDS = 2;

/** One job's limit. `cpuSeconds` is the best measure of CPU time that the platform has. */
export class JobClock {
  readonly repeats = new Repeats(() => this.memoryInUse());
  private readonly cpuSeconds: () => number;
  private readonly stop: () => never;
  private instance: Instance | undefined;
  private countdownAt = 0;
  private ticks = 0;
  private polls = 0;
  private lastTick = Infinity;
  private guardSeconds = 0;
  private deadline: number | undefined;
  private nextReading = Infinity;

  constructor(cpuSeconds: () => number, stop: () => never) {
    this.cpuSeconds = cpuSeconds;
    this.stop = stop;
  }

  attach(instance: Instance): void {
    this.instance = instance;
    this.countdownAt = instance.exports._Py_emscripten_signal_clock.value >>> 2;
  }

  arm(seconds: number): void {
    this.rewind(this.countdown());
    this.lastTick = this.ticks + seconds * TICKS_PER_SECOND;
    [this.guardSeconds, this.deadline] = [seconds * GUARD_SCALE, undefined];
    this.nextReading = performance.now() + UNCOUNTED_MILLISECONDS;
  }

  disarm(): void {
    [this.lastTick, this.nextReading] = [Infinity, Infinity];
    this.repeats.restart();
  }

  workedSeconds(): number {
    return (this.ticks + TICKS_PER_POLL - this.countdown()) / TICKS_PER_SECOND;
  }

  /** The countdown is in Python's memory, which `overwrite` may replace. */
  keepingCount(overwrite: () => void): void {
    const left = this.countdown();
    overwrite();
    this.rewind(left);
  }

  /** Python looks for signals: because its countdown has run out, or from inside a built-in. */
  poll(): void {
    const hasRunOut = this.countdown() === REWOUND;
    if (hasRunOut) this.rewind(0);
    else this.ticks += TICKS_PER_LOOK;
    if (this.lastTick === Infinity) return;
    const isOver = this.ticks > this.lastTick || (hasRunOut && this.repeats.isRepeating());
    if (isOver || (++this.polls % POLLS_PER_READING === 0 && this.isPastGuard())) this.stop();
  }

  private memoryInUse(): Uint32Array {
    const { module, exports } = this.instance as Instance;
    return module.HEAPU32.subarray(0, exports.sbrk(0) >>> 2);
  }

  private countdown(): number {
    return this.instance?.module.HEAPU32[this.countdownAt] ?? TICKS_PER_POLL;
  }

  private rewind(left: number): void {
    this.ticks += TICKS_PER_POLL - left;
    if (this.instance) this.instance.module.HEAPU32[this.countdownAt] = TICKS_PER_POLL;
  }

  private isPastGuard(): boolean {
    if (performance.now() < this.nextReading) return false;
    const used = this.cpuSeconds();
    this.deadline ??= used + this.guardSeconds;
    // CPU time passes no faster than real time.
    this.nextReading = performance.now() + 1000 * (this.deadline - used);
    return used > this.deadline;
  }
}
