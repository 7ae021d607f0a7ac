import zones from "moment-timezone/data/packed/latest.json?raw";
import type { Packages } from "../../../model/packages.ts";
import { bytesOf, toBytes } from "../../../support/files.ts";
import type { Interpreter, Progress } from "../../host/thread/serve.ts";
import type { Kept } from "../../host/thread/thread.ts";
import type { Workspace } from "../../protocol.ts";
import { encodeCommon, encodeWorkspace } from "../driver/encode-request.ts";
import { CORE_SOURCES, installProgram } from "../driver/sources.ts";
import host from "./host.py?raw";
import { LAPTOP_SOURCES } from "./laptop/sources.ts";
import type { Pyodide } from "./machine/emscripten.ts";
import type { EncodedWorkspace, Machine } from "./machine/machine.ts";

type Binaries = Pick<Pyodide, "wasm" | "stdlib">;

/** What differs between a thread in Node and one in the browser. */
export interface Environment {
  /** Loads Pyodide's JavaScript, and gives the machine that belongs in the same realm. */
  loadScript(): Promise<{ create: Pyodide["create"]; Machine: typeof Machine }>;
  loadBinaries(): Promise<Binaries>;
  cpuSeconds(): number;
}

// The bridge to JavaScript cannot work here, and an ImportError says so better than a crash.
const PREAMBLE = 'import sys; sys.modules["_pyodide_core"] = None\n';

const encoded = (workspace: Workspace): EncodedWorkspace => ({
  bytes: encodeWorkspace(workspace),
  limits: workspace.limits,
});

/** Starts Python for a workspace. With what an earlier thread kept, it need neither compile nor boot. */
export async function openInterpreter(
  workspace: Workspace,
  { snapshot, digest: keptDigest, binaries: known, packages: keptPackages }: Kept,
  progress: Progress,
  { loadScript, loadBinaries, cpuSeconds }: Environment,
): Promise<Interpreter> {
  const [{ create, Machine }, binaries] = await Promise.all([
    loadScript(),
    (known as Binaries | undefined) ?? loadBinaries(),
  ]);
  const program = (): Uint8Array =>
    toBytes(
      PREAMBLE + installProgram({ ...LAPTOP_SOURCES, ...CORE_SOURCES, "python/embedded/host.py": host }),
    );
  const machine = new Machine(encoded(workspace), { ...progress, cpuSeconds });
  const fits = (digest: string | undefined, { common }: Workspace): boolean =>
    digest === undefined || digest === common?.digest;
  const usable = fits(keptDigest, workspace) ? snapshot : undefined;
  let digest = usable && keptDigest;
  const pyodide = { create, ...binaries, zones: toBytes(zones) };
  await machine.start(pyodide, usable ? { snapshot: usable } : { program: program() });

  let packages: Packages | undefined;
  function mount(wanted: Packages | undefined): void {
    if (packages || !wanted) return;
    packages = wanted;
    machine.mount(Object.entries(wanted.files).map(([path, content]) => [path, bytesOf(content)]));
  }
  if (digest) mount(keptPackages);

  /** Gives the snapshot and the packages, if they are new. */
  function open(next: Workspace, isAgain: boolean): Kept {
    const [before, mounted] = [machine.snapshot, packages];
    mount(next.common?.packages);
    if (next.common && digest === undefined) machine.takeCommon(encodeCommon(next.common));
    digest = next.common?.digest;
    machine.open(encoded(next), isAgain);
    if (machine.snapshot !== before) return { snapshot: machine.snapshot, digest, packages };
    return packages === mounted ? {} : { packages };
  }

  const keep = {
    ...(!known && { binaries }),
    ...(!usable && { snapshot: machine.snapshot, digest }),
    ...open(workspace, false),
  };
  return {
    get runtime() {
      return {
        name: "embedded-python" as const,
        version: machine.version,
        ...(packages && { packages: packages.versions }),
      };
    },
    keep,
    run: (batch) => machine.run(batch),
    reopen: (next, isAgain) =>
      fits(digest, next) && (isAgain || machine.clean(next.limits)) ? open(next, isAgain) : undefined,
  };
}
