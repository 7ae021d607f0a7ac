import type { Clock } from "../watchdog.ts";

const [LENGTH, RESTARTS] = [0, 1];
const HEADER_BYTES = 16;
const TEXT_BYTES = 2 ** 22;

const decoder = new TextDecoder();

/** A thread's transcript and clock, in memory that outlives it. A message for each line would cost far more. */
export class SharedLog {
  readonly buffer: SharedArrayBuffer;
  private readonly counts: Int32Array;
  private readonly seconds: Float64Array;
  private readonly text: Uint8Array;

  constructor(buffer = new SharedArrayBuffer(HEADER_BYTES + TEXT_BYTES)) {
    this.buffer = buffer;
    this.counts = new Int32Array(buffer, 0, 2);
    this.seconds = new Float64Array(buffer, 8, 1);
    this.text = new Uint8Array(buffer, HEADER_BYTES);
  }

  /** False if there is no room. */
  append(bytes: Uint8Array): boolean {
    const length = this.counts[LENGTH] ?? 0;
    if (length + bytes.length > TEXT_BYTES) return false;
    this.text.set(bytes, length);
    Atomics.store(this.counts, LENGTH, length + bytes.length);
    return true;
  }

  restartClock(seconds: number): void {
    this.seconds[0] = seconds;
    Atomics.add(this.counts, RESTARTS, 1);
  }

  clock(): Clock {
    return [Atomics.load(this.counts, RESTARTS), this.seconds[0] ?? 0];
  }

  read(): string {
    return decoder.decode(this.text.slice(0, Atomics.load(this.counts, LENGTH)));
  }

  clear(): void {
    this.counts.fill(0);
    this.seconds[0] = 0;
  }
}
