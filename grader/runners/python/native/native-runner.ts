import { tmpdir } from "node:os";
import { type Backend, Interruption, killedFromOutside } from "../../host/backend.ts";
import { type Ending, jobBytes } from "../../host/read-answers.ts";
import { MOST_BATCH_BYTES, runnerOver } from "../../host/session.ts";
import type { Frame, Isolation, Job, Runner, Workspace } from "../../protocol.ts";
import { encodeJobs, encodeWorkspace } from "../driver/encode-request.ts";
import type { Python } from "./find-python.ts";
import { startForkServer } from "./fork-server.ts";
import { type MountedPackages, mountedPackages } from "./mounted-packages.ts";
import type { ProcessReply, ProcessSource } from "./process-source.ts";
import { spawningSource } from "./spawned-process.ts";

const MOST_FRAMES = 20;
/** The exit status of a driver that found no room in its scratch folder. */
const NO_ROOM = 73;

/** Starts a runner on an installed Python, and says what isolation its sessions will have. */
export async function openNativeRunner(
  python: Python,
  isolation: "auto" | "none",
  packages: MountedPackages = mountedPackages(),
): Promise<Runner & { isolation: Isolation }> {
  const start = async (): Promise<ProcessSource> =>
    python.canFork ? startForkServer(python, isolation, packages) : spawningSource(python, packages);
  let source = await start();
  const versions = packages.modules.length > 0 && { packages: packages.versions };
  let loaded: { workspace: Workspace; encoded: Uint8Array; isSent: boolean } | undefined;

  // An edit can turn `open(path, "r")` into `open(path, "w")`. Every file and every job passes one of these checks.
  function refuseIfUncontained(): void {
    if (source.isolation.level === "none") throw new Error("Edited code must not run uncontained.");
  }
  function encode(jobs: readonly Job[]): Uint8Array {
    if (jobs.some(({ fresh }) => fresh?.edits)) refuseIfUncontained();
    return encodeJobs(jobs);
  }

  const backend: Backend = {
    // The process itself starts with the first batch.
    async load(workspace) {
      if (!source.isAlive()) source = await start();
      if (workspace.isEdited) refuseIfUncontained();
      loaded = { workspace, encoded: encodeWorkspace(workspace), isSent: false };
      return {
        runtime: { name: "python", version: python.version, ...versions },
        isolation: source.isolation,
      };
    },
    async exchange(batch) {
      if (!loaded) throw new Error("No workspace is loaded.");
      const { workspace, encoded, isSent } = loaded;
      const { limits } = workspace;
      loaded.isSent = true;
      // Rounded up, so that one submission after another asks for the same size and finds a child ready.
      const areaBytes =
        jobBytes(limits) + MOST_BATCH_BYTES * (1 + Math.ceil(encoded.length / MOST_BATCH_BYTES));
      const reply = await source.exchange({
        ...batch,
        workspace: isSent ? undefined : encoded,
        areaBytes,
        limits,
      });
      return { transcript: reply.transcript, isAlive: reply.isAlive, ending: endingOf(reply, workspace) };
    },
    release: () => source.release(),
    close: () => source.close(),
  };
  return { ...runnerOver(backend, encode), isolation: source.isolation };
}

/** Why a process broke off its answers. It throws if that was not the submission's doing. */
function endingOf(reply: ProcessReply, workspace: Workspace): Ending | undefined {
  if (reply.isAlive) return undefined;
  const frames = framesIn(reply.dump ?? "", workspace);
  const where = frames.length > 0 ? { frames } : {};
  if (reply.overrun) return { reason: reply.overrun, ...where };
  const interruption = killedFromOutside(reply.signal);
  if (interruption) throw interruption;
  if (reply.exitCode === NO_ROOM) throw new Interruption(`The temporary folder ${tmpdir()} is full.`);
  if (reply.signal === "SIGPROF") return { reason: "cpu", ...where };
  if (reply.signal) return { reason: "crash", detail: reply.signal, ...where };
  if (reply.exitCode !== undefined) return { reason: "exit", detail: `os._exit(${reply.exitCode})` };
  return undefined;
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
