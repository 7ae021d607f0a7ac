import { spawn } from "node:child_process";
import { dirname } from "node:path";
import type { ChildReply, ChildRequest } from "./messages.ts";

const KEPT_ERROR_CHARACTERS = 4000;

/** A contained child that answers one request at a time. */
export interface Child {
  ask(request: ChildRequest): Promise<ChildReply>;
  isAlive(): boolean;
  kill(): Promise<unknown>;
}

/** Starts a child with none of this process's environment. It ends when its channel does. */
export function startChild([file = "", ...args]: string[]): Child {
  // Not execa, which takes a turn of the event loop for each message.
  const child = spawn(file, args, {
    // The last two make glibc give back what was needed only to start, which is a tenth of a child's memory.
    env: { TZ: "UTC", LC_ALL: "C", MALLOC_MMAP_THRESHOLD_: "65536", MALLOC_ARENA_MAX: "1" },
    cwd: dirname(process.execPath),
    stdio: ["ignore", "ignore", "pipe", "ipc"],
    serialization: "advanced",
    // Ctrl-C goes to the grader alone, so that it is never taken for a crash of the submission.
    detached: process.platform !== "win32",
    windowsHide: true,
  });
  let stderr = "";
  let death: ChildReply["death"];
  let settle: (reply: ChildReply) => void = () => {};
  let turn: Promise<ChildReply> = Promise.resolve({});

  child.on("message", (reply: ChildReply) => settle(reply));
  child.stderr?.on("data", (chunk) => {
    stderr = `${stderr}${chunk}`.slice(-KEPT_ERROR_CHARACTERS);
  });
  const ended = new Promise<string>((resolve) => {
    child.on("error", ({ message }) => resolve(message));
    child.on("close", (status, signal) => resolve(signal ?? `exit status ${status}`));
  }).then((how) => {
    death = { how, stderr };
    settle({ death });
  });

  const exchange: Child["ask"] = (request) =>
    new Promise((resolve) => {
      settle = resolve;
      if (death) resolve({ death });
      // It fails only if the child is gone, and `ended` tells of that.
      else child.send(request, () => {});
    });

  return {
    ask: (request) => (turn = turn.then(() => exchange(request))),
    isAlive: () => !death,
    kill: () => Promise.all([child.kill("SIGKILL"), ended]),
  };
}
