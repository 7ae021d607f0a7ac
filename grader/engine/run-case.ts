import type { Case, ScriptCase, Section, StepsCase } from "../model/assignment.ts";
import { needsPython } from "../model/ways.ts";
import { fullTrial, type RunContext, type Trial, type Verdict } from "./context.ts";
import { explainMissingFile } from "./explain/load.ts";
import { jobOf } from "./jobs.ts";
import { withOtherWays } from "./other-ways.ts";
import { PYTHON_ONLY, replay } from "./replay.ts";
import { runJudge } from "./run-judge.ts";
import { runTests } from "./run-tests.ts";

type Plain = Trial<StepsCase | ScriptCase>;

/** Runs one case by itself on an open session, with the same explanation as a whole check gives. */
export async function runCase(context: RunContext, section: Section, testCase: Case): Promise<Verdict> {
  if (!(section.file in context.submission.modules))
    return { status: "error", failure: explainMissingFile(context, section.file) };
  const [verdict] = await runTrials(context, [fullTrial(context.assignment, section, testCase)]);
  return verdict as Verdict;
}

/** Runs as many of the first trials as one round trip can, and at least one, and gives their verdicts. */
export async function runTrials(
  context: RunContext,
  trials: readonly [Trial, ...Trial[]],
): Promise<Verdict[]> {
  const canRun = (testCase: Case): boolean =>
    context.submission.language === "python" || !needsPython(testCase);
  const [{ testCase, ...first }] = trials;
  if (!canRun(testCase)) return [PYTHON_ONLY];
  if (testCase.kind === "judge") return [await runJudge(context, { ...first, testCase })];
  if (testCase.kind === "test") return (await runTests(context, [{ ...first, testCase }])) as Verdict[];

  const end = trials.findIndex(
    ({ testCase: one }) => one.kind === "judge" || one.kind === "test" || !canRun(one),
  );
  const batch = trials.slice(0, end < 0 ? undefined : end) as Plain[];
  const run = async (some: readonly Plain[]): Promise<Verdict[]> => {
    const answers = await context.session.run(some.map((trial) => jobOf(context, trial)));
    return answers.map((answer, index) => replay(context, some[index] as Plain, answer));
  };
  return withOtherWays(batch, await run(batch), run);
}
