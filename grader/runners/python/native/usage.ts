// What a worker is using, as seen from outside.
import { readFileSync } from "node:fs";
import { execaSync } from "execa";
import type { Usage } from "../../host/watchdog.ts";
import type { Mailbox } from "./mailbox.ts";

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

/** The same by a worker's own word, where there is no fork. */
export function reportedUsage(mailbox: Mailbox): Usage {
  const [, , beatTime, cpuSeconds, movedTime] = mailbox.header();
  // A loop inside C keeps it silent, but so does a busy machine. So silence counts only in part.
  const silence = beatTime && Math.max(0, Date.now() / 1000 - beatTime);
  // There, a short sleep cannot be told from a wait for a CPU.
  return { cpuSeconds: cpuSeconds + silence / 5, megabytes: 0, isAsleep: beatTime - movedTime > 1 };
}
