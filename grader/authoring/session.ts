import { compileOrRefuse } from "../engine/compile-steps.ts";
import { DEFAULT_SEED, type RunContext } from "../engine/context.ts";
import { commonOf, commonWith, workspaceOf } from "../engine/workspace.ts";
import type { Assignment } from "../model/assignment.ts";
import type { Submission } from "../model/submission.ts";
import type { Runner } from "../runners/protocol.ts";

/** Does some work with one submission open on a runner. */
export async function withSession<Value>(
  assignment: Assignment,
  submission: Submission,
  runner: Runner,
  work: (context: RunContext) => Promise<Value>,
  common = commonOf(assignment),
): Promise<Value> {
  await compileOrRefuse(assignment, runner);
  const session = await runner.open({ ...workspaceOf(assignment, submission), common });
  try {
    return await work({ assignment, submission, session, seed: DEFAULT_SEED });
  } finally {
    await session.close();
  }
}

/** The same for tests that run only now, and so are not worth a snapshot of their own. */
export const withTrialSession: typeof withSession = (assignment, submission, runner, work) =>
  withSession(assignment, submission, runner, work, commonWith(assignment.packages, [], []));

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
