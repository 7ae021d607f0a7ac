import type { CallsJob } from "../runners/protocol.ts";

/** The CPU limit applies to each job, so a judge that needs many calls does not punish slow, correct code. */
const CALLS_PER_JOB = 250;
const VARIANTS_KEPT = 16;

// Runners encode a job once and know it again by identity.
const cache = new WeakMap<CallsJob["args"], Map<string, CallsJob[]>>();

/** One large request as jobs of bounded size, in the same order. Only the first starts afresh. */
export function callsJobs(whole: CallsJob): CallsJob[] {
  const key = [whole.function, whole.times, whole.cpuSeconds, whole.fresh?.file, whole.fresh?.seed].join("/");
  let known = cache.get(whole.args);
  if (!known || known.size > VARIANTS_KEPT) {
    known = new Map();
    cache.set(whole.args, known);
  }
  const jobs = known.get(key) ?? split(whole);
  known.set(key, jobs);
  return jobs;
}

function split({ fresh, args, times, ...common }: CallsJob): CallsJob[] {
  const jobs: CallsJob[] = [];
  const listsPerJob = Math.max(1, Math.floor(CALLS_PER_JOB / times));
  for (let start = 0; start < args.length; start += listsPerJob) {
    const some = args.slice(start, start + listsPerJob);
    for (let left = times; left > 0; left -= CALLS_PER_JOB) {
      const job = { ...common, args: some, times: Math.min(left, CALLS_PER_JOB) };
      jobs.push(jobs.length === 0 && fresh ? { ...job, fresh } : job);
    }
  }
  return jobs;
}
