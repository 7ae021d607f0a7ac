import type { Common, Isolation, Runtime, Workspace } from "../../protocol.ts";
import { type Backend, killedFromOutside, type Reply } from "../backend.ts";
import { type ChildProgram, childCommand, type Launcher } from "./child-command.ts";
import { packWorkspace } from "./messages.ts";
import { type Child, type Death, startChild } from "./start-child.ts";

/** How to contain a child beyond what Node can do itself. */
export interface ChildOptions {
  /** The first under which Node starts is used. */
  launchers?: readonly Launcher[];
}

/** Where a runtime's snapshots are kept from one run to the next, by the digest of the `Common` in them. */
export interface SnapshotStore {
  read(digest?: string): Promise<Uint8Array | undefined>;
  write(snapshot: Uint8Array, digest?: string): Promise<void>;
}

interface Started {
  child: Child;
  /** The layers that need no kernel's sandbox. */
  mechanisms: string[];
  isLaunched: boolean;
  /** From its first answer on. */
  loaded?: { digest: string | undefined; isolation: Isolation };
}

interface Stored {
  bytes: Uint8Array;
  digest?: string;
}

class NotStarted extends Error {}

function replyTo({ how, stderr }: Death): Reply {
  const interruption = killedFromOutside(how);
  if (interruption) throw interruption;
  const isOutOfMemory = /out of memory|invalid (array length|size|table size)/i.test(stderr);
  const ending = isOutOfMemory ? { reason: "memory" as const } : { reason: "crash" as const, detail: how };
  return { transcript: "", isAlive: false, isLost: true, ending };
}

/** Runs submissions in a contained child process. Those with another `Common` get another child. */
export function childBackend(
  program: () => ChildProgram,
  { launchers = [] }: ChildOptions,
  snapshots?: SnapshotStore,
): Backend {
  let current: Promise<Started> | undefined;
  const storing: unknown[] = [];
  let hasEverStarted = false;
  let isClosed = false;

  async function start(): Promise<Started> {
    const { command, readable, mechanisms } = childCommand(program());
    const launched = await launchers[0]?.(command, readable);
    if (isClosed) throw new Error("The runner was closed.");
    return { child: startChild(launched ?? command), mechanisms, isLaunched: launched !== undefined };
  }

  async function end(): Promise<void> {
    const old = current;
    current = undefined;
    await (await old?.catch(() => undefined))?.child.kill();
  }

  async function ask(
    { child }: Started,
    workspace: Workspace,
    isAgain: boolean,
    snapshot?: Stored,
  ): Promise<{ runtime: Runtime; confinedBy: string[]; made: Uint8Array }> {
    const head = { load: packWorkspace(workspace), isAgain, digest: snapshot?.digest };
    const heard = await child.ask(head, snapshot?.bytes);
    if (isClosed) throw new Error("The runner was closed.");
    if ("death" in heard) {
      const { how, stderr } = heard.death;
      throw killedFromOutside(how) ?? new NotStarted(`The runtime did not start (${how}).\n${stderr}`);
    }
    const { runtime, fault, confinedBy = [] } = heard.head;
    if (!runtime) throw new Error(fault);
    return { runtime, confinedBy, made: heard.body };
  }

  async function stored(digest: string | undefined): Promise<Stored | undefined> {
    const bytes = await snapshots?.read(digest);
    if (bytes) return { bytes, digest };
    return digest === undefined ? undefined : stored(undefined);
  }

  /** Only now is a child believed, as it has run no student's code. */
  async function loadFirst(started: Started, workspace: Workspace): Promise<Runtime> {
    const digest = workspace.common?.digest;
    const snapshot = await stored(digest);
    // A bare snapshot first, so that a change to the cases does not cost a whole boot.
    if (snapshots && !snapshot && digest) await keep(undefined, undefined);
    return keep(workspace.common, snapshot);

    async function keep(common: Common | undefined, from: Stored | undefined): Promise<Runtime> {
      const { runtime, confinedBy, made } = await ask(started, { ...workspace, common }, false, from);
      if (made.length > 0) storing.push(snapshots?.write(made, common?.digest));
      const mechanisms = [...confinedBy, ...started.mechanisms];
      const level = confinedBy.length > 0 ? "kernel" : "runtime";
      started.loaded = { digest: common?.digest, isolation: { level, mechanisms } };
      return runtime;
    }
  }

  async function load(given: Workspace, isAgain: boolean): ReturnType<Backend["load"]> {
    const workspace = snapshots ? given : { ...given, common: undefined };
    const digest = workspace.common?.digest;
    const before = await current?.catch(() => undefined);
    if (!before || (before.loaded && (!before.child.isAlive() || before.loaded.digest !== digest)))
      await end();
    current ??= start();
    const started = await current;
    try {
      // What is common can be large, and the child has it already.
      const common = digest === undefined ? undefined : { digest };
      const runtime = started.loaded
        ? (await ask(started, { ...workspace, common }, isAgain)).runtime
        : await loadFirst(started, workspace);
      return { runtime, isolation: started.loaded?.isolation as Isolation };
    } catch (error) {
      await end();
      // Some builds of Node read files of their own, and so cannot start in the kernel's sandbox.
      if (!(error instanceof NotStarted && started.isLaunched && !hasEverStarted)) throw error;
      launchers = launchers.slice(1);
      return load(given, isAgain);
    } finally {
      hasEverStarted ||= started.loaded !== undefined;
    }
  }

  return {
    async warmUp() {
      current ??= start();
      // `load` tries again, and tells.
      await current.catch(() => {});
    },
    load,
    async exchange({ jobs, ...batch }) {
      const child = (await current)?.child;
      const heard = await child?.ask({ run: batch }, jobs);
      if (!heard || isClosed) throw new Error("The runner was closed.");
      if ("death" in heard) return replyTo(heard.death);
      const { reply, fault, isStuck } = heard.head;
      if (!reply) throw new Error(fault);
      if (isStuck) await child?.kill();
      return { ...reply, transcript: heard.body.toString() };
    },
    async close() {
      isClosed = true;
      await Promise.all([end(), ...storing]);
    },
  };
}
