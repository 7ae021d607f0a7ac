// What a worker is using, as seen from outside.
import { readFileSync } from "node:fs";
import { execaSync } from "execa";
import type { Usage } from "../../host/watchdog.ts";

/** Linux counts in hundredths of a second, and enforces the memory limit itself. */
export function usageOf(pid: number): Usage {
  try {
    if (process.platform === "linux") {
      const [state, ...fields] = readFileSync(`/proc/${pid}/stat`, "latin1")
        .replace(/^.*\) /s, "")
        .split(" ");
      return {
        cpuSeconds: (Number(fields[10]) + Number(fields[11])) / 100,
        megabytes: 0,
        isAsleep: state === "S",
      };
    }
    const { stdout } = execaSync("/bin/ps", ["-o", "state=", "-o", "time=", "-o", "rss=", "-p", `${pid}`]);
    const [state = "", clock = "", kilobytes] = stdout.trim().split(/\s+/);
    const cpuSeconds = clock.split(":").reduce((sum, part) => 60 * sum + Number(part), 0);
    return { cpuSeconds, megabytes: Number(kilobytes) / 1024, isAsleep: /^[SI]/.test(state) };
  } catch {
    // With no way to tell, the wall clock is the only guard that is left.
    return { cpuSeconds: 0, megabytes: 0, isAsleep: true };
  }
}

/** Where there is no fork, a worker keeps its own time. This guard comes at ten times the limit, as in a page. */
export const elapsedUsage = (): Usage => ({ cpuSeconds: performance.now() / 5000, megabytes: 0 });
