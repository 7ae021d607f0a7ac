// Jobs on edited code, so that one session can try thousands of edits. They are for Python only.
import type { Edits, Job } from "./protocol.ts";

const originals = new WeakMap<Job, Job>();

/** A job that loads edited code. One that goes on from the job before keeps that job's edits. */
export function withEdits(job: Job, edits: Edits): Job {
  if (!job.fresh) return job;
  const edited = { ...job, fresh: { ...job.fresh, edits } };
  originals.set(edited, job);
  return edited;
}

/** The job without its edits, whose content a runner may have encoded already. */
export const originalOf = (job: Job): Job => originals.get(job) ?? job;
