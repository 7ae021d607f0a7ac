import { resolve } from "node:path";
import { afterAll } from "vitest";
import { judges } from "../battleship/judges/registry.ts";
import type { CheckOptions } from "../library/check.ts";
import { gradeWork } from "../library/grade-work.ts";
import { prepareWork } from "../library/prepare-work.ts";
import type { Result } from "../model/result.ts";
import { openRunner } from "../runners/open-runner.ts";
import type { Runner } from "../runners/protocol.ts";
import { packageRoot } from "../support/paths.ts";

const runners = new Map<string | undefined, Promise<Runner>>();

afterAll(async () => {
  for (const runner of runners.values()) await (await runner).close();
  runners.clear();
});

/** Like `check`, on a runner that the whole test file shares, so one at a time. `path` starts at the repository. */
export async function gradeSample(
  assignment: string,
  path: string,
  options: CheckOptions = {},
): Promise<Result> {
  const work = await prepareWork(resolve(packageRoot, path), { ...options, assignment, judges });
  const runner = runners.get(options.python) ?? openRunner({ python: options.python });
  runners.set(options.python, runner);
  return gradeWork(work, await runner, { mends: "never", ...options });
}
