import type { Answer, Isolation, Job, Runner, Runtime, Session, Workspace } from "../protocol.ts";
import { type Backend, type EncodeJobs, Interruption, type Reply } from "./backend.ts";
import { type Ending, readAnswers } from "./read-answers.ts";

/** The most that one batch of jobs takes on the wire. */
export const MOST_BATCH_BYTES = 2 ** 24;
/** The waits before each new try, after an interruption. */
const RETRY_MILLISECONDS = [50, 500];
/** After a stack overflow, Python gets this share of the stack that it had reached. */
const STACK_SHARE = 0.6;
const LEAST_STACK_BYTES = 8192;
const SILENT: Ending = { reason: "crash", detail: "it stopped answering the grader" };

/** A runner whose sessions take turns on one backend. */
export function runnerOver(backend: Backend, encode: EncodeJobs): Runner {
  let current: BackendSession | undefined;
  return {
    async open(workspace) {
      current?.end();
      const session = new BackendSession(backend, encode, workspace);
      current = session;
      await session.start();
      return {
        runtime: session.runtime,
        isolation: session.isolation,
        run: (jobs) => session.run(jobs),
        close: () => session.close(),
      };
    },
    warmUp: () => backend.warmUp?.(),
    close() {
      current?.end();
      return backend.close();
    },
  };
}

/** The jobs that would bring a new process to where the old one was, once `answered` have followed `before`. */
function sinceFresh(before: readonly Job[], answered: readonly Job[]): Job[] {
  const last = answered.findLastIndex(({ fresh }) => fresh);
  return last < 0 ? [...before, ...answered] : answered.slice(last);
}

class BackendSession implements Session {
  runtime!: Runtime;
  isolation!: Isolation;
  private readonly backend: Backend;
  private readonly encode: EncodeJobs;
  private readonly workspace: Workspace;
  /** `dropped`: through no fault of the last job, so that what it left can be made again. */
  private state: "new" | "alive" | "ended" | "dropped" = "new";
  private history: Job[] = [];
  private isOver = false;

  constructor(backend: Backend, encode: EncodeJobs, workspace: Workspace) {
    this.backend = backend;
    this.encode = encode;
    this.workspace = workspace;
  }

  async start(): Promise<void> {
    Object.assign(this, await this.persistently(() => this.backend.load(this.workspace, false)));
    this.state = "new";
  }

  async run(jobs: readonly Job[]): Promise<Answer[]> {
    const answers: Answer[] = [];
    while (answers.length < jobs.length && !answers.at(-1)?.stop)
      answers.push(...(await this.persistently(() => this.runSome(jobs.slice(answers.length)))));
    return answers;
  }

  /** There is one process, so a stale session would run its jobs on another student's code. */
  end(): void {
    this.isOver = true;
  }

  async close(): Promise<void> {
    if (this.isOver) return;
    this.end();
    await this.backend.release?.();
  }

  private refuseIfOver(): void {
    if (this.isOver) throw new Error("This session is over: a runner has one at a time.");
  }

  private async persistently<Done>(attempt: () => Promise<Done>): Promise<Done> {
    for (let tries = 0; ; tries++) {
      this.refuseIfOver();
      try {
        return await attempt();
      } catch (error) {
        const milliseconds = RETRY_MILLISECONDS[tries];
        if (!(error instanceof Interruption) || milliseconds === undefined) throw error;
        this.state = "dropped";
        await new Promise((resolve) => setTimeout(resolve, milliseconds));
      }
    }
  }

  /** Answers some of the first jobs. That may be none, if the driver asked for a new process. */
  private async runSome(all: readonly Job[], stackBytes?: number): Promise<Answer[]> {
    if (!(await this.revive(all[0]?.fresh !== undefined, stackBytes)))
      return [stopped({ reason: "crash", detail: "its process had already ended" })];
    const { limits } = this.workspace;
    const [jobs, bytes] = this.fitting(all);
    const isNew = this.state === "new";
    const reply = await this.backend.exchange({
      jobs: bytes,
      count: jobs.length,
      longestSeconds: jobs.reduce((most, job) => Math.max(most, job.cpuSeconds), limits.cpuSeconds),
      isFresh: jobs[0]?.fresh !== undefined,
      stackBytes,
    });
    this.refuseIfOver();
    if (reply.isLost && jobs.length > 1) return this.runSingly(jobs);
    const ending = reply.ending ?? SILENT;
    const { answers, isIntact } = readAnswers(reply.transcript, jobs, limits, ending);
    const lessStack = isIntact ? undefined : stackAfter(reply, stackBytes);
    if (lessStack) {
      answers.pop();
      this.history = sinceFresh(this.history, jobs.slice(0, answers.length));
      this.state = "dropped";
      return [...answers, ...(await this.runSome(jobs.slice(answers.length, answers.length + 1), lessStack))];
    }
    this.history = sinceFresh(this.history, jobs.slice(0, answers.length));
    const isAlive = reply.isAlive && isIntact && answers.at(-1)?.stop?.reason !== "memory";
    const next = all[answers.length];
    // An honest driver pauses only to make room, or to hand a fresh job to a new process.
    const isStuck = (answers.length === 0 && (isNew || isAlive)) || (!isAlive && !next?.fresh);
    if (next && isStuck && !answers.at(-1)?.stop) answers.push(stopped(ending));
    this.state = isAlive && !isStuck ? "alive" : "ended";
    return answers;
  }

  /** Going one job at a time finds the one that took the process down, if any did. */
  private async runSingly(jobs: readonly Job[]): Promise<Answer[]> {
    this.state = "dropped";
    const answers: Answer[] = [];
    for (const job of jobs) if (!answers.at(-1)?.stop) answers.push(...(await this.run([job])));
    return answers;
  }

  /** Makes sure that there is a process. False if the next job needs state that cannot be had again. */
  private async revive(isFresh: boolean, stackBytes?: number): Promise<boolean> {
    if (this.state === "new" || this.state === "alive") return true;
    if (this.state === "ended" && !isFresh) return false;
    await this.backend.load(this.workspace, true);
    this.state = "new";
    const history = this.history;
    try {
      for (let done = 0; !isFresh && done < history.length; ) {
        const answers = await this.runSome(history.slice(done), stackBytes);
        if (answers.at(-1)?.stop) return false;
        done += answers.length;
      }
      return true;
    } finally {
      this.history = history;
    }
  }

  /** As many of the jobs as go into one batch. */
  private fitting(jobs: readonly Job[]): [readonly Job[], Uint8Array] {
    const bytes = this.encode(jobs);
    if (bytes.length <= MOST_BATCH_BYTES) return [jobs, bytes];
    if (jobs.length === 1) throw new Error(`One case is larger than ${MOST_BATCH_BYTES / 2 ** 20} MB.`);
    return this.fitting(jobs.slice(0, Math.ceil(jobs.length / 2)));
  }
}

const stopped = (ending: Ending): Answer => ({ steps: [], stop: { ...ending, during: "step" } });

/**
 * WebAssembly runs on the JavaScript engine's stack, which Python cannot see, and whose end no `except` survives.
 * So a job that reached it runs again with a limit that makes Python raise RecursionError first.
 */
function stackAfter({ overflowBytes }: Reply, before = Infinity): number | undefined {
  const bytes = Math.floor(STACK_SHARE * Math.min(overflowBytes ?? 0, before));
  return bytes >= LEAST_STACK_BYTES ? bytes : undefined;
}
