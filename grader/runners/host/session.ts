import type { Answer, Job, Runner, Workspace } from "../protocol.ts";
import { type Backend, type EncodeJobs, Interruption } from "./backend.ts";
import { type Ending, readAnswers } from "./read-answers.ts";

/** The most that one batch of jobs takes on the wire. */
export const MOST_BATCH_BYTES = 2 ** 24;
/** The waits before each new try, after an interruption. */
const RETRY_MILLISECONDS = [50, 500];
/** After a stack overflow, Python gets this share of the stack that it had reached. */
const STACK_SHARE = 0.6;
const LEAST_STACK_BYTES = 8192;
const SILENT: Ending = { reason: "crash", detail: "it stopped answering the grader" };

const stopped = (ending: Ending): Answer => ({ steps: [], stop: { ...ending, during: "step" } });

/** A runner whose sessions take turns on one backend. */
export function runnerOver(backend: Backend, encode: EncodeJobs): Runner {
  // There is one process, so a stale session would run its jobs on another student's code.
  let current: object | undefined;

  /** As many of the jobs as go into one batch. */
  function fitting(jobs: readonly Job[]): [readonly Job[], Uint8Array] {
    const bytes = encode(jobs);
    if (bytes.length <= MOST_BATCH_BYTES) return [jobs, bytes];
    if (jobs.length === 1) throw new Error(`One case is larger than ${MOST_BATCH_BYTES / 2 ** 20} MB.`);
    return fitting(jobs.slice(0, Math.ceil(jobs.length / 2)));
  }

  async function open(workspace: Workspace): ReturnType<Runner["open"]> {
    const { limits } = workspace;
    /** `dropped`: through no fault of the last job, so that what it left can be made again. */
    let state: "new" | "alive" | "ended" | "dropped" = "new";
    /** The jobs that would bring a new process to where the old one was. */
    let history: readonly Job[] = [];
    current = run;

    function refuseIfOver(): void {
      if (current !== run) throw new Error("This session is over: a runner has one at a time.");
    }

    async function persistently<Done>(attempt: () => Promise<Done>, tries = 0): Promise<Done> {
      refuseIfOver();
      return attempt().catch(async (error) => {
        const milliseconds = RETRY_MILLISECONDS[tries];
        if (!(error instanceof Interruption) || milliseconds === undefined) throw error;
        state = "dropped";
        await new Promise((resolve) => setTimeout(resolve, milliseconds));
        return persistently(attempt, tries + 1);
      });
    }

    /** `most` jobs go into one batch. */
    async function run(jobs: readonly Job[], most = jobs.length, stackBytes?: number): Promise<Answer[]> {
      const answers: Answer[] = [];
      const attempt = () => runSome(jobs.slice(answers.length, answers.length + most), stackBytes);
      while (answers.length < jobs.length && !answers.at(-1)?.stop)
        answers.push(...(await persistently(attempt)));
      return answers;
    }

    /** Makes sure that there is a process. False if the next job needs state that cannot be had again. */
    async function revive(isFresh: boolean, stackBytes?: number): Promise<boolean> {
      if (state === "new" || state === "alive") return true;
      if (state === "ended" && !isFresh) return false;
      await backend.load(workspace, true);
      state = "new";
      const needed = isFresh ? [] : history;
      try {
        for (let done = 0; done < needed.length; ) {
          const answers = await runSome(needed.slice(done), stackBytes);
          if (answers.at(-1)?.stop) return false;
          done += answers.length;
        }
        return true;
      } finally {
        history = needed;
      }
    }

    /** Answers some of the first jobs. That may be none, if the driver asked for a new process. */
    async function runSome(all: readonly Job[], stackBytes?: number): Promise<Answer[]> {
      const isFresh = all[0]?.fresh !== undefined;
      if (!(await revive(isFresh, stackBytes)))
        return [stopped({ reason: "crash", detail: "its process had already ended" })];
      const [jobs, bytes] = fitting(all);
      const isNew = state === "new";
      const reply = await backend.exchange({
        jobs: bytes,
        count: jobs.length,
        longestSeconds: jobs.reduce((most, job) => Math.max(most, job.cpuSeconds), limits.cpuSeconds),
        testSeconds: jobs.reduce((sum, job) => sum + (job.kind === "tests" ? job.allSeconds : 0), 0),
        isFresh,
        stackBytes,
      });
      refuseIfOver();
      state = "dropped";
      // Going one job at a time finds the one that took the process down, if any did.
      if (reply.isLost && jobs.length > 1) return run(jobs, 1);
      const ending = reply.ending ?? SILENT;
      const { answers, isIntact } = readAnswers(reply.transcript, jobs, limits, ending);
      // WebAssembly runs on the JavaScript engine's stack, which Python cannot see, and whose end no `except` survives.
      // So a job that reached it runs again with a limit that makes Python raise RecursionError first.
      const lessStack = Math.floor(STACK_SHARE * Math.min(reply.overflowBytes ?? 0, stackBytes ?? Infinity));
      const hasOverflowed = !isIntact && lessStack >= LEAST_STACK_BYTES;
      if (hasOverflowed) answers.pop();
      const known = [...history, ...jobs.slice(0, answers.length)];
      history = known.slice(
        Math.max(
          0,
          known.findLastIndex(({ fresh }) => fresh),
        ),
      );
      const next = all[answers.length];
      if (hasOverflowed && next) return [...answers, ...(await run([next], 1, lessStack))];
      const isAlive = reply.isAlive && isIntact && answers.at(-1)?.stop?.reason !== "memory";
      // An honest driver pauses only to make room, or to hand a fresh job to a new process.
      const isStuck = (answers.length === 0 && (isNew || isAlive)) || (!isAlive && !next?.fresh);
      if (next && isStuck && !answers.at(-1)?.stop) answers.push(stopped(ending));
      state = isAlive && !isStuck ? "alive" : "ended";
      return answers;
    }

    const loaded = await persistently(() => backend.load(workspace, false));
    state = "new";
    return {
      ...loaded,
      run: (jobs) => run(jobs),
      async close() {
        if (current !== run) return;
        current = undefined;
        await backend.release?.();
      },
    };
  }

  return {
    open,
    warmUp: () => backend.warmUp?.(),
    close() {
      current = undefined;
      return backend.close();
    },
  };
}
