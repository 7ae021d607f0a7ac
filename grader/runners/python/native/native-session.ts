import type { Answer, Job, Runtime, Session, Workspace } from "../../protocol.ts";
import { encodeJobs, encodeWorkspace, jobBytes } from "../driver/encode-request.ts";
import { readAnswers } from "../driver/read-answers.ts";
import type { Backend } from "./backend.ts";
import { endingOf } from "./ending.ts";

const MOST_REQUEST_BYTES = 2 ** 24;

/** One submission on native Python. Its process starts with the first job, and again after each kill. */
export function nativeSession(backend: Backend, runtime: Runtime, workspace: Workspace): Session {
  const { limits } = workspace;
  const encoded = encodeWorkspace(workspace);
  // Rounded up, so that one submission after another asks for the same size and finds a child ready.
  const areaBytes =
    jobBytes(limits) + MOST_REQUEST_BYTES * (1 + Math.ceil(encoded.length / MOST_REQUEST_BYTES));
  let isAlive = false;

  async function runSome(all: readonly Job[]): Promise<Answer[]> {
    const [jobs, bytes] = fitting(all);
    const isNew = !isAlive;
    if (isNew && !jobs[0]?.fresh) throw new Error("The first job of a session needs a `fresh`.");
    const reply = await backend.exchange({
      workspace: isNew ? encoded : undefined,
      jobs: bytes,
      jobCount: jobs.length,
      longestSeconds: jobs.reduce((most, job) => Math.max(most, job.cpuSeconds), limits.cpuSeconds),
      areaBytes,
      limits,
    });
    const { answers, isIntact } = readAnswers(reply.transcript, jobs, limits, endingOf(reply, workspace));
    isAlive = reply.isAlive && isIntact && answers.at(-1)?.stop?.reason !== "memory";
    const next = all[answers.length];
    // An honest driver pauses only to make room, or to hand a fresh job to a new process.
    const isStuck = (answers.length === 0 && (isNew || isAlive)) || (!isAlive && !next?.fresh);
    if (next && isStuck && !answers.at(-1)?.stop) {
      isAlive = false;
      answers.push({ steps: [], stop: { ...endingOf(reply, workspace), during: "step" } });
    }
    return answers;
  }

  let hasRun = false;
  return {
    runtime,
    isolation: backend.isolation,
    async run(jobs) {
      const answers: Answer[] = [];
      while (answers.length < jobs.length && !answers.at(-1)?.stop) {
        const rest = jobs.slice(answers.length);
        if (hasRun && !isAlive && !rest[0]?.fresh) {
          const stop = { reason: "crash", during: "step", detail: "its process had already ended" } as const;
          answers.push({ steps: [], stop });
        } else answers.push(...(await runSome(rest)));
        hasRun = true;
      }
      return answers;
    },
    close: () => backend.release(),
  };
}

/** As many of the jobs as go into one request. */
function fitting(jobs: readonly Job[]): [readonly Job[], Uint8Array] {
  const bytes = encodeJobs(jobs);
  if (bytes.length <= MOST_REQUEST_BYTES) return [jobs, bytes];
  if (jobs.length === 1) throw new Error(`One case is larger than ${MOST_REQUEST_BYTES / 2 ** 20} MB.`);
  return fitting(jobs.slice(0, Math.ceil(jobs.length / 2)));
}
