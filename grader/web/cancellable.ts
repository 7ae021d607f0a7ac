import type { Runner } from "../runners/protocol.ts";

/** The runner, but all that it is asked rejects as soon as `signal` aborts, also in the middle of an endless loop. */
export function cancellable(runner: Runner, signal: AbortSignal): Runner {
  const cancelled = new Promise<never>((_, reject) => {
    signal.addEventListener("abort", () => reject(signal.reason));
  });
  // A check that has ended is cancelled too, with nobody waiting.
  cancelled.catch(() => {});
  return {
    ...runner,
    async open(workspace) {
      signal.throwIfAborted();
      const session = await runner.open(workspace);
      return {
        ...session,
        async run(jobs) {
          signal.throwIfAborted();
          return Promise.race([session.run(jobs), cancelled]);
        },
      };
    },
  };
}
