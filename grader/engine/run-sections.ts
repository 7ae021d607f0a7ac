import type { Case, Section, TestCase } from "../model/assignment.ts";
import { TimeBudget } from "./budget.ts";
import type { RunContext, Trial, Verdict } from "./context.ts";
import { withoutForegone } from "./hanging-methods.ts";
import type { Loaded } from "./load-files.ts";
import { runTrials } from "./run-case.ts";
import { runTests } from "./run-tests.ts";
import { isSameFile } from "./test-jobs.ts";

/** How a run may be watched or cut short. */
export interface RunOptions {
  /** End at the first scored case that does not pass. The cases not reached are left out of the result. */
  stopAtFirstFailure?: boolean;
  /** Called as cases finish. */
  onProgress?: (done: number, total: number) => void;
  /** Called once the public cases have run, and again after the hidden ones. It may run jobs of its own. */
  afterCases?: (context: RunContext, verdicts: ReadonlyMap<Case, Verdict>) => Promise<void>;
}

interface Waiting {
  section: Section;
  testCase: Case;
}

/** One stop tends to bring more, and all that follows a stop in its batch must be sent again. */
const BATCH_AFTER_A_STOP = 16;

/** Runs the cases of the given sections, and gives the verdict on each. */
export async function runSections(
  context: RunContext,
  sections: readonly Section[],
  loaded: ReadonlyMap<string, Loaded>,
  { stopAtFirstFailure, onProgress, afterCases }: RunOptions,
): Promise<Map<Case, Verdict>> {
  const verdicts = new Map<Case, Verdict>();
  const publicCases: Waiting[] = [];
  const hiddenCases: Waiting[] = [];
  for (const section of sections) {
    const failure = loaded.get(section.file)?.failure;
    for (const testCase of section.cases) {
      // A script or a test may run the file as a program, which can work although importing it does not.
      const isRunAsProgram =
        (testCase.kind === "script" || testCase.kind === "test") &&
        section.file in context.submission.modules;
      if (failure && !isRunAsProgram) verdicts.set(testCase, { status: "error", failure });
      else (testCase.hidden ? hiddenCases : publicCases).push({ section, testCase });
    }
  }
  const total = verdicts.size + publicCases.length + hiddenCases.length;
  const budget = new TimeBudget(context.assignment);
  const isOver = (): boolean =>
    stopAtFirstFailure === true &&
    [...verdicts].some(([{ points }, { status }]) => points > 0 && status !== "passed");
  let batchSize = stopAtFirstFailure || onProgress ? BATCH_AFTER_A_STOP : total;

  // Hidden cases come last and are sent apart, so that no public answer can carry anything of them.
  for (let waiting of [publicCases, hiddenCases]) {
    while (!isOver()) {
      if (budget.hasLostTime) waiting = withoutForegone(context.assignment, waiting, verdicts);
      const answered = await runNext(context, waiting, budget, batchSize);
      if (answered.length === 0) break;
      for (const [trial, verdict] of answered) {
        verdicts.set(trial.testCase, verdict);
        budget.charge(trial, verdict);
        if (budget.hasLostTime || verdict.failure?.stop) batchSize = BATCH_AFTER_A_STOP;
      }
      waiting = waiting.filter(({ testCase }) => !verdicts.has(testCase));
      onProgress?.(verdicts.size, total);
    }
    await afterCases?.(context, verdicts);
  }
  return verdicts;
}

/** Runs some of the first cases that wait. A course's own test brings the others of its file with it. */
async function runNext(
  context: RunContext,
  waiting: readonly Waiting[],
  budget: TimeBudget,
  batchSize: number,
): Promise<[Trial, Verdict][]> {
  const next = waiting[0]?.testCase;
  const isTest = next?.kind === "test" && context.submission.language === "python";
  const some = isTest
    ? waiting.filter(({ testCase }) => testCase.kind === "test" && isSameFile(next, testCase))
    : waiting.slice(0, batchSize);
  const trials = some.map(({ section, testCase }) => budget.trial(section, testCase)) as [Trial<TestCase>];
  const answered = next ? await (isTest ? runTests : runTrials)(context, trials) : [];
  return trials.flatMap((trial, index) => (answered[index] ? [[trial, answered[index]]] : []));
}
