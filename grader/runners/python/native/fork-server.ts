import { constants, tmpdir } from "node:os";
import { UsageError } from "../../../support/errors.ts";
import { Interruption, killedFromOutside } from "../../host/backend.ts";
import { isolationOf, SANDBOX_SOURCES } from "../../sandbox/sources.ts";
import { CORE_SOURCES, installProgram } from "../driver/sources.ts";
import type { Python } from "./find-python.ts";
import { readFrames } from "./frames.ts";
import child from "./host/child.py?raw";
import confinement from "./host/confinement.py?raw";
import mailbox from "./host/mailbox.py?raw";
import messages from "./host/messages.py?raw";
import packages from "./host/packages.py?raw";
import server from "./host/server.py?raw";
import usage from "./host/usage.py?raw";
import watchdog from "./host/watchdog.py?raw";
import worker from "./host/worker.py?raw";
import { type MountedPackages, mainCall } from "./mounted-packages.ts";
import {
  type ProcessReply,
  type ProcessRequest,
  type ProcessSource,
  requestBytes,
} from "./process-source.ts";
import { type PythonProcess, startPython } from "./python-process.ts";

const HOST = { messages, packages, mailbox, confinement, worker, usage, watchdog, child, server };
const HOST_SOURCES = Object.fromEntries(
  Object.entries(HOST).map(([name, text]) => [`python/native/host/${name}.py`, text]),
);

type Message = [status: string, transcript: string, dump: string];

/** Starts a warm Python that forks a confined child for each submission. */
export function startForkServer(
  python: Python,
  isolation: "auto" | "none",
  packages: MountedPackages,
): Promise<ProcessSource> {
  return start(python, isolation, packages).catch((error) => {
    if (!(error instanceof Interruption)) throw error;
    return start(python, isolation, packages);
  });
}

async function start(
  python: Python,
  isolation: "auto" | "none",
  packages: MountedPackages,
): Promise<ProcessSource> {
  const sources = { ...CORE_SOURCES, ...SANDBOX_SOURCES, ...HOST_SOURCES };
  const program = installProgram(sources) + mainCall("server", packages);
  const running = startPython(python, program, [isolation]);
  const next = messageReader(running);
  const [hello] = await next().catch((error: Error) => {
    const interruption = killedFromOutside(running.child.signalCode ?? undefined);
    if (interruption) throw interruption;
    const cause = error.message.trim().split("\n").at(-1);
    throw new UsageError(
      `${python.executable} could not start work in the temporary folder ${tmpdir()}: ${cause}`,
    );
  });
  let last: ProcessRequest | undefined;
  return {
    isolation: isolationOf(JSON.parse(hello).mechanisms),
    isAlive: () => running.child.exitCode === null && running.child.signalCode === null,
    async exchange(request): Promise<ProcessReply> {
      last = request;
      running.child.stdin.write(requestBytes(request));
      const [status, transcript, dump] = await next();
      const { signal, ...rest } = JSON.parse(status);
      return { ...rest, transcript, dump, ...(signal && { signal: signalName(signal) }) };
    },
    async release() {
      if (last)
        running.child.stdin.write(requestBytes({ ...last, workspace: undefined, jobs: new Uint8Array() }));
      last = undefined;
    },
    async close() {
      running.child.stdin.end();
      await running.ended;
    },
  };
}

function signalName(number: number): string {
  return Object.entries(constants.signals).find(([, value]) => value === number)?.[0] ?? `signal ${number}`;
}

/** A function that waits for the server's next message. */
function messageReader({ child, ended }: PythonProcess): () => Promise<Message> {
  let waiting: { resolve(message: Message): void; reject(error: Error): void } | undefined;
  let failure: Error | undefined;
  readFrames(child.stdout, 3, (parts) =>
    waiting?.resolve(parts.map((it) => it.toString("latin1")) as Message),
  );
  void ended.then((errors) => {
    const how = child.signalCode ?? `status ${child.exitCode}`;
    failure = new Interruption(`The grader's Python ended (${how}).\n${errors}`);
    waiting?.reject(failure);
  });
  return () =>
    new Promise((resolve, reject) => {
      waiting = { resolve, reject };
      if (failure) reject(failure);
    });
}
