import type { Case, ScriptCase, Section, StepsCase } from "../model/assignment.ts";
import { needsPython } from "../model/ways.ts";
import { TimeBudget } from "./budget.ts";
import type { RunContext, Trial, Verdict } from "./context.ts";
import { explainMissingFile } from "./explain/load.ts";
import { jobOf } from "./jobs.ts";
import { withOtherWays } from "./other-ways.ts";
import { PYTHON_ONLY, replay } from "./replay.ts";
import { runJudge } from "./run-judge.ts";
import { runTests } from "./run-tests.ts";

/** Runs one case by itself on an open session, with the same explanation as a whole check gives. */
export async function runCase(context: RunContext, section: Section, testCase: Case): Promise<Verdict> {
  if (!(section.file in context.submission.modules)) {
    return { status: "error", failure: explainMissingFile(context, section.file) };
  }
  const [verdict] = await runTrials(context, [new TimeBudget(context.assignment).trial(section, testCase)]);
  return verdict;
}

/** Runs as many of the first trials as one round trip can, and at least one, and gives their verdicts. */
export async function runTrials(
  context: RunContext,
  trials: readonly [Trial, ...Trial[]],
): Promise<[Verdict, ...Verdict[]]> {
  const [first] = trials;
  if (first.testCase.kind === "judge")
    return [await runJudge(context, { ...first, testCase: first.testCase })];
  if (first.testCase.kind === "test" && context.submission.language === "python") {
    const [verdict] = await runTests(context, [{ ...first, testCase: first.testCase }]);
    if (verdict) return [verdict];
  }

  const batch = [];
  for (const trial of trials) {
    const { testCase } = trial;
    if (
      testCase.kind === "judge" ||
      testCase.kind === "test" ||
      (context.submission.language !== "python" && needsPython(testCase))
    )
      break;
    batch.push({ ...trial, testCase });
  }
  if (batch.length === 0) return [PYTHON_ONLY];
  const run = async (some: readonly Trial<StepsCase | ScriptCase>[]): Promise<Verdict[]> => {
    const answers = await context.session.run(some.map((trial) => jobOf(context, trial)));
    return some.flatMap((trial, index) => {
      const answer = answers[index];
      return answer ? replay(context, trial, answer) : [];
    });
  };
  const [verdict, ...others] = await withOtherWays(batch, await run(batch), run);
  if (!verdict) throw new Error(`The runner gave no answer for the case "${first.testCase.name}".`);
  return [verdict, ...others];
}
