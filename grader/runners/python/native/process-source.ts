import type { Limits } from "../../../model/assignment.ts";
import type { Batch } from "../../host/backend.ts";
import { jobBytes } from "../../host/read-answers.ts";
import type { Isolation } from "../../protocol.ts";

/** A way to get processes that run the driver, one at a time. */
export interface ProcessSource {
  readonly isolation: Isolation;
  /** False once it can give no more. */
  isAlive(): boolean;
  exchange(request: ProcessRequest): Promise<ProcessReply>;
  /** Ends the submission's process. */
  release(): Promise<void>;
  close(): Promise<void>;
}

/** Jobs for the submission's process. */
export interface ProcessRequest extends Batch {
  /** Present if a new process is wanted. */
  workspace?: Uint8Array;
  /** The size of each of the two areas that the process shares with the fork server. */
  areaBytes: number;
  limits: Limits;
}

/** What the process wrote, and what became of it. */
export interface ProcessReply {
  transcript: string;
  isAlive: boolean;
  overrun?: "cpu" | "wall-clock" | "memory";
  signal?: string;
  exitCode?: number;
  /** What `faulthandler` wrote as it died. */
  dump?: string;
}

/** A request as `host/messages.py` reads it. */
export function requestBytes(request: ProcessRequest): Buffer {
  const { workspace = new Uint8Array(), jobs, limits } = request;
  const fields = [
    workspace.length,
    jobs.length,
    request.count,
    // With room for the lines that are not counted, such as a stop.
    jobBytes(limits) + 2 ** 20,
    request.areaBytes,
    limits.memoryMegabytes * 2 ** 20,
    limits.cpuSeconds,
    request.longestSeconds,
    limits.wallSeconds,
  ];
  const header = Buffer.allocUnsafe(8 * fields.length);
  for (const [index, field] of fields.entries()) header.writeDoubleLE(field, 8 * index);
  return Buffer.concat([header, workspace, jobs]);
}
