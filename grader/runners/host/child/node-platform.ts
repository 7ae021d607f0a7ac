import { setTimeout } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import type { Ending } from "../read-answers.ts";
import type { Platform } from "../thread/thread.ts";
import type { ChildSettings } from "./messages.ts";

const MEGABYTE = 1024 * 1024;
/** Enough for Python's deepest recursion in WebAssembly, which runs on this stack. */
const STACK_MEGABYTES = 8;
const TERMINATION_SECONDS = 0.3;

function endingOf(error: NodeJS.ErrnoException): Ending {
  if (error?.code === "ERR_WORKER_OUT_OF_MEMORY") return { reason: "memory" };
  return { reason: "crash", detail: String(error?.message).slice(0, 200) };
}

function residentMegabytes(): number {
  try {
    return process.memoryUsage.rss() / MEGABYTE;
  } catch {
    // Linux reports the present figure only through /proc, which a sandbox may hide. The peak is always there.
    return process.resourceUsage().maxRSS / 1024;
  }
}

function cpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

/** V8 cannot end a thread inside one of its own loops, such as filling a huge array. */
async function terminate(worker: Worker, stuck: () => void): Promise<void> {
  const deadline = cpuSeconds() + TERMINATION_SECONDS;
  const ended = worker.terminate().then(() => true);
  while (!(await Promise.race([ended, setTimeout(10, false)]))) if (cpuSeconds() > deadline) return stuck();
}

/** Worker threads of this process, measured by the CPU time and memory of the whole. */
export function nodePlatform({ program, data, flags, margin }: ChildSettings, stuck: () => void): Platform {
  return {
    start(listener) {
      const worker = new Worker(program, {
        workerData: data,
        execArgv: flags,
        env: {},
        stdout: true,
        stderr: true,
        resourceLimits: { stackSizeMb: STACK_MEGABYTES },
      });
      worker.on("message", listener.message);
      worker.on("error", (error) => listener.died(endingOf(error)));
      worker.on("exit", () => listener.died({ reason: "crash" }));
      return {
        post: (request) => worker.postMessage(request),
        terminate: () => terminate(worker, stuck),
      };
    },
    usage: () => ({ cpuSeconds: cpuSeconds(), megabytes: residentMegabytes() }),
    margin,
    canShareMemory: true,
  };
}
