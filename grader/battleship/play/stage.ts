import type { RunContext } from "../../engine/context.ts";
import { workspaceOf } from "../../engine/workspace.ts";
import type { Assignment } from "../../model/assignment.ts";
import type { Submission } from "../../model/submission.ts";
import type { Runner, Session } from "../../runners/protocol.ts";

/** The code that a game is played on. It can be loaded again, so that a student can mend it and play on. */
export interface Stage {
  /** Reads the files as they are now and starts them, in place of the earlier load. */
  load(): Promise<RunContext>;
  close(): Promise<void>;
}

/** A stage on a runner, which stays the caller's to close. Each load takes the next seed. */
export function openStage(
  assignment: Assignment,
  runner: Runner,
  readSubmission: () => Promise<Submission>,
  seed: number = Math.floor(Math.random() * 2 ** 32),
): Stage {
  let session: Session | undefined;
  let loads = 0;
  const close = async (): Promise<void> => {
    const earlier = session;
    session = undefined;
    await earlier?.close();
  };
  return {
    close,
    async load() {
      const submission = await readSubmission();
      await close();
      session = await runner.open(workspaceOf(assignment, submission));
      return { assignment, submission, session, seed: (seed + loads++) % 2 ** 32 };
    },
  };
}
