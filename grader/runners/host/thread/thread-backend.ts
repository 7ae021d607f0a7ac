import type { Isolation, Runtime, Workspace } from "../../protocol.ts";
import type { Backend } from "../backend.ts";
import { collectReply, type Watched } from "./collect-reply.ts";
import { SharedLog } from "./shared-log.ts";
import type { Greeting, Kept, Listener, Opening, Platform, Thread } from "./thread.ts";

const DEAF: Listener = { message: () => {}, died: () => {} };

/** Runs submissions in a thread, and replaces one that had to be ended or cannot be cleaned. It adds to `kept`. */
export function threadBackend(platform: Platform, isolation: Isolation, kept: Kept = {}): Backend {
  let thread: Thread | undefined;
  let listener = DEAF;
  let log: SharedLog | undefined;
  let isUsed = false;
  let watched: Watched | undefined;

  async function end(): Promise<void> {
    const old = thread;
    thread = undefined;
    await old?.terminate();
  }

  async function abandon(): Promise<void> {
    const waiting = listener;
    const ending = end();
    waiting.died({ reason: "crash", detail: "it was closed" });
    await ending;
  }

  function start(): void {
    const started = platform.start({
      message: (data) => thread === started && listener.message(data),
      died(ending) {
        if (thread !== started) return;
        void end();
        listener.died(ending);
      },
    });
    [thread, isUsed] = [started, false];
    log = platform.canShareMemory ? new SharedLog() : undefined;
  }

  function greet(opening: Opening): Promise<Greeting> {
    return new Promise<Greeting>((resolve) => {
      listener = {
        message: (data) => resolve(data as Greeting),
        died: (ending) => resolve({ fault: ending.detail ?? ending.reason }),
      };
      thread?.post(opening);
    }).finally(() => {
      listener = DEAF;
    });
  }

  async function open(workspace: Workspace, isAgain: boolean): Promise<Runtime> {
    if (listener !== DEAF) await abandon();
    let greeting = thread && isUsed ? await greet({ workspace, isAgain }) : undefined;
    if (!greeting || !("runtime" in greeting)) {
      if (isUsed) await end();
      if (!thread) start();
      isUsed = true;
      greeting = await greet({ workspace, isAgain, kept, log: log?.buffer });
    }
    if (!("runtime" in greeting)) {
      await end();
      throw new Error(`The runtime did not start: ${"fault" in greeting ? greeting.fault : "it refused"}`);
    }
    Object.assign(kept, greeting.keep);
    return greeting.runtime;
  }

  return {
    warmUp: () => thread ?? start(),
    async load(workspace, isAgain) {
      const runtime = await open(workspace, isAgain);
      watched = { limits: workspace.limits, log, restingMegabytes: platform.usage().megabytes };
      return { runtime, isolation };
    },
    exchange: (batch) =>
      new Promise((resolve) => {
        if (!thread || !watched) return resolve({ transcript: "", isAlive: false });
        listener = collectReply(batch, watched, platform, async (transcript, { isSpent, ...how }) => {
          listener = DEAF;
          if (isSpent) await end();
          resolve({ transcript, isAlive: !isSpent && !how.ending, ...how });
        });
        thread.post(batch);
      }),
    // A page may cancel a check at any moment.
    release: async () => (listener === DEAF ? undefined : abandon()),
    close: abandon,
  };
}
