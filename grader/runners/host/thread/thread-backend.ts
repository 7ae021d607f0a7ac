import type { Isolation } from "../../protocol.ts";
import type { Backend, Batch } from "../backend.ts";
import { type Ending, jobBytes } from "../read-answers.ts";
import { type Clock, mostRestarts, startWatchdog, type Watched } from "../watchdog.ts";
import { SharedLog } from "./shared-log.ts";
import type { Finish, Kept, Opening, Platform, Report } from "./thread.ts";

/** The jobs of a submission may hold this many times the limit, which leaves room for uncollected garbage. */
const PILE_FACTOR = 4;

/** One thread, which takes one request at a time. */
class Thread {
  readonly log: SharedLog | undefined;
  isUsed = false;
  ended: Promise<void> | undefined;
  /** Takes the reports on the request at hand. */
  private hear: ((report: Report) => void) | undefined;
  private readonly worker: ReturnType<Platform["start"]>;

  constructor(platform: Platform) {
    this.log = platform.canShareMemory ? new SharedLog() : undefined;
    this.worker = platform.start({
      message: (report) => this.hear?.(report),
      died: (how) => void this.end(how),
    });
  }

  get isBusy(): boolean {
    return this.hear !== undefined;
  }

  ask(request: Opening | Batch, progress?: (report: string | number) => void): Promise<Finish> {
    this.isUsed = true;
    return new Promise((resolve) => {
      if (this.ended) return resolve({ isSpent: true });
      this.hear = (report) => {
        if (typeof report !== "object") return progress?.(report);
        this.hear = undefined;
        resolve(report);
      };
      this.worker.post(request);
    });
  }

  end(ending?: Ending): Promise<void> {
    this.ended ??= this.worker.terminate();
    this.hear?.({ ending, isSpent: true });
    return this.ended;
  }
}

/** Runs submissions in a thread, and replaces one that had to be ended or cannot be cleaned. It adds to `kept`. */
export function threadBackend(platform: Platform, isolation: Isolation, kept: Kept = {}): Backend {
  const { margin, usage } = platform;
  let thread: Thread | undefined;
  let bounds: Pick<Watched, "limits" | "mostMegabytes">;
  const close = async (): Promise<void> => thread?.end({ reason: "crash", detail: "it was closed" });

  return {
    warmUp: () => (thread ??= new Thread(platform)),
    async load(workspace, isAgain) {
      const opening = { workspace, isAgain };
      let greeting = thread?.isUsed && !thread.isBusy ? await thread.ask(opening) : {};
      if (!greeting.runtime) {
        if (thread?.isUsed) await close();
        if (!thread || thread.ended) thread = new Thread(platform);
        greeting = await thread.ask({ ...opening, kept, log: thread.log?.buffer });
      }
      const { runtime, keep, ending } = greeting;
      if (!runtime) {
        await close();
        throw new Error(`The runtime did not start: ${ending?.detail ?? ending?.reason}`);
      }
      Object.assign(kept, keep);
      const { limits } = workspace;
      bounds = {
        limits,
        mostMegabytes: usage().megabytes + PILE_FACTOR * (limits.memoryMegabytes + margin.megabytes),
      };
      return { runtime, isolation };
    },
    async exchange(batch) {
      const running = thread as Thread;
      let posted = "";
      let postedClock: Clock = [0, 0];
      const clock = (): Clock => running.log?.clock() ?? postedClock;
      running.log?.clear();
      const dismiss = startWatchdog(batch, { ...bounds, margin, usage, clock }, (ending) =>
        running.end(ending),
      );
      const { isSpent, ...how } = await running.ask(batch, (report) => {
        if (typeof report === "number") postedClock = [postedClock[0] + 1, report];
        else posted += report;
        const jobs = 2 + Math.min(clock()[0], mostRestarts(batch));
        if (posted.length > jobs * jobBytes(bounds.limits)) void running.end();
      });
      dismiss();
      const transcript = (running.log?.read() ?? "") + posted;
      if (isSpent) await running.end();
      return { transcript, isAlive: !isSpent && !how.ending, ...how };
    },
    // A page may cancel a check at any moment.
    release: async () => (thread?.isBusy ? close() : undefined),
    close,
  };
}
