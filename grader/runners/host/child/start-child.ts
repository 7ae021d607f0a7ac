import { dirname } from "node:path";
import { execa } from "execa";
import { type ChildReply, type ChildRequest, type Message, readMessages, writeMessage } from "./messages.ts";

const KEPT_ERROR_CHARACTERS = 4000;

/** How a child ended, and the last that it wrote to standard error. */
export interface Death {
  how: string;
  stderr: string;
}

type Heard = Message<ChildReply> | { death: Death };

/** A contained child that answers one request at a time. */
export interface Child {
  ask(request: ChildRequest, body?: Uint8Array): Promise<Heard>;
  isAlive(): boolean;
  kill(): Promise<void>;
}

/** Starts a child with none of this process's environment. It ends when its standard input does. */
export function startChild([file = "", ...args]: string[]): Child {
  const subprocess = execa(file, args, {
    env: { TZ: "UTC", LC_ALL: "C" },
    extendEnv: false,
    cwd: dirname(process.execPath),
    buffer: false,
    reject: false,
    // Ctrl-C goes to the grader alone, so that it is never taken for a crash of the submission.
    detached: process.platform !== "win32",
  });
  let stderr = "";
  let death: Death | undefined;
  let settle: ((heard: Heard) => void) | undefined;

  subprocess.stderr.on("data", (chunk) => {
    stderr = `${stderr}${chunk}`.slice(-KEPT_ERROR_CHARACTERS);
  });
  readMessages<ChildReply>(subprocess.stdout, (message) => settle?.(message));
  const ended = subprocess.then(({ signal, exitCode, code }) => {
    death = { how: signal ?? code ?? `exit status ${exitCode}`, stderr };
    settle?.({ death });
  });

  const exchange: Child["ask"] = (request, body) =>
    new Promise((resolve) => {
      if (death) return resolve({ death });
      settle = resolve;
      writeMessage(subprocess.stdin, request, body);
    });
  let turn: Promise<unknown> = Promise.resolve();

  return {
    ask(request, body) {
      const reply = turn.then(() => exchange(request, body));
      turn = reply;
      return reply;
    },
    isAlive: () => !death,
    async kill() {
      subprocess.kill("SIGKILL");
      await ended;
    },
  };
}
