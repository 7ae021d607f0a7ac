// The grader and its contained child exchange one reply for each request, over Node's own channel.
import type { Runtime, Workspace } from "../../protocol.ts";
import type { Batch, Reply } from "../backend.ts";
import type { Margin } from "../watchdog.ts";

/** What a child is started with. */
export interface ChildSettings {
  /** The program of its worker threads, and what they are told. */
  program: string;
  data: Record<string, string>;
  /** Node's flags for those threads. */
  flags: string[];
  margin: Margin;
}

/** A packed snapshot, and the digest of the `Common` in it. */
export interface Stored {
  packed: Uint8Array;
  digest?: string;
}

/** What the grader asks of the child. */
export type ChildRequest = { workspace: Workspace; isAgain: boolean; stored?: Stored } | Batch;

/** What the child replies. */
export interface ChildReply {
  runtime?: Runtime;
  /** The kernel's mechanisms. */
  confinedBy?: string[];
  /** A packed snapshot that it has just made. */
  made?: Uint8Array;
  reply?: Reply;
  fault?: string;
  /** A thread would not end, so the whole child must be killed. */
  isStuck?: boolean;
  /** In place of a reply: how the child ended, and the last that it wrote to standard error. */
  death?: { how: string; stderr: string };
}
