import { Interruption } from "../../host/backend.ts";
import { CORE_SOURCES, installProgram } from "../driver/sources.ts";
import type { Python } from "./find-python.ts";
import messages from "./host/messages.py?raw";
import mounting from "./host/packages.py?raw";
import standalone from "./host/standalone.py?raw";
import { type MountedPackages, mainCall } from "./mounted-packages.ts";
import {
  type ProcessReply,
  type ProcessRequest,
  type ProcessSource,
  requestBytes,
} from "./process-source.ts";
import { type PythonProcess, startPython } from "./python-process.ts";

const SOURCES = {
  ...CORE_SOURCES,
  "python/native/host/messages.py": messages,
  "python/native/host/packages.py": mounting,
  "python/native/host/standalone.py": standalone,
};
const OVERRUNS: Record<number, ProcessReply["overrun"]> = { 71: "cpu", 72: "wall-clock" };
const DRIVER_FAILED = 70;
const MOST_TRANSCRIPT_BYTES = 2 ** 28;

/** For a Python without fork: a new process for each submission, with no isolation. */
export function spawningSource(python: Python, packages: MountedPackages): ProcessSource {
  let running: PythonProcess | undefined;
  async function release(): Promise<void> {
    const old = running;
    running = undefined;
    old?.child.kill("SIGKILL");
    await old?.ended;
  }
  return {
    isolation: { level: "none", mechanisms: [] },
    isAlive: () => true,
    async exchange(request) {
      if (request.workspace || !running) {
        await release();
        running = startPython(python, installProgram(SOURCES) + mainCall("standalone", packages));
        const { ended } = running;
        if (!(await listen(running)).isAlive)
          throw new Interruption(`The grader's Python did not start.\n${await ended}`);
      }
      const asked = running;
      asked?.child.stdin.write(requestBytes(request));
      const reply = asked && (await listen(asked, patienceFor(request)));
      if (!reply || running !== asked) throw new Error("The runner was closed.");
      return reply;
    },
    release,
    close: release,
  };
}

/** Milliseconds of silence after which the process is taken to be stuck where its own timer cannot run. */
function patienceFor({ longestSeconds, limits }: ProcessRequest): number {
  return 1000 * (5 + 10 * longestSeconds + (limits.wallSeconds * longestSeconds) / limits.cpuSeconds);
}

/** Gathers output until a zero byte says that the request is done, or the process ends. */
function listen({ child, ended }: PythonProcess, patience?: number): Promise<ProcessReply> {
  return new Promise((resolve) => {
    let transcript = "";
    let isStuck = false;
    const giveUp = (): void => {
      isStuck = true;
      child.kill("SIGKILL");
    };
    const timer = patience === undefined ? undefined : setTimeout(giveUp, patience);
    const finish = (reply: Omit<ProcessReply, "transcript">): void => {
      clearTimeout(timer);
      child.stdout.off("data", gather);
      resolve({ transcript, ...reply });
      transcript = "";
    };
    function gather(chunk: Buffer): void {
      timer?.refresh();
      const end = chunk.indexOf(0);
      transcript += chunk.toString("latin1", 0, end < 0 ? chunk.length : end);
      if (transcript.length > MOST_TRANSCRIPT_BYTES) giveUp();
      else if (end >= 0) finish({ isAlive: true });
    }
    child.stdout.on("data", gather);
    void ended.then(() => {
      const status = child.exitCode ?? DRIVER_FAILED;
      const overrun = isStuck ? "cpu" : OVERRUNS[status];
      const exitCode = status === DRIVER_FAILED ? undefined : status;
      finish({ isAlive: false, overrun, exitCode, signal: child.signalCode ?? undefined });
    });
  });
}
