// The contained child. Its main thread runs no student code, so it always sees the grader go, and follows.
import { messageOf } from "../../../support/errors.ts";
import type { Kept } from "../thread/thread.ts";
import { threadBackend } from "../thread/thread-backend.ts";
import {
  type ChildReply,
  type ChildRequest,
  type ChildSettings,
  type Message,
  readMessages,
  unpackWorkspace,
  writeMessage,
} from "./messages.ts";
import { nodePlatform } from "./node-platform.ts";
import { packSnapshot, unpackSnapshot } from "./packed-snapshot.ts";

// A launcher adds the mechanisms that it has put in force.
const [, , given = "", ...confinedBy] = process.argv;
const settings: ChildSettings = JSON.parse(given);
let isStuck = false;
const platform = nodePlatform(settings, () => {
  isStuck = true;
});
const kept: Kept = {};
const backend = threadBackend(platform, { level: "none", mechanisms: [] }, kept);
backend.warmUp?.();

async function answer({ head, body }: Message<ChildRequest>): Promise<[ChildReply, Uint8Array?]> {
  if ("run" in head) {
    // A small Buffer is a view of a shared pool, which may hold an earlier submission; a copy holds only itself.
    const { transcript, ...reply } = await backend.exchange({ ...head.run, jobs: new Uint8Array(body) });
    return [{ reply }, Buffer.from(transcript)];
  }
  if (body.length > 0) {
    kept.snapshot = await unpackSnapshot(body);
    kept.digest = kept.snapshot && head.digest;
  }
  const known = kept.snapshot;
  const { runtime } = await backend.load(unpackWorkspace(head.load), head.isAgain);
  const made = kept.snapshot === known ? undefined : kept.snapshot;
  return [{ runtime, confinedBy }, made && packSnapshot(made)];
}

function leave(): void {
  try {
    // `process.exit` would wait for a thread that cannot be ended.
    process.kill(process.pid, "SIGKILL");
  } finally {
    process.exit();
  }
}

process.stdout.on("error", leave);
process.stdin.on("end", leave).on("error", leave);
readMessages<ChildRequest>(process.stdin, async (request) => {
  const [head, body] = await answer(request).catch((error): [ChildReply] => [{ fault: messageOf(error) }]);
  writeMessage(process.stdout, { ...head, isStuck }, body);
});
