import type { Isolation, Workspace } from "../../protocol.ts";
import { type Backend, killedFromOutside } from "../backend.ts";
import { type ChildProgram, childCommand, type Launcher } from "./child-command.ts";
import type { Stored } from "./messages.ts";
import { type Child, startChild } from "./start-child.ts";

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

interface Started extends Child {
  /** The layers that need no kernel's sandbox. */
  mechanisms: string[];
  isLaunched: boolean;
  /** From its first answer on. */
  loaded?: { digest: string | undefined; isolation: Isolation };
}

class NotStarted extends Error {}

const OUT_OF_MEMORY = /out of memory|invalid (array length|size|table size)/i;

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

  function refuseIfClosed(): void {
    if (isClosed) throw new Error("The runner was closed.");
  }

  async function start(): Promise<Started> {
    const { command, readable, mechanisms } = childCommand(program());
    const launched = await launchers[0]?.(command, readable);
    refuseIfClosed();
    return { ...startChild(launched ?? command), mechanisms, isLaunched: launched !== undefined };
  }

  async function end(): Promise<void> {
    const old = current;
    current = undefined;
    await (await old?.catch(() => undefined))?.kill();
  }

  async function open(child: Started, workspace: Workspace, isAgain: boolean, stored?: Stored) {
    const { runtime, confinedBy = [], made, fault, death } = await child.ask({ workspace, isAgain, stored });
    refuseIfClosed();
    if (death) {
      const { how, stderr } = death;
      throw killedFromOutside(how) ?? new NotStarted(`The runtime did not start (${how}).\n${stderr}`);
    }
    if (!runtime) throw new Error(fault);
    if (child.loaded) return { runtime, isolation: child.loaded.isolation };
    // Only now is a child believed, as it has run no student's code.
    if (made) storing.push(snapshots?.write(made, workspace.common?.digest));
    hasEverStarted = true;
    const level = confinedBy.length > 0 ? "kernel" : "runtime";
    return { runtime, isolation: { level, mechanisms: [...confinedBy, ...child.mechanisms] } as Isolation };
  }

  async function stored(digest: string | undefined): Promise<Stored | undefined> {
    const packed = await snapshots?.read(digest);
    if (packed) return { packed, digest };
    return digest === undefined ? undefined : stored(undefined);
  }

  async function load(workspace: Workspace, isAgain: boolean): ReturnType<Backend["load"]> {
    const common = snapshots && workspace.common;
    const digest = common?.digest;
    const before = await current?.catch(() => undefined);
    if (!before || (before.loaded && (!before.isAlive() || before.loaded.digest !== digest))) await end();
    current ??= start();
    const child = await current;
    try {
      // What is common can be large, and the child has it already.
      if (child.loaded)
        return await open(child, { ...workspace, common: common && { digest: common.digest } }, isAgain);
      const snapshot = await stored(digest);
      // A bare snapshot first, so that a change to the cases does not cost a whole boot.
      if (common && !snapshot) await open(child, { ...workspace, common: undefined }, false);
      const opened = await open(child, { ...workspace, common }, false, snapshot);
      child.loaded = { digest, isolation: opened.isolation };
      return opened;
    } catch (error) {
      await end();
      // Some builds of Node read files of their own, and so cannot start in the kernel's sandbox.
      if (!(error instanceof NotStarted && child.isLaunched && !hasEverStarted)) throw error;
      launchers = launchers.slice(1);
      return load(workspace, isAgain);
    }
  }

  return {
    async warmUp() {
      current ??= start();
      // `load` tries again, and tells.
      await current.catch(() => {});
    },
    load,
    async exchange(batch) {
      const child = await current;
      const { reply, fault, isStuck, death } = (await child?.ask(batch)) ?? {};
      refuseIfClosed();
      if (isStuck) await child?.kill();
      if (reply) return reply;
      if (!death) throw new Error(fault);
      const interruption = killedFromOutside(death.how);
      if (interruption) throw interruption;
      const lost = { transcript: "", isAlive: false, isLost: true };
      if (OUT_OF_MEMORY.test(death.stderr)) return { ...lost, ending: { reason: "memory" } };
      return { ...lost, ending: { reason: "crash", detail: death.how } };
    },
    async close() {
      isClosed = true;
      await Promise.all([end(), ...storing]);
    },
  };
}
