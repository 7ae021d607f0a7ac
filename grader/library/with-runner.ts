import { openRunner, type RunnerOptions } from "../runners/open-runner.ts";
import type { Runner } from "../runners/protocol.ts";

/** Opens a runner, uses it and closes it. A runner starts nothing until it is used. */
export async function withRunner<Value>(
  options: RunnerOptions,
  use: (runner: Runner) => Promise<Value>,
): Promise<Value> {
  const runner = await openRunner(options);
  try {
    return await use(runner);
  } finally {
    await runner.close();
  }
}

/** The same with several runners, for work that goes on side by side. */
export function withRunners<Value>(
  count: number,
  options: RunnerOptions,
  use: (first: Runner, ...others: Runner[]) => Promise<Value>,
): Promise<Value> {
  return withRunner(options, (first) =>
    count > 1 ? withRunners(count - 1, options, (...others) => use(first, ...others)) : use(first),
  );
}
