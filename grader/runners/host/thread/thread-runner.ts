import type { Isolation, Runner, Runtime, Session, Workspace } from "../../protocol.ts";
import { type Collected, collectAnswers } from "./collect-answers.ts";
import type { Greeting, Listener, Platform, Thread } from "./thread.ts";

/** A thread that has taken its workspace. */
interface Started {
  thread: Thread;
  runtime: Runtime;
  listener: Listener;
  isSpent: boolean;
  restingMegabytes: number;
}

/** Runs each submission in a thread of its own, and replaces a thread that had to be ended. */
export function threadRunner(platform: Platform, isolation: Isolation): Runner {
  const threads = new Set<Thread>();
  let kept: unknown;

  async function end(thread: Thread): Promise<void> {
    threads.delete(thread);
    await thread.terminate();
  }

  function rest(started: Started): void {
    started.listener = { message: () => {}, died: () => Object.assign(started, { isSpent: true }) };
  }

  async function start(workspace: Workspace): Promise<Started> {
    const started = { isSpent: false } as Started;
    started.thread = platform.start({
      message: (data) => started.listener.message(data),
      died: (ending) => started.listener.died(ending),
    });
    threads.add(started.thread);
    const greeting = await new Promise<Greeting>((resolve) => {
      started.listener = {
        message: (data) => resolve(data as Greeting),
        died: (ending) => resolve({ fault: ending.detail ?? ending.reason }),
      };
      started.thread.post({ workspace, kept });
    });
    rest(started);
    if ("fault" in greeting) {
      await end(started.thread);
      throw new Error(`The runtime did not start: ${greeting.fault}`);
    }
    kept ??= greeting.keep;
    return Object.assign(started, {
      runtime: greeting.runtime,
      restingMegabytes: platform.usage().megabytes,
    });
  }

  async function open(workspace: Workspace): Promise<Session> {
    let started = await start(workspace);
    return {
      runtime: started.runtime,
      isolation,
      async run(jobs) {
        if (jobs.length === 0) return [];
        if (started.isSpent) {
          await end(started.thread);
          started = await start(workspace);
        }
        const { answers, isSpent } = await new Promise<Collected>((resolve) => {
          started.listener = collectAnswers(
            jobs,
            workspace.limits,
            platform,
            started.restingMegabytes,
            (collected) => {
              rest(started);
              resolve(collected);
            },
          );
          started.thread.post({ jobs });
        });
        started.isSpent ||= isSpent;
        if (isSpent) await end(started.thread);
        return answers;
      },
      close: () => end(started.thread),
    };
  }

  return { open, close: async () => void (await Promise.all([...threads].map(end))) };
}
