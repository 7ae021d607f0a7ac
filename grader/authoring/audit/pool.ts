import type { Runner } from "../../runners/protocol.ts";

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
