import { messageOf } from "../../../support/errors.ts";
import type { Runtime, Workspace } from "../../protocol.ts";
import type { Batch } from "../backend.ts";
import { SharedLog } from "./shared-log.ts";
import type { Finish, Kept, Opening, Report } from "./thread.ts";

/** A runtime inside a thread, with a workspace in place. */
export interface Interpreter {
  runtime: Runtime;
  keep?: Kept;
  run(batch: Batch): Finish;
  /** Takes another workspace, if nothing of the last one would remain, and gives what is new to keep. */
  reopen?(workspace: Workspace, isAgain: boolean): Kept | undefined;
}

/** Where an interpreter tells of its progress. */
export interface Progress {
  /** Takes whole lines of the transcript. */
  write(lines: Uint8Array): void;
  /** The CPU seconds allowed from now on. */
  restartClock(seconds: number): void;
}

/** The thread's side of `threadBackend`: a handler for its requests. */
export function serve(
  open: (workspace: Workspace, kept: Kept, progress: Progress) => Interpreter | Promise<Interpreter>,
  post: (report: Report) => void,
): (request: Opening | Batch) => void {
  let interpreter: Interpreter | undefined;
  let log: SharedLog | undefined;
  let isLogFull = false;
  const decoder = new TextDecoder();
  const progress: Progress = {
    write(lines) {
      isLogFull ||= !log?.append(lines);
      if (isLogFull) post(decoder.decode(lines));
    },
    restartClock: (seconds) => (log ? log.restartClock(seconds) : post(seconds)),
  };

  async function greet({ workspace, isAgain, kept = {}, log: buffer }: Opening): Promise<Finish> {
    if (interpreter) {
      const keep = interpreter.reopen?.(workspace, isAgain);
      return { runtime: keep && interpreter.runtime, keep };
    }
    log = buffer && new SharedLog(buffer);
    interpreter = await open(workspace, kept, progress);
    return { runtime: interpreter.runtime, keep: interpreter.keep };
  }

  return (request) => {
    isLogFull = false;
    if ("workspace" in request)
      greet(request).then(post, (error) => post({ ending: { reason: "crash", detail: messageOf(error) } }));
    else if (interpreter) post(interpreter.run(request));
  };
}
