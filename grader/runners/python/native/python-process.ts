import { randomBytes } from "node:crypto";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { execa, type ResultPromise } from "execa";
import { cleanEnvironment, type Python } from "./find-python.ts";

const OPTIONS = {
  extendEnv: false,
  // Out of reach of Ctrl-C: it tidies up by itself when its input closes, however the grader ends.
  detached: true,
  buffer: { stdout: false },
  reject: false,
} as const;

/** A Python that runs one of our programs, in a temporary folder that it makes itself. */
export interface PythonProcess {
  child: ResultPromise<typeof OPTIONS>;
  /** Resolves, with what it wrote to standard error, once it has ended and its folder is gone. */
  ended: Promise<string>;
}

/** Starts a program, which is too long for a command line. Send nothing more until it has answered. */
export function startPython(python: Python, program: string, args: string[] = []): PythonProcess {
  const source = Buffer.from(program);
  const folder = resolve(join(tmpdir(), `shipshape-${randomBytes(8).toString("hex")}`));
  // The current folder is taken off the path first: it may hold a student's random.py.
  const loader = `import sys; sys.path[:] = filter(None, sys.path); exec(sys.stdin.buffer.read(${source.length}))`;
  const flags = ["-s", "-S", "-B", "-c", loader, folder, ...args];
  const child = execa(python.executable, flags, { ...OPTIONS, env: cleanEnvironment() });
  child.stdin.write(source);
  const ended = child.then(async ({ stderr, originalMessage }) => {
    await rm(folder, { recursive: true, force: true, maxRetries: 3 }).catch(() => {});
    return stderr || (originalMessage ?? "");
  });
  return { child, ended };
}
