// The grader and its contained child exchange lines of JSON: one reply for each request.
import type { Answer, Job, Runtime, Workspace } from "../../protocol.ts";
import type { Margin } from "../thread/thread.ts";

type WireWorkspace = Omit<Workspace, "files"> & { files: [path: string, base64: string][] };

/** What the grader asks of the child. */
export type ChildRequest = { open: WireWorkspace } | { run: readonly Job[] } | { close: true };

/** What the child replies. */
export interface ChildReply {
  runtime?: Runtime;
  answers?: Answer[];
  fault?: string;
  /** A thread would not end, so the whole child must be killed. */
  isStuck?: boolean;
}

/** What a child is started with. */
export interface ChildSettings {
  /** The program of its worker threads, and what they are told. */
  program: string;
  data: Record<string, string>;
  /** Node's flags for those threads. */
  flags: string[];
  margin: Margin;
}

/** A workspace as JSON can carry it. */
export function packWorkspace(workspace: Workspace): WireWorkspace {
  const files = [...workspace.files].map(([path, bytes]): [string, string] => [
    path,
    Buffer.from(bytes).toString("base64"),
  ]);
  return { ...workspace, files };
}

/** The reverse of `packWorkspace`. */
export function unpackWorkspace(workspace: WireWorkspace): Workspace {
  // A small Buffer is a view of a shared pool, which may hold an earlier submission; a copy holds only itself.
  const bytesOf = (text: string): Uint8Array => new Uint8Array(Buffer.from(text, "base64"));
  return { ...workspace, files: new Map(workspace.files.map(([path, text]) => [path, bytesOf(text)])) };
}
