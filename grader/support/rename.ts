import { accessSync, constants, renameSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout } from "node:timers/promises";
import { UsageError } from "./errors.ts";

/** How a rename fails while antivirus software, a sync program or Excel has one of its files open. */
const BLOCKED = ["EACCES", "EPERM", "EBUSY"];
const PATIENCE_MS = 30_000;

/** Puts `draft` in the place of `file`, and waits for any program that has either open. */
export async function renamePatiently(draft: string, file: string, signal?: AbortSignal): Promise<void> {
  for (let waited = 0; ; ) {
    try {
      return renameSync(draft, file);
    } catch (error) {
      if (!BLOCKED.includes((error as NodeJS.ErrnoException).code ?? "")) throw error;
      // No wait mends a folder that is read-only.
      accessSync(dirname(file), constants.W_OK);
      if (waited >= PATIENCE_MS)
        throw new UsageError(
          `Cannot replace ${file}. Close any program that has it open, and run the command again.`,
        );
    }
    const pause = Math.min(500, 10 + waited);
    await setTimeout(pause, undefined, { signal });
    waited += pause;
  }
}
