import { readFile } from "node:fs/promises";
import { execa } from "execa";

const SAMPLE_MILLISECONDS = 250;

/** What an action gives, and the wall-clock seconds that it took. */
export async function timed<Outcome>(action: () => Promise<Outcome>): Promise<[Outcome, number]> {
  const start = performance.now();
  const outcome = await action();
  return [outcome, (performance.now() - start) / 1000];
}

/** The most memory that some processes held at once, in megabytes. */
export interface Peak {
  /** A shared page counts once. */
  held: number;
  /** A shared page counts for each process that has it. */
  resident: number;
}

/** Follows the memory of a process and all below it. */
export class MemoryMeter {
  private timer?: NodeJS.Timeout;
  private readonly peak: Peak = { held: 0, resident: 0 };

  start(root: number): void {
    this.timer = setInterval(() => void this.sample(root), SAMPLE_MILLISECONDS).unref();
  }

  stop(): Peak {
    clearInterval(this.timer);
    return this.peak;
  }

  private async sample(root: number): Promise<void> {
    const { stdout } = await execa("ps", ["-A", "-o", "pid=", "-o", "ppid=", "-o", "rss="], { lines: true });
    const rows = stdout.map((line) => line.trim().split(/\s+/).map(Number));
    const tree = new Set([root]);
    const now: Peak = { held: 0, resident: 0 };
    for (const top of tree) {
      for (const [pid = 0, parent, kilobytes = 0] of rows) {
        if (parent === top) tree.add(pid);
        if (pid !== top) continue;
        now.resident += kilobytes / 1024;
        now.held += ((await proportionalKilobytes(pid)) ?? kilobytes) / 1024;
      }
    }
    this.peak.held = Math.max(this.peak.held, now.held);
    this.peak.resident = Math.max(this.peak.resident, now.resident);
  }
}

/** A process's own pages, and its share of the others. A confined one may not tell. */
async function proportionalKilobytes(pid: number): Promise<number | undefined> {
  const found = /^Pss: +(\d+)/m.exec(await readFile(`/proc/${pid}/smaps_rollup`, "utf8").catch(() => ""));
  return found ? Number(found[1]) : undefined;
}
