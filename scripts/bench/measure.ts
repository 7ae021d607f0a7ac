import { execa } from "execa";

const SAMPLE_MILLISECONDS = 250;

/** What an action gives, and the wall-clock seconds that it took. */
export async function timed<Outcome>(action: () => Promise<Outcome>): Promise<[Outcome, number]> {
  const start = performance.now();
  const outcome = await action();
  return [outcome, (performance.now() - start) / 1000];
}

/** Follows the resident memory of a process and all below it. Shared pages count once for each process. */
export class MemoryMeter {
  private timer?: NodeJS.Timeout;
  private peakKilobytes = 0;

  start(root: number): void {
    this.timer = setInterval(() => void this.sample(root), SAMPLE_MILLISECONDS).unref();
  }

  /** The peak, in megabytes. */
  stop(): number {
    clearInterval(this.timer);
    return this.peakKilobytes / 1024;
  }

  private async sample(root: number): Promise<void> {
    const { stdout } = await execa("ps", ["-A", "-o", "pid=", "-o", "ppid=", "-o", "rss="], { lines: true });
    const rows = stdout.map((line) => line.trim().split(/\s+/).map(Number));
    const sizeOf = (top: number): number =>
      rows.reduce((sum, [pid = 0, parent, size = 0]) => {
        if (pid === top) return sum + size;
        return parent === top ? sum + sizeOf(pid) : sum;
      }, 0);
    this.peakKilobytes = Math.max(this.peakKilobytes, sizeOf(root));
  }
}
