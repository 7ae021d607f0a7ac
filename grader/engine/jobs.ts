import type { ScriptCase, StepsCase } from "../model/assignment.ts";
import type { Job } from "../runners/protocol.ts";
import type { RunContext, Trial } from "./context.ts";

/** A case's own seed. It follows from its name, so adding a case changes no other. (FNV-1a) */
export function caseSeed(seed: number, { section, testCase }: Trial): number {
  const text = `${seed}/${section.id}/${testCase.name}`;
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index += 1)
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return hash >>> 0;
}

/** The path of a section's module among the submission's files. */
export function moduleOf({ submission }: RunContext, file: string): string {
  return submission.modules[file] ?? file;
}

// Runners compile a job once and know it again by identity, so each submission must get the same objects.
const cache = new WeakMap<StepsCase | ScriptCase, { seed: number; job: Job }[]>();
const VARIANTS_KEPT = 4;

/** The job that runs a case. It holds nothing of what is expected. */
export function jobOf(context: RunContext, trial: Trial<StepsCase | ScriptCase>): Job {
  const { section, testCase, cpuSeconds } = trial;
  const file = testCase.kind === "script" ? testCase.script : moduleOf(context, section.file);
  const known = cache.get(testCase) ?? [];
  const found = known.find(
    ({ seed, job }) => seed === context.seed && job.cpuSeconds === cpuSeconds && job.fresh?.file === file,
  );
  if (found) return found.job;

  const fresh = { file, seed: caseSeed(context.seed, trial) };
  const job: Job =
    testCase.kind === "script"
      ? { kind: "script", fresh, cpuSeconds, code: testCase.code, stdin: testCase.stdin }
      : { kind: "steps", fresh, cpuSeconds, statements: testCase.steps.map(({ statement }) => statement) };
  cache.set(testCase, [{ seed: context.seed, job }, ...known].slice(0, VARIANTS_KEPT));
  return job;
}
