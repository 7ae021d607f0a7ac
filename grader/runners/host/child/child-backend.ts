import { type Backend, killedFromOutside, type Reply } from "../backend.ts";
import { type ChildProgram, childCommand, type Launcher } from "./child-command.ts";
import { packWorkspace } from "./messages.ts";
import { type Child, type Death, startChild } from "./start-child.ts";

/** How to contain a child beyond what Node can do itself. */
export interface ChildOptions {
  launcher?: Launcher;
}

/** Where a runtime's snapshot is kept from one run to the next. */
export interface SnapshotStore {
  read(): Promise<Uint8Array | undefined>;
  write(snapshot: Uint8Array): Promise<void>;
}

function replyTo({ how, stderr }: Death): Reply {
  const interruption = killedFromOutside(how);
  if (interruption) throw interruption;
  const isOutOfMemory = /out of memory|invalid (array length|size|table size)/i.test(stderr);
  const ending = isOutOfMemory ? { reason: "memory" as const } : { reason: "crash" as const, detail: how };
  return { transcript: "", isAlive: false, isLost: true, ending };
}

/** Runs submissions in one contained child process, which starts with the first. */
export function childBackend(
  program: () => ChildProgram,
  { launcher }: ChildOptions,
  snapshots?: SnapshotStore,
): Backend {
  let launch: ReturnType<typeof childCommand> | undefined;
  let child: Child | undefined;
  let storing: Promise<void> | undefined;
  let isClosed = false;

  return {
    async load(workspace, isAgain) {
      launch ??= childCommand(program(), launcher);
      const isNew = !child?.isAlive();
      const [{ command, isolation }, snapshot] = await Promise.all([
        launch,
        isNew ? snapshots?.read() : undefined,
      ]);
      if (isClosed) throw new Error("The runner was closed.");
      if (!child || isNew) child = startChild(command);
      const heard = await child.ask({ load: packWorkspace(workspace), isAgain }, snapshot);
      if ("death" in heard) {
        const { how, stderr } = heard.death;
        throw killedFromOutside(how) ?? new Error(`The runtime did not start (${how}).\n${stderr}`);
      }
      if (!heard.head.runtime) throw new Error(heard.head.fault);
      // Only a child that has run no student's code is believed.
      if (isNew && heard.body.length > 0) storing = snapshots?.write(heard.body);
      return { runtime: heard.head.runtime, isolation };
    },
    async exchange({ jobs, ...batch }) {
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
      await Promise.all([child?.kill(), storing]);
    },
  };
}
