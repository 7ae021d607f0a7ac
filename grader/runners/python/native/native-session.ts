import { type Ending, jobBytes, readAnswers } from "../../host/read-answers.ts";
import type { Answer, Frame, Job, Runtime, Session, Workspace } from "../../protocol.ts";
import { encodeJobs, encodeWorkspace } from "../driver/encode-request.ts";
import type { Backend, Reply } from "./backend.ts";

const MOST_REQUEST_BYTES = 2 ** 24;
const MOST_FRAMES = 20;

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

/** Why a process broke off its answers. */
function endingOf(reply: Reply, workspace: Workspace): Ending {
  const frames = framesIn(reply.dump ?? "", workspace);
  const where = frames.length > 0 ? { frames } : {};
  if (reply.overrun) return { reason: reply.overrun, ...where };
  if (reply.signal === "SIGPROF") return { reason: "cpu", ...where };
  if (reply.signal) return { reason: "crash", detail: reply.signal, ...where };
  if (reply.exitCode !== undefined) return { reason: "exit", detail: `os._exit(${reply.exitCode})` };
  return { reason: "crash", detail: "it stopped answering the grader" };
}

/** The student's own frames in what `faulthandler` wrote, which lists the innermost first. */
function framesIn(dump: string, { files, provided }: Workspace): Frame[] {
  return [...dump.matchAll(/^ {2}File "(.*)", line ([1-9]\d{0,8}) in (.{1,200})$/gm)]
    .map(([, file = "", line, name = ""]) => ({
      file: unescaped(file),
      line: Number(line),
      function: unescaped(name),
    }))
    .filter(({ file }) => files.has(file) && !provided.includes(file))
    .slice(0, MOST_FRAMES)
    .reverse();
}

function unescaped(text: string): string {
  return text.replaceAll(/\\(x[\da-f]{2}|u[\da-f]{4})/g, (_, code: string) =>
    String.fromCharCode(Number.parseInt(code.slice(1), 16)),
  );
}
