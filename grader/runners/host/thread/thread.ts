// Student code runs in a worker thread, in Node and in the browser alike, because a thread can always be ended.

import type { Packages } from "../../../model/packages.ts";
import type { Runtime, Workspace } from "../../protocol.ts";
import type { Batch, Reply } from "../backend.ts";
import type { Ending } from "../read-answers.ts";

/** What one thread hands on to later ones, so that they start sooner. */
export interface Kept {
  /** Plain bytes, which a later run may use too. */
  snapshot?: Uint8Array;
  /** Of the `Common` that the snapshot holds. */
  digest?: string;
  binaries?: unknown;
  /** Files are no part of a snapshot. */
  packages?: Packages;
}

/** A workspace for a thread. Only its first comes with `kept` and `log`. */
export interface Opening {
  workspace: Workspace;
  isAgain: boolean;
  kept?: Kept;
  /** The memory of a `SharedLog`, where the platform can share any. */
  log?: SharedArrayBuffer;
}

/** What a thread is asked. */
export type ThreadRequest = Opening | Batch;

/** A thread's reply to a workspace. It refuses one for which it cannot be made as good as new. */
export type Greeting = { runtime: Runtime; keep?: Kept } | { fault: string } | { isRefused: true };

/** How a batch ended. `isSpent` asks for the thread to be ended. */
export type Finish = Pick<Reply, "ending" | "overflowBytes"> & { isSpent?: boolean };

/** What a thread posts while it works: text of the transcript, the CPU seconds that it may use from now on, the end. */
export type Report = string | number | Finish;

/** A running worker thread. */
export interface Thread {
  post(request: ThreadRequest): void;
  terminate(): Promise<void>;
}

/** Where a thread's messages go. */
export interface Listener {
  message(data: unknown): void;
  died(ending: Ending): void;
}

/** What has been used so far. Only differences mean anything. */
export interface Usage {
  cpuSeconds: number;
  megabytes: number;
}

/** A thread is ended at `scale` times its CPU limit plus `seconds`, or at `megabytes` over its memory limit. */
export interface Margin {
  scale: number;
  seconds: number;
  megabytes: number;
  /** How often its use is measured. */
  pollMilliseconds: number;
}

/** How a platform starts and measures threads. */
export interface Platform {
  start(listener: Listener): Thread;
  usage(): Usage;
  margin: Margin;
  canShareMemory: boolean;
}
