import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { cleanEnvironment, type Python } from "./find-python.ts";

/** A Python that runs one of our programs, in a temporary folder that it makes itself. */
export interface PythonProcess {
  child: ChildProcessWithoutNullStreams;
  /** Resolves, with what it wrote to standard error, once it has ended and its folder is gone. */
  ended: Promise<string>;
}

/** Starts a program, which is too long for a command line. Send nothing more until it has answered. */
export function startPython(python: Python, program: string, args: string[] = []): PythonProcess {
  const source = Buffer.from(program);
  const folder = resolve(join(tmpdir(), `shipshape-${randomBytes(8).toString("hex")}`));
  // The current folder is taken off the path first: it may hold a student's random.py.
  const loader = `import sys; sys.path[:] = filter(None, sys.path); exec(sys.stdin.buffer.read(${source.length}))`;
  const child = spawn(python.executable, ["-s", "-S", "-B", "-c", loader, folder, ...args], {
    env: cleanEnvironment(),
    // Out of reach of Ctrl-C: it tidies up by itself when its input closes, however the grader ends.
    detached: true,
    windowsHide: true,
  });
  let errors = "";
  child.stderr.on("data", (chunk) => {
    errors = `${errors}${chunk}`.slice(-4000);
  });
  child.on("error", (error) => {
    errors += error.message;
  });
  // A broken pipe means that it has ended, which `ended` reports.
  child.stdin.on("error", () => {});
  child.stdin.write(source);
  const ended = new Promise((done) => child.on("close", done))
    .then(() => rm(folder, { recursive: true, force: true, maxRetries: 3 }))
    .then(
      () => errors,
      () => errors,
    );
  return { child, ended };
}
