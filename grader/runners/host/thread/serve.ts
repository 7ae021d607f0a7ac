import { messageOf } from "../../../support/errors.ts";
import type { Job, Runtime, Workspace } from "../../protocol.ts";
import type { Greeting, ThreadRequest } from "./thread.ts";

/** A runtime inside a thread, with a workspace in place. It reports its progress as it goes. */
export interface Interpreter {
  runtime: Runtime;
  keep?: unknown;
  run(jobs: readonly Job[]): void;
}

/** The thread's side of `threadRunner`: a handler for its requests. */
export function serve(
  open: (workspace: Workspace, kept: unknown) => Interpreter | Promise<Interpreter>,
  greet: (greeting: Greeting) => void,
): (request: ThreadRequest) => void {
  let interpreter: Interpreter | undefined;

  async function start(workspace: Workspace, kept: unknown): Promise<Greeting> {
    try {
      interpreter = await open(workspace, kept);
      return { runtime: interpreter.runtime, keep: interpreter.keep };
    } catch (error) {
      return { fault: messageOf(error) };
    }
  }

  return (request) => {
    if ("jobs" in request) interpreter?.run(request.jobs);
    else void start(request.workspace, request.kept).then(greet);
  };
}
