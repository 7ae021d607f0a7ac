import { mkdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { UsageError } from "../../support/errors.ts";

const held = new Set<string>();

function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
  try {
    // A killed process stays listed until its parent collects it, which in a container may be never.
    return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return true;
  }
}

/** Makes a work folder this run's alone, and gives the function that removes it. A killed run's claim has lapsed. */
export function claimWorkFolder(folder: string): () => void {
  mkdirSync(folder, { recursive: true });
  const lock = join(realpathSync(folder), "lock");
  try {
    writeFileSync(lock, String(process.pid), { flag: "wx" });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
    const pid = Number(readFileSync(lock, "utf8"));
    if (pid === process.pid ? held.has(lock) : pid > 0 && isRunning(pid)) {
      throw new UsageError(
        `Another run (process ${pid}) is writing to this folder. If it is not, delete ${folder}.`,
      );
    }
    writeFileSync(lock, String(process.pid));
  }
  held.add(lock);
  return () => {
    held.delete(lock);
    rmSync(folder, { recursive: true, force: true });
  };
}
