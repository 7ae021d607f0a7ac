// Student code runs in a worker thread, in Node and in the browser alike, because a thread can always be ended.
import type { Packages } from "../../../model/packages.ts";
import type { Runtime, Workspace } from "../../protocol.ts";
import type { Batch, Reply } from "../backend.ts";
import type { Ending } from "../read-answers.ts";
import type { Margin, Usage } from "../watchdog.ts";

export type { Margin };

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

/** How a request ended. */
export interface Finish extends Pick<Reply, "ending" | "overflowBytes"> {
  /** The thread must be ended. */
  isSpent?: boolean;
  /** For an `Opening`. It is absent if the thread failed, or cannot be made as good as new. */
  runtime?: Runtime;
  keep?: Kept;
}

/** What a thread posts: text of the transcript, the CPU seconds that it may use from now on, and the end. */
export type Report = string | number | Finish;

/** How a platform starts and measures threads. */
export interface Platform {
  start(listener: { message(report: Report): void; died(ending: Ending): void }): {
    post(request: Opening | Batch): void;
    terminate(): Promise<void>;
  };
  usage(): Usage;
  margin: Margin;
  canShareMemory: boolean;
}
