import { UsageError } from "../support/errors.ts";
import type { Language } from "../values/value.ts";
import { installedPython, namedPython, type Python } from "./native/find-python.ts";
import { openNativeRunner } from "./native/native-runner.ts";
import type { Runner } from "./protocol.ts";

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
  const { isolation = "auto" } = options;
  const python = options.python === "embedded" ? undefined : (named ?? (await installedPython()));
  if (!python) throw new UsageError("No Python 3.10 or newer was found.");
  const runner = await openNativeRunner(python, isolation);
  if (!options.requireIsolation || isolation === "none" || runner.isolation.level !== "none") return runner;
  await runner.close();
  throw new UsageError(
    `This machine cannot contain student code that runs on ${python.executable}: that takes Linux with Landlock and seccomp. ` +
      "Use --python embedded, or accept the risk with --isolation none.",
  );
}

async function forJavaScript(options: RunnerOptions, named: Python | undefined): Promise<Runner> {
  const { openNodeRunner } = await import("./node/node-runner.ts");
  return openNodeRunner(await childOptions(options, named));
}

async function childOptions({ isolation }: RunnerOptions, named: Python | undefined) {
  if (isolation === "none") return {};
  const { kernelLauncher } = await import("./sandbox/launcher.ts");
  return { launcher: kernelLauncher(async () => named ?? installedPython()) };
}
