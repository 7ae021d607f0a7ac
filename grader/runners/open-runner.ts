import type { Language } from "../model/value.ts";
import { UsageError } from "../support/errors.ts";
import type { ChildOptions } from "./host/child/child-backend.ts";
import type { Isolation, Runner } from "./protocol.ts";
import { EMBEDDED_MINOR } from "./python/embedded/pyodide-names.ts";
import { installedPython, namedPython, type Python } from "./python/native/find-python.ts";
import { openNativeRunner } from "./python/native/native-runner.ts";
import { withNewerPython } from "./python/newer-python.ts";

/** How to run submissions. */
export interface RunnerOptions {
  /** A Python program, or "embedded". By default an installed Python, or else the embedded one. */
  python?: string;
  /** "auto", the default, contains student code as strongly as this machine can. */
  isolation?: "auto" | "none";
  /** Refuse to run student code that is not contained, unless `isolation` is "none". */
  requireIsolation?: boolean;
}

/** A runner for submissions in any language. It starts no process for a language before it is needed. */
export async function openRunner(options: RunnerOptions = {}): Promise<Runner> {
  const { python } = options;
  const named = python === undefined || python === "embedded" ? undefined : await namedPython(python);
  const started = new Map<Language, Promise<Runner>>();
  let isClosed = false;
  return {
    async open(workspace) {
      if (isClosed) throw new Error("The runner was closed.");
      const { language } = workspace;
      const runner =
        started.get(language) ?? (language === "python" ? forPython : forJavaScript)(options, named);
      started.set(language, runner);
      return (await runner).open(workspace);
    },
    async close() {
      isClosed = true;
      const runners = await Promise.allSettled(started.values());
      await Promise.all(runners.map((runner) => runner.status === "fulfilled" && runner.value.close()));
    },
  };
}

async function forPython(options: RunnerOptions, named: Python | undefined): Promise<Runner> {
  const python = options.python === "embedded" ? undefined : (named ?? (await installedPython()));
  const native = python && (await nativeIfFit(python, options));
  const openEmbedded = async (): Promise<Runner> => {
    const { openEmbeddedRunner } = await import("./python/embedded/embedded-runner.ts");
    return openEmbeddedRunner(await childOptions(options, named));
  };
  if (python && native) {
    const runner = python.minor < EMBEDDED_MINOR ? withNewerPython(native, openEmbedded) : native;
    return native.isolation.level === "none" ? withEditsOn(await openEmbedded(), runner) : runner;
  }
  if (named) {
    throw new UsageError(
      `Student code cannot be contained on ${options.python}: that takes Linux with Landlock and seccomp. ` +
        "Leave out --python to use the embedded Python, or accept the risk with --isolation none.",
    );
  }
  return openEmbedded();
}

function withEditsOn(contained: Runner, uncontained: Runner): Runner {
  return {
    open: (workspace) => (workspace.isEdited ? contained : uncontained).open(workspace),
    async close() {
      await Promise.all([contained.close(), uncontained.close()]);
    },
  };
}

async function nativeIfFit(
  python: Python,
  options: RunnerOptions,
): Promise<(Runner & { isolation: Isolation }) | undefined> {
  const { isolation = "auto", requireIsolation } = options;
  const runner = await openNativeRunner(python, isolation);
  if (!requireIsolation || isolation === "none" || runner.isolation.level !== "none") return runner;
  await runner.close();
  return undefined;
}

async function forJavaScript(options: RunnerOptions, named: Python | undefined): Promise<Runner> {
  const { openNodeRunner } = await import("./javascript/node-runner.ts");
  return openNodeRunner(await childOptions(options, named));
}

async function childOptions({ isolation }: RunnerOptions, named: Python | undefined): Promise<ChildOptions> {
  if (isolation === "none") return {};
  const { kernelLauncher } = await import("./python/native/kernel-launcher.ts");
  return { launcher: kernelLauncher(async () => named ?? installedPython()) };
}
