import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import lockfile from "proper-lockfile";
import { UsageError } from "../../support/errors.ts";

/** The folder that stands in an output folder while a program writes there. */
export const LOCK = ".lock";

/** A lock that its holder has not renewed for this many milliseconds is a killed run's. */
const STALE_AFTER = 6000;

/** How a wait for the lock ends early, and whom it tells. */
export interface Waiting {
  signal?: AbortSignal;
  /** Called once, if another program holds the folder. */
  onWait?: () => void;
}

/** A folder that is this program's alone. `lost` aborts if it was taken over meanwhile, as after a computer's sleep. */
export interface Lock {
  lost: AbortSignal;
  release(): Promise<void>;
}

/** Waits until no other program writes to a folder. */
export async function lockFolder(folder: string, { signal, onWait }: Waiting = {}): Promise<Lock> {
  const loss = new AbortController();
  const onCompromised = (): void =>
    loss.abort(new UsageError(`Another run has taken over ${folder}. Run the command again.`));
  const options = { lockfilePath: join(folder, LOCK), stale: STALE_AFTER, update: 1000, onCompromised };
  for (let tries = 0; ; tries++) {
    try {
      const release = await lockfile.lock(folder, options);
      return { lost: loss.signal, release: () => release().catch(() => {}) };
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ELOCKED") throw error;
    }
    if (tries === 0) onWait?.();
    await setTimeout(20, undefined, { signal });
  }
}
