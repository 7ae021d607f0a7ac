import { tmpdir } from "node:os";
import { type Backend, Interruption, killedFromOutside } from "../../host/backend.ts";
import type { Ending } from "../../host/read-answers.ts";
import { runnerOver } from "../../host/session.ts";
import { type Margin, startWatchdog } from "../../host/watchdog.ts";
import type { Frame, Isolation, Job, Runner, Workspace } from "../../protocol.ts";
import { encodeJobs } from "../driver/encode-request.ts";
import type { Python } from "./find-python.ts";
import { Mailbox } from "./mailbox.ts";
import { type MountedPackages, mountedPackages } from "./mounted-packages.ts";
import { type PythonProcess, type Status, startPython } from "./python-process.ts";
import { elapsedUsage, usageOf } from "./usage.ts";

const MOST_FRAMES = 20;
/** The exit statuses of `host/worker.py`. */
const [DRIVER_FAILED, OVER_CPU, NO_ROOM] = [70, 71, 73];
/** The time that a worker which is over a limit gets, to say which line it is on. */
const LAST_WORDS_MILLISECONDS = 100;

const MARGIN: Margin = {
  // CPU time varies with the load, so work that is only a little over its limit is not stopped.
  scale: 2,
  // So that a worker's own timer comes first.
  seconds: 0.1,
  // About what the interpreter holds before any student's code runs.
  megabytes: 32,
  // On macOS each look starts a program.
  pollMilliseconds: process.platform === "darwin" ? 100 : 20,
};

const noRoom = (): Interruption => new Interruption(`The temporary folder ${tmpdir()} is full.`);

function rethrow(error: NodeJS.ErrnoException): never {
  throw error.code === "ENOSPC" || error.code === "EDQUOT" ? noRoom() : error;
}

/** Starts a runner on an installed Python, and says what isolation its sessions will have. */
export async function openNativeRunner(
  python: Python,
  isolation: "auto" | "none",
  packages: MountedPackages = mountedPackages(),
): Promise<Runner & { isolation: Isolation }> {
  const start = (): Promise<PythonProcess> => startPython(python, isolation, packages);
  let source = await start().catch((error) =>
    error instanceof Interruption ? start() : Promise.reject(error),
  );
  let worker: { workspace: Workspace; mailbox: Mailbox; pid?: number; dismiss?(): void } | undefined;
  const versions = packages.modules.length > 0 && { packages: packages.versions };

  // An edit can turn `open(path, "r")` into `open(path, "w")`. Every file and every job passes one of these checks.
  function refuseIfUncontained(): void {
    if (source.isolation.level === "none") throw new Error("Edited code must not run uncontained.");
  }
  function encode(jobs: readonly Job[]): Uint8Array {
    if (jobs.some(({ fresh }) => fresh?.edits)) refuseIfUncontained();
    return encodeJobs(jobs);
  }

  function dropWorker(): void {
    worker?.dismiss?.();
    worker?.mailbox.close();
    worker = undefined;
  }

  const load: Backend["load"] = async (workspace) => {
    // A worker that is still at another session's jobs goes with its Python.
    const isSpent = !source.isAlive() || (worker && (!python.canFork || worker.dismiss));
    dropWorker();
    if (isSpent) source = await source.close().then(start);
    if (workspace.isEdited) refuseIfUncontained();
    const mailbox = new Mailbox(source.folder, workspace);
    worker = { workspace, mailbox };
    const { pid, signal } = await source.ask("new");
    if (!pid)
      throw killedFromOutside(signal) ?? new Error(`The sandbox could not be set up: ${mailbox.dump()}`);
    worker = { workspace, mailbox, pid };
    return { runtime: { name: "python", version: python.version, ...versions }, isolation: source.isolation };
  };

  const exchange: Backend["exchange"] = async (batch) => {
    if (!worker?.pid) throw new Error("No workspace is loaded.");
    const { workspace, mailbox, pid } = worker;
    const { limits } = workspace;
    const mostMegabytes = limits.memoryMegabytes + MARGIN.megabytes;
    const usage = python.canFork ? () => usageOf(pid) : elapsedUsage;
    const watched = { limits, margin: MARGIN, mostMegabytes, clock: () => mailbox.clock(), usage };
    let overrun: Ending | undefined;
    let killing: NodeJS.Timeout | undefined;
    mailbox.post(batch.jobs);
    const dismiss = startWatchdog(batch, watched, (ending) => {
      overrun = ending;
      if (python.canFork) signal(pid, "SIGXCPU");
      killing = setTimeout(signal, LAST_WORDS_MILLISECONDS, pid, "SIGKILL");
    });
    worker.dismiss = dismiss;
    const status = await source.ask("run").finally(() => [dismiss(), clearTimeout(killing)]);
    if (worker?.mailbox !== mailbox) throw new Error("The runner was closed.");
    worker.dismiss = undefined;
    const transcript = mailbox.takeTranscript();
    if (status.pid && !overrun) return { transcript, isAlive: true };
    const [ending, frames] = [overrun ?? endingOf(status), framesIn(mailbox.dump(), workspace)];
    return {
      transcript,
      isAlive: false,
      ending: ending && { ...ending, ...(frames.length > 0 && { frames }) },
    };
  };

  const backend: Backend = {
    load: (workspace, isAgain) => load(workspace, isAgain).catch(rethrow),
    exchange: (batch) => exchange(batch).catch(rethrow),
    async close() {
      dropWorker();
      await source.close();
    },
  };
  return { ...runnerOver(backend, encode), isolation: source.isolation };
}

function signal(pid: number, name: NodeJS.Signals): void {
  try {
    process.kill(pid, name);
  } catch {
    // It has just ended by itself.
  }
}

/** Why a worker broke off its answers. It throws if that was not the submission's doing. */
function endingOf({ signal, exitCode }: Status): Ending | undefined {
  const interruption = killedFromOutside(signal);
  if (interruption) throw interruption;
  // That is how Linux says that it has no room for a page of the mailbox.
  if (exitCode === NO_ROOM || (signal === "SIGBUS" && process.platform === "linux")) throw noRoom();
  if (signal === "SIGPROF" || exitCode === OVER_CPU) return { reason: "cpu" };
  if (signal) return { reason: "crash", detail: signal };
  return exitCode === DRIVER_FAILED ? undefined : { reason: "exit", detail: `os._exit(${exitCode})` };
}

/** The student's own frames in what `faulthandler` wrote, which lists the innermost first. */
function framesIn(dump: string, { files, provided }: Workspace): Frame[] {
  return [...dump.matchAll(/^ {2}File "(.*)", line ([1-9]\d{0,8}) in (.{1,200})$/gm)]
    .map(([, file = "", line, name = ""]) => ({
      file: unescaped(file),
      line: Number(line),
      function: unescaped(name),
    }))
    .filter(({ file }) => files.has(file) && !provided.includes(file))
    .slice(0, MOST_FRAMES)
    .reverse();
}

function unescaped(text: string): string {
  return text.replaceAll(/\\(x[\da-f]{2}|u[\da-f]{4})/g, (_, code: string) =>
    String.fromCharCode(Number.parseInt(code.slice(1), 16)),
  );
}
