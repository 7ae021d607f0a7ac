import { setTimeout as sleep } from "node:timers/promises";
import type { Work } from "../library/grade-work.ts";
import { messageOf } from "../support/errors.ts";
import { sameFiles } from "../support/files.ts";
import { reportError } from "./run-program.ts";

// Polling also works where change events do not: editors that save by renaming, network drives, containers.
const POLL_MILLISECONDS = 300;
const CLEAR_SCREEN = "\x1b[2J\x1b[H";

/** Reports on the work, and again each time that it changes, until the process is interrupted. */
export async function watchWork(
  first: Work,
  prepare: () => Promise<Work>,
  report: (work: Work) => Promise<void>,
): Promise<never> {
  let shown: Work | Error | undefined;
  let current: Work | Error = first;
  for (;;) {
    if (!shown || !isSame(shown, current)) {
      if (process.stdout.isTTY) process.stdout.write(CLEAR_SCREEN);
      // A file may be gone or half written for a moment; the next save mends that.
      if (current instanceof Error) reportError(current);
      else await report(current);
      process.stderr.write("\nWatching for changes. Press Ctrl-C to stop.\n");
      shown = current;
    }
    await sleep(POLL_MILLISECONDS);
    current = await prepare().catch((error: unknown) =>
      error instanceof Error ? error : new Error(messageOf(error)),
    );
  }
}

function isSame(a: Work | Error, b: Work | Error): boolean {
  if (a instanceof Error || b instanceof Error)
    return a instanceof Error && b instanceof Error && a.message === b.message;
  const words = ({ assignment, submission }: Work): string =>
    JSON.stringify([assignment.fingerprint, submission.missing, submission.flags]);
  return words(a) === words(b) && sameFiles(a.submission.files, b.submission.files);
}
