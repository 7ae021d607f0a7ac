import type { Packages } from "../model/packages.ts";
import { UncontainedEditError, UsageError } from "../support/errors.ts";
import { listed } from "../support/wording.ts";
import type { ChildOptions } from "./host/child/child-backend.ts";
import type { Isolation, Runner, Workspace } from "./protocol.ts";
import type { Installation } from "./python/native/find-packages.ts";
import { namedPython, type Python } from "./python/native/find-python.ts";

/** How to run submissions. */
export interface RunnerOptions {
  /** An installed Python's program. The default is "embedded", unless the assignment has compiled packages. */
  python?: string;
  /** "auto", the default, contains student code as strongly as this machine can, and refuses where it cannot. */
  isolation?: "auto" | "none";
  /** Lets code run that is not wholly contained, such as a student's own. Our edits of it still do not. */
  mayRunWith?: (isolation: Isolation) => boolean;
}

/** A runner for submissions in any language. It starts no process for a runtime before it is needed. */
export async function openRunner(options: RunnerOptions = {}): Promise<Runner> {
  const { python = "embedded" } = options;
  const named = python === "embedded" ? undefined : await namedPython(python);
  const started = new Map<string, Promise<Runner>>();
  let isClosed = false;

  function once<Kind extends Runner>(name: string, start: () => Promise<Kind>): Promise<Kind> {
    if (isClosed) throw new Error("The runner was closed.");
    if (!started.has(name)) started.set(name, start());
    return started.get(name) as Promise<Kind>;
  }
  const embedded = (): Promise<Runner> => once("embedded", () => startEmbedded(options, named));

  async function runnerFor({ language, isEdited, common }: Workspace): Promise<Runner> {
    if (language !== "python") return once("node", () => startNode(options, named));
    const packages = common?.packages;
    const compiled = packages?.installed ?? [];
    if (!named && compiled.length === 0) return embedded();
    const installed = await once(`installed ${packages?.digest}`, () =>
      startInstalled(options, named, packages),
    );
    if (!isEdited || installed.isolation.level !== "none") return installed;
    if (compiled.length === 0) return embedded();
    throw new UncontainedEditError(
      `Edited code runs only where it is contained, and with ${listed(compiled)} that takes Linux with Landlock.`,
    );
  }

  return {
    open: async (workspace) => (await runnerFor(workspace)).open(workspace),
    warmUp() {
      // `open` tells of any fault.
      if (!named)
        embedded().then(
          (runner) => runner.warmUp?.(),
          () => {},
        );
    },
    async close() {
      isClosed = true;
      const runners = await Promise.allSettled(started.values());
      await Promise.all(runners.map((runner) => runner.status === "fulfilled" && runner.value.close()));
    },
  };
}

/** The installed Python that has the packages of which an assignment has no copies. */
export async function installationFor(
  { installed }: Packages,
  options: RunnerOptions,
): Promise<Installation> {
  if (options.python === "embedded") {
    throw new UsageError(
      `The embedded Python has no ${listed(installed)}. Leave out --python, or run "shipshape cases vendor".`,
    );
  }
  const { findPackages } = await import("./python/native/find-packages.ts");
  const found = await findPackages(installed, options.python ? await namedPython(options.python) : undefined);
  const pure = found.packages.filter(({ isCompiled }) => !isCompiled).map(({ name }) => name);
  // Or else the grade would depend on who has which version.
  if (pure.length === 0) return found;
  throw new UsageError(
    `The assignment has no copy of ${listed(pure)}. In its folder, run: shipshape cases vendor`,
  );
}

async function startInstalled(
  options: RunnerOptions,
  named: Python | undefined,
  packages: Packages | undefined,
): Promise<Runner & { isolation: Isolation }> {
  const { isolation = "auto", mayRunWith } = options;
  const found = packages?.installed.length ? await installationFor(packages, options) : undefined;
  const python = (found?.python ?? named) as Python;
  const [{ openNativeRunner }, { mountedPackages }] = await Promise.all([
    import("./python/native/native-runner.ts"),
    import("./python/native/mounted-packages.ts"),
  ]);
  const runner = await openNativeRunner(python, isolation, mountedPackages(packages, found?.packages));
  if (runner.isolation.level !== "none" || isolation === "none" || mayRunWith?.(runner.isolation))
    return runner;
  await runner.close();
  const instead = found ? "Use such a machine" : "Leave out --python to use the embedded Python";
  throw new UsageError(
    `Student code cannot be contained on ${python.command}: that takes Linux with Landlock and seccomp. ` +
      `${instead}, or accept the risk with --isolation none.`,
  );
}

let ahead: Runner | undefined;

/** Starts the embedded Python for the next runner with the usual options. What it gives ends it, if none has come. */
export async function startPythonAhead(): Promise<() => Promise<void>> {
  ahead = await startEmbedded({}, undefined);
  await ahead.warmUp?.();
  return async () => ahead?.close();
}

async function startEmbedded(options: RunnerOptions, named: Python | undefined): Promise<Runner> {
  const ready = ahead;
  if (ready && !named && options.isolation !== "none") {
    ahead = undefined;
    return ready;
  }
  const { openEmbeddedRunner } = await import("./python/embedded/embedded-runner.ts");
  return openEmbeddedRunner(await childOptions(options, named));
}

async function startNode(options: RunnerOptions, named: Python | undefined): Promise<Runner> {
  const { openNodeRunner } = await import("./javascript/node-runner.ts");
  return openNodeRunner(await childOptions(options, named));
}

/** An installed Python runs none of the code here. It only puts the kernel's sandbox around Node's own. */
async function childOptions({ isolation }: RunnerOptions, named: Python | undefined): Promise<ChildOptions> {
  if (isolation === "none") return {};
  const { kernelLaunchers } = await import("./python/native/kernel-launcher.ts");
  return { launchers: kernelLaunchers(named) };
}
