// What each runtime provides. `session.ts` makes a runner of it.
import type { Isolation, Job, Runtime, Workspace } from "../protocol.ts";
import type { Ending } from "./read-answers.ts";

/** Runs a driver for one workspace at a time. */
export interface Backend {
  /** Starts afresh, with nothing left of any workspace before. `isAgain` if that was the same submission's. */
  load(workspace: Workspace, isAgain: boolean): Promise<{ runtime: Runtime; isolation: Isolation }>;
  /** Does what it can of the first `load` ahead. */
  warmUp?(): unknown;
  exchange(batch: Batch): Promise<Reply>;
  /** The submission is done with. */
  release?(): Promise<void>;
  close(): Promise<void>;
}

/** Jobs as a driver reads them. */
export type EncodeJobs = (jobs: readonly Job[]) => Uint8Array;

/** Jobs on their way to a driver. */
export interface Batch {
  jobs: Uint8Array;
  count: number;
  /** The most CPU time that any of the jobs has. */
  longestSeconds: number;
  /** The `allSeconds` of the jobs of tests together. */
  testSeconds: number;
  /** Whether the first job has a `fresh`. */
  isFresh: boolean;
  /** How much of its own stack embedded Python may use before it raises RecursionError. */
  stackBytes?: number;
}

/** What the driver wrote, and what became of it. */
export interface Reply {
  transcript: string;
  /** False if the workspace must be loaded again. */
  isAlive: boolean;
  ending?: Ending;
  /** The transcript went down with the process, so any of the jobs may be at fault. */
  isLost?: boolean;
  /** How much of its own stack embedded Python was using when the JavaScript engine's ran out. */
  overflowBytes?: number;
}

/** The machine, not the submission, broke off the work. It is worth another try. */
export class Interruption extends Error {}

/** The interruption that a signal means, if it is one that people and the system send to end a program. */
export function killedFromOutside(signal: string | undefined): Interruption | undefined {
  if (!/^SIG(KILL|TERM|HUP|INT)$/.test(signal ?? "")) return undefined;
  return new Interruption(
    `The process that ran the code was ended from outside (${signal}). The machine may be short of memory.`,
  );
}
