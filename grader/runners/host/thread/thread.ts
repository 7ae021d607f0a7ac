// Student code runs in a worker thread, in Node and in the browser alike, because a thread can always be ended.

import type { Job, Runtime, Workspace } from "../../protocol.ts";
import type { Ending } from "../read-answers.ts";

/** What a thread is asked. A thread serves one workspace, and `kept` is what an earlier thread asked to keep. */
export type ThreadRequest = { workspace: Workspace; kept: unknown } | { jobs: readonly Job[] };

/** A thread's reply to its workspace, which comes before any student code has run. */
export type Greeting = { runtime: Runtime; keep?: unknown } | { fault: string };

/**
 * What a thread reports while it works through jobs: lines of the transcript, the CPU seconds that it may use
 * from now on, and at last that it is done. `ending` is why it broke off, and `isSpent` asks for it to be ended.
 */
export type Report = string | number | { ending?: Ending; isSpent?: boolean };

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
}

/** How a platform starts and measures threads. */
export interface Platform {
  start(listener: Listener): Thread;
  usage(): Usage;
  margin: Margin;
}
