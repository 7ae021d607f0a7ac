// The contained child. Its main thread runs no student code, so it always sees the grader go, and follows.
import { createInterface } from "node:readline";
import { messageOf } from "../../../support/errors.ts";
import type { Session } from "../../protocol.ts";
import { threadRunner } from "../thread/thread-runner.ts";
import { type ChildReply, type ChildRequest, type ChildSettings, unpackWorkspace } from "./messages.ts";
import { nodePlatform } from "./node-platform.ts";

const settings: ChildSettings = JSON.parse(process.argv[2] ?? "");
let isStuck = false;
const platform = nodePlatform(settings, () => {
  isStuck = true;
});
// The grader, not the child, knows how the child is contained.
const runner = threadRunner(platform, { level: "none", mechanisms: [] });
let session: Session | undefined;

async function reply(request: ChildRequest): Promise<ChildReply> {
  if ("run" in request) return { answers: await session?.run(request.run) };
  await session?.close();
  session = "open" in request ? await runner.open(unpackWorkspace(request.open)) : undefined;
  return { runtime: session?.runtime };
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
createInterface({ input: process.stdin })
  .on("close", leave)
  .on("line", async (line) => {
    const answer = await reply(JSON.parse(line)).catch((error) => ({ fault: messageOf(error) }));
    process.stdout.write(`${JSON.stringify({ ...answer, isStuck })}\n`);
  });
