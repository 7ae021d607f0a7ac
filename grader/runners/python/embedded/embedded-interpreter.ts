import { toBytes } from "../../../support/files.ts";
import type { Interpreter } from "../../host/thread/serve.ts";
import type { Report } from "../../host/thread/thread.ts";
import type { Workspace } from "../../protocol.ts";
import { encodeJobs, encodeWorkspace } from "../driver/encode-request.ts";
import { CORE_SOURCES, installProgram } from "../driver/sources.ts";
import host from "./host.py?raw";
import type { Pyodide } from "./machine/emscripten.ts";
import type { Machine } from "./machine/machine.ts";
import type { Snapshot } from "./machine/snapshot.ts";

/** What the first thread keeps for the later ones, so that they need neither compile nor boot. */
interface Kept {
  wasm: WebAssembly.Module;
  stdlib: Uint8Array;
  snapshot: Snapshot;
}

/** What differs between a thread in Node and one in the browser. */
export interface Environment {
  /** Loads Pyodide's JavaScript, and gives the machine that belongs in the same realm. */
  loadScript(): Promise<{ create: Pyodide["create"]; Machine: typeof Machine }>;
  loadBinaries(): Promise<Pick<Pyodide, "wasm" | "stdlib">>;
  cpuSeconds(): number;
  post(report: Report): void;
}

// The bridge to JavaScript cannot work here, and an ImportError says so better than a crash.
const PREAMBLE = 'import sys; sys.modules["_pyodide_core"] = None\n';

/** Starts Python for a workspace. */
export async function openInterpreter(
  workspace: Workspace,
  earlier: unknown,
  environment: Environment,
): Promise<Interpreter> {
  const kept = earlier as Kept | undefined;
  const [{ create, Machine }, { wasm, stdlib }] = await Promise.all([
    environment.loadScript(),
    kept ?? environment.loadBinaries(),
  ]);
  const program = (): Uint8Array =>
    toBytes(PREAMBLE + installProgram({ ...CORE_SOURCES, "python/embedded/host.py": host }));
  const machine = new Machine(
    {
      pyodide: { create, wasm, stdlib },
      origin: kept?.snapshot ?? { program: program() },
      workspace: encodeWorkspace(workspace),
      limits: workspace.limits,
    },
    { report: environment.post, cpuSeconds: environment.cpuSeconds },
  );
  await machine.start();
  const { snapshot } = machine;
  return {
    runtime: { name: "embedded-python", version: snapshot.version },
    keep: kept ? undefined : ({ wasm, stdlib, snapshot } satisfies Kept),
    run: (jobs) => environment.post({ ending: machine.run(encodeJobs(jobs), jobs[0]?.fresh !== undefined) }),
  };
}
