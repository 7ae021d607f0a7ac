import type { Isolation, Runner } from "../protocol.ts";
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
  return {
    isolation: backend.isolation,
    open: async (workspace) => nativeSession(backend, { name: "python", version: python.version }, workspace),
    close: () => backend.close(),
  };
}
