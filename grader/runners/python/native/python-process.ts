import { randomBytes } from "node:crypto";
import { rm } from "node:fs/promises";
import { constants, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { execa } from "execa";
import { UsageError } from "../../../support/errors.ts";
import { Interruption, killedFromOutside } from "../../host/backend.ts";
import type { Isolation } from "../../protocol.ts";
import { isolationOf, SANDBOX_SOURCES } from "../../sandbox/sources.ts";
import { CORE_SOURCES, installProgram } from "../driver/sources.ts";
import { cleanEnvironment, type Python } from "./find-python.ts";
import confinement from "./host/confinement.py?raw";
import folderSource from "./host/folder.py?raw";
import server from "./host/server.py?raw";
import standalone from "./host/standalone.py?raw";
import worker from "./host/worker.py?raw";
import type { MountedPackages } from "./mounted-packages.ts";

const HOST = "python/native/host";
const SHARED = { ...CORE_SOURCES, [`${HOST}/folder.py`]: folderSource, [`${HOST}/worker.py`]: worker };
const FORKING = { ...SANDBOX_SOURCES, [`${HOST}/confinement.py`]: confinement, [`${HOST}/main.py`]: server };

/** The process id of a worker that waits for jobs, or else how it ended. */
export interface Status {
  pid?: number;
  exitCode?: number;
  signal?: string;
}

/** A Python that gives workers, in a temporary folder of its own. Without fork it gives only one. */
export interface PythonProcess {
  folder: string;
  isolation: Isolation;
  isAlive(): boolean;
  /** For a worker that takes the mailbox, or for its next jobs. */
  ask(command: "new" | "run"): Promise<Status>;
  /** Resolves once it has ended and its folder is gone. */
  close(): Promise<unknown>;
}

/** Starts a Python, and waits until it has imported the packages. */
export async function startPython(
  python: Python,
  isolation: "auto" | "none",
  packages: MountedPackages,
): Promise<PythonProcess> {
  const sources = { ...SHARED, ...(python.canFork ? FORKING : { [`${HOST}/main.py`]: standalone }) };
  const program = Buffer.from(
    `${installProgram(sources)}modules["${HOST}/main.py"].main(${JSON.stringify(packages)})`,
  );
  const folder = resolve(join(tmpdir(), `shipshape-${randomBytes(8).toString("hex")}`));
  // The current folder is taken off the path first: it may hold a student's random.py.
  const loader = `import sys; sys.path[:] = filter(None, sys.path); exec(sys.stdin.buffer.read(${program.length}))`;
  const child = execa(python.executable, ["-s", "-S", "-B", "-c", loader, folder, isolation], {
    env: cleanEnvironment(),
    extendEnv: false,
    // Out of reach of Ctrl-C: it tidies up by itself, however the grader ends.
    detached: true,
    buffer: { stdout: false },
    reject: false,
  });
  const ended = child.finally(() =>
    rm(folder, { recursive: true, force: true, maxRetries: 3 }).catch(() => {}),
  );
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  child.stdin.write(program);
  const hello = await lines.next();
  if (hello.done) {
    const { signal, stderr, shortMessage } = await ended;
    const cause = stderr.trim().split("\n").at(-1) || shortMessage;
    const fault = `${python.executable} could not start work in the temporary folder ${tmpdir()}: ${cause}`;
    throw killedFromOutside(signal) ?? new UsageError(fault);
  }
  return {
    folder,
    isolation: isolationOf(JSON.parse(hello.value).mechanisms ?? []),
    isAlive: () => child.exitCode === null && child.signalCode === null,
    async ask(command) {
      child.stdin.write(`${command}\n`);
      const { done, value } = await lines.next();
      if (done) {
        const { exitCode, signal, stderr } = await ended;
        if (!python.canFork) return { exitCode, signal };
        throw new Interruption(`The grader's Python ended (${signal ?? `status ${exitCode}`}).\n${stderr}`);
      }
      const { pid, status } = JSON.parse(value);
      if (!(status < 0)) return { pid, exitCode: status };
      const [signal = `signal ${-status}`] =
        Object.entries(constants.signals).find(([, it]) => it === -status) ?? [];
      return { signal };
    },
    close() {
      child.kill();
      return ended;
    },
  };
}
