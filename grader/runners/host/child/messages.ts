// The grader and its contained child exchange one reply for each request. Each is a head of JSON, and a body.
import type { Readable, Writable } from "node:stream";
import type { Runtime, Workspace } from "../../protocol.ts";
import type { Batch, Reply } from "../backend.ts";
import { frame, readFrames } from "../frames.ts";
import type { Margin } from "../thread/thread.ts";

type WireWorkspace = Omit<Workspace, "files"> & { files: [path: string, base64: string][] };

/** What the grader asks of the child. The body is a snapshot with that `digest`, if there is one, or the jobs. */
export type ChildRequest =
  { load: WireWorkspace; isAgain: boolean; digest?: string } | { run: Omit<Batch, "jobs"> };

/** What the child replies. The body is a snapshot that it has just made, or the transcript. */
export interface ChildReply {
  runtime?: Runtime;
  /** The kernel's mechanisms. */
  confinedBy?: string[];
  reply?: Omit<Reply, "transcript">;
  fault?: string;
  /** A thread would not end, so the whole child must be killed. */
  isStuck?: boolean;
}

/** A request or a reply, as it arrives. */
export interface Message<Head> {
  head: Head;
  body: Buffer;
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

/** Sends a request or a reply. */
export function writeMessage(
  stream: Writable,
  head: ChildRequest | ChildReply,
  body: Uint8Array = new Uint8Array(),
): void {
  stream.write(frame(Buffer.from(JSON.stringify(head)), body));
}

/** Calls `receive` with each message that arrives. */
export function readMessages<Head>(stream: Readable, receive: (message: Message<Head>) => void): void {
  readFrames(stream, 2, ([head, body = Buffer.alloc(0)]) =>
    receive({ head: JSON.parse(String(head)), body }),
  );
}
