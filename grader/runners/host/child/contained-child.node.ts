// The contained child. Its main thread runs no student code, so it always sees the grader go, and follows.
import { messageOf } from "../../../support/errors.ts";
import type { Kept } from "../thread/thread.ts";
import { threadBackend } from "../thread/thread-backend.ts";
import type { ChildReply, ChildRequest } from "./messages.ts";
import { nodePlatform } from "./node-platform.ts";

// A launcher adds the mechanisms that it has put in force.
const [, , settings = "", ...confinedBy] = process.argv;
let isStuck = false;
const platform = nodePlatform(JSON.parse(settings), () => {
  isStuck = true;
});
const kept: Kept = {};
const backend = threadBackend(platform, { level: "none", mechanisms: [] }, kept);
backend.warmUp?.();

/** What arrives may be a view of a pool that holds an earlier submission, and a thread would get all of that. */
const alone = (bytes: Uint8Array): Uint8Array => new Uint8Array(bytes);

async function answer(request: ChildRequest): Promise<ChildReply> {
  if ("jobs" in request)
    return { reply: await backend.exchange({ ...request, jobs: alone(request.jobs) }), isStuck };
  const { workspace, isAgain, stored } = request;
  if (stored) {
    [kept.snapshot, kept.digest] = [
      new Uint8Array(new SharedArrayBuffer(stored.packed.length)),
      stored.digest,
    ];
    kept.snapshot.set(stored.packed);
  }
  const known = kept.snapshot;
  const files = new Map([...workspace.files].map(([path, bytes]) => [path, alone(bytes)]));
  const { runtime } = await backend.load({ ...workspace, files }, isAgain);
  return { runtime, confinedBy, made: kept.snapshot === known ? undefined : kept.snapshot };
}

function leave(): void {
  try {
    // `process.exit` would wait for a thread that cannot be ended.
    process.kill(process.pid, "SIGKILL");
  } finally {
    process.exit();
  }
}

if (!process.connected) leave();
process.on("disconnect", leave).on("error", leave);
process.on("message", async (request: ChildRequest) =>
  process.send?.(await answer(request).catch((error) => ({ fault: messageOf(error) }))),
);
