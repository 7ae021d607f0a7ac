import { compileOrRefuse } from "../engine/compile-steps.ts";
import { DEFAULT_SEED, type RunContext } from "../engine/context.ts";
import { commonOf, commonWith, workspaceOf } from "../engine/workspace.ts";
import type { Assignment } from "../model/assignment.ts";
import type { Submission } from "../model/submission.ts";
import type { Runner } from "../runners/protocol.ts";

/** Does some work with one submission open on a runner. `isTrial` is for tests that run only now, with no steps. */
export async function withSession<Value>(
  assignment: Assignment,
  submission: Submission,
  runner: Runner,
  work: (context: RunContext) => Promise<Value>,
  { isTrial = false } = {},
): Promise<Value> {
  // Those are not worth a snapshot of their own, which compiling would make too.
  if (!isTrial) await compileOrRefuse(assignment, runner);
  const common = isTrial ? commonWith(assignment.packages, [], []) : commonOf(assignment);
  const session = await runner.open({ ...workspaceOf(assignment, submission), common });
  try {
    return await work({ assignment, submission, session, seed: DEFAULT_SEED });
  } finally {
    await session.close();
  }
}

/** The same for a trial. */
export const withTrialSession: typeof withSession = (assignment, submission, runner, work) =>
  withSession(assignment, submission, runner, work, { isTrial: true });

/** Does the work for every item, one item at a time on each runner, and gives the results in the items' order. */
export async function shareOut<Item, Value>(
  items: readonly Item[],
  runners: readonly Runner[],
  work: (item: Item, runner: Runner) => Promise<Value>,
): Promise<Value[]> {
  const outcomes: Value[] = [];
  const queue = items.entries();
  await Promise.all(
    runners.map(async (runner) => {
      for (const [index, item] of queue) outcomes[index] = await work(item, runner);
    }),
  );
  return outcomes;
}
