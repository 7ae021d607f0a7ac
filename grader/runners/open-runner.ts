import { UsageError } from "../support/errors.ts";
import type { ChildOptions } from "./host/child/child-backend.ts";
import type { Isolation, Runner, Runtime, Workspace } from "./protocol.ts";
import { installedPython, namedPython, type Python } from "./python/native/find-python.ts";

/** How to run submissions. */
export interface RunnerOptions {
  /** An installed Python's program, or "embedded", which is the default. */
  python?: string;
  /** "auto", the default, contains student code as strongly as this machine can, and refuses where it cannot. */
  isolation?: "auto" | "none";
  /** Whoever runs the code wrote it, so it may run where it cannot be contained. Our edits of it still may not. */
  isOwnCode?: boolean;
}

/** A runner for submissions in any language. It starts no process for a runtime before it is needed. */
export async function openRunner(options: RunnerOptions = {}): Promise<Runner> {
  const { python = "embedded" } = options;
  const named = python === "embedded" ? undefined : await namedPython(python);
  const started = new Map<Runtime["name"], Promise<Runner>>();
  let isClosed = false;

  function once<Kind extends Runner>(name: Runtime["name"], start: () => Promise<Kind>): Promise<Kind> {
    if (isClosed) throw new Error("The runner was closed.");
    if (!started.has(name)) started.set(name, start());
    return started.get(name) as Promise<Kind>;
  }

  async function runnerFor({
    language,
    isEdited,
  }: Pick<Workspace, "language" | "isEdited">): Promise<Runner> {
    if (language !== "python") return once("node", () => startNode(options, named));
    const installed = named && (await once("python", () => startInstalled(options, named)));
    if (installed && !(isEdited && installed.isolation.level === "none")) return installed;
    return once("embedded-python", () => startEmbedded(options, named));
  }

  return {
    open: async (workspace) => (await runnerFor(workspace)).open(workspace),
    // `open` tells of any fault.
    warmUp: () =>
      runnerFor({ language: "python" }).then(
        (runner) => runner.warmUp?.(),
        () => {},
      ),
    async close() {
      isClosed = true;
      const runners = await Promise.allSettled(started.values());
      await Promise.all(runners.map((runner) => runner.status === "fulfilled" && runner.value.close()));
    },
  };
}

async function startInstalled(
  options: RunnerOptions,
  python: Python,
): Promise<Runner & { isolation: Isolation }> {
  const { isolation = "auto", isOwnCode } = options;
  const { openNativeRunner } = await import("./python/native/native-runner.ts");
  const runner = await openNativeRunner(python, isolation);
  if (runner.isolation.level !== "none" || isolation === "none" || isOwnCode) return runner;
  await runner.close();
  throw new UsageError(
    `Student code cannot be contained on ${options.python}: that takes Linux with Landlock and seccomp. ` +
      "Leave out --python to use the embedded Python, or accept the risk with --isolation none.",
  );
}

async function startEmbedded(options: RunnerOptions, named: Python | undefined): Promise<Runner> {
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
  const { kernelLauncher } = await import("./python/native/kernel-launcher.ts");
  return { launcher: kernelLauncher(async () => named ?? installedPython()) };
}
