import { type Command, CommanderError } from "commander";
import { Interruption } from "../runners/host/backend.ts";
import { UsageError } from "../support/errors.ts";
import { printable } from "../support/wording.ts";

/** The exit status for a fault in the command, the cases or the grader. 1 is kept for a submission's faults. */
const FAULT = 2;

/** Runs a command line whose program has `exitOverride()`, and turns any error into a message and status 2. */
export async function runProgram(program: Command): Promise<void> {
  // A reader such as `head` may stop early; that changes no verdict.
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") throw error;
  });
  process.on("uncaughtException", (error) => {
    reportError(error);
    process.exit(FAULT);
  });
  try {
    await program.parseAsync();
  } catch (error) {
    if (!(error instanceof CommanderError)) reportError(error);
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : FAULT;
  }
}

/** Writes an error to standard error: a usage or system error as its message, any other with its stack. */
export function reportError(error: unknown): void {
  const isExpected =
    error instanceof UsageError ||
    error instanceof Interruption ||
    (error instanceof Error && "syscall" in error);
  const text = isExpected
    ? error.message
    : `The grader itself failed. This is no fault of the submission.\n${error instanceof Error ? error.stack : error}`;
  process.stderr.write(`shipshape: ${printable(text)}\n`);
}

/** Aborts, with the signal's name, when the process is told to stop. A second Ctrl-C ends it at once. */
export function stopRequest(): AbortSignal {
  const controller = new AbortController();
  let first: number | undefined;
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    process.on(signal, () => {
      first ??= performance.now();
      // One that follows at once is the first again, passed on by `npm exec`.
      if (signal === "SIGINT" && performance.now() - first > 1000) process.exit(130);
      controller.abort(signal);
    });
  }
  return controller.signal;
}
