import type { ScriptCase, StepsCase, TestCase } from "../model/assignment.ts";
import { expects } from "../model/expectations.ts";
import type { Job } from "../runners/protocol.ts";
import { type RunContext, seedOf, type Trial } from "./context.ts";
import { programSetting, stepSettings } from "./job-settings.ts";
import { testsJob } from "./test-jobs.ts";

/** A case's own seed. It follows from its name, so adding a case changes no other. */
export const caseSeed = (seed: number, { section, testCase }: Trial): number =>
  seedOf(`${seed}/${section.id}/${testCase.name}`);

/** The path of a section's module among the submission's files. */
export function moduleOf({ submission }: RunContext, file: string): string {
  return submission.modules[file] ?? file;
}

const made = new WeakMap<object, Map<string, unknown>>();
const VARIANTS_KEPT = 16;

/** Runners encode a job once and know it again by identity, so each submission must get the same objects. */
export function reused<Jobs>(source: object, settings: readonly unknown[], make: () => Jobs): Jobs {
  let variants = made.get(source);
  if (!variants || variants.size > VARIANTS_KEPT) {
    variants = new Map();
    made.set(source, variants);
  }
  const key = settings.join("/");
  if (!variants.has(key)) variants.set(key, make());
  return variants.get(key) as Jobs;
}

/** The job that runs a case. It holds nothing of what is expected. */
export function jobOf(context: RunContext, trial: Trial<StepsCase | ScriptCase | TestCase>): Job {
  const { section, testCase, cpuSeconds } = trial;
  if (testCase.kind === "test") return testsJob(context, [{ ...trial, testCase }]);
  const file = testCase.kind === "script" ? testCase.script : moduleOf(context, section.file);
  return reused(testCase, [context.seed, cpuSeconds, file], (): Job => {
    const fresh = { file, seed: caseSeed(context.seed, trial) };
    if (testCase.kind === "script") return { kind: "script", fresh, cpuSeconds, ...programSetting(testCase) };
    const statements = testCase.steps.map(({ statement }) => statement);
    const unchecked = testCase.steps.flatMap((step, index) => (expects(step, "value") ? [] : [index]));
    return {
      kind: "steps",
      fresh,
      cpuSeconds,
      statements,
      unchecked,
      settings: stepSettings(testCase),
    };
  });
}
