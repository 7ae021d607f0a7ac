import type { Isolation, Runner, Session } from "../../protocol.ts";
import type { Python } from "./find-python.ts";
import { startForkServer } from "./fork-server.ts";
import { nativeSession } from "./native-session.ts";
import { spawningBackend } from "./spawned-process.ts";

/** Starts a runner on an installed Python, and says what isolation its sessions will have. */
export async function openNativeRunner(
  python: Python,
  isolation: "auto" | "none",
): Promise<Runner & { isolation: Isolation }> {
  const backend = python.canFork ? await startForkServer(python, isolation) : spawningBackend(python);
  let current: Session | undefined;
  return {
    isolation: backend.isolation,
    async open(workspace) {
      const session = nativeSession(backend, { name: "python", version: python.version }, workspace);
      current = session;
      // There is one process, so a stale session would run its jobs on another student's code.
      return {
        ...session,
        async run(jobs) {
          if (current !== session) throw new Error("This session is over: a runner has one at a time.");
          return session.run(jobs);
        },
        async close() {
          if (current !== session) return;
          current = undefined;
          await session.close();
        },
      };
    },
    close: () => backend.close(),
  };
}
