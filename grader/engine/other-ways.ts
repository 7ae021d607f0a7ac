// A case that ends in `either` passes by any one of its ways, and so does a dialogue with an open end.
import { type Case, type ScriptCase, type StepsCase, WHITESPACE_POLICIES } from "../model/assignment.ts";
import { waysOf } from "../model/ways.ts";
import type { Trial, Verdict } from "./context.ts";

/** Runs some of the first trials, and at least one, in one round trip. */
type Run = (trials: Trial<StepsCase | ScriptCase>[]) => Promise<Verdict[]>;

/**
 * Tries the further ways of each case whose first way failed, a round trip for each way.
 * It gives no verdict past a case that was stopped, so that the time budget is charged before those run.
 */
export async function withOtherWays(
  trials: readonly Trial[],
  first: readonly Verdict[],
  run: Run,
): Promise<Verdict[]> {
  const tries = first.map((verdict) => [verdict]);
  for (let way = 1; ; way += 1) {
    const waiting = tries.flatMap((verdicts, index) => {
      const trial = trials[index];
      const testCase = trial && nextWay(trial.testCase, verdicts);
      return testCase ? { index, trial: { ...trial, testCase } } : [];
    });
    if (waiting.length === 0) return tries.map(decide);
    const verdicts = await run(waiting.map(({ trial }) => trial));
    for (const [position, { index }] of waiting.entries()) {
      const verdict = verdicts[position];
      if (verdict) tries[index]?.push({ ...verdict, way });
      else tries.splice(index);
    }
  }
}

function nextWay(testCase: Case, tried: readonly Verdict[]): StepsCase | ScriptCase | undefined {
  const last = tried.at(-1);
  // A program that reads to the end of its input says its last words only when it gets there.
  if (testCase.kind === "script" && testCase.endsWaiting && tried.length === 1 && last?.status === "failed")
    return { ...testCase, endsWaiting: undefined };
  if (testCase.kind !== "steps" || !testCase.either || last?.status === "passed") return undefined;
  const failedBeforeTheChoice = (tried[0]?.step ?? -1) < testCase.either.after;
  return failedBeforeTheChoice ? undefined : waysOf(testCase)[tried.length];
}

function decide(tried: readonly Verdict[]): Verdict {
  const chosen = (tried.find(({ status }) => status === "passed") ??
    tried.find(({ isUnwritten }) => !isUnwritten) ??
    tried[0]) as Verdict;
  if (tried.length === 1) return chosen;
  const alsoTried = tried.filter((verdict) => verdict !== chosen);
  if (chosen.status === "passed") return { ...chosen, alsoTried };
  const passesWith = WHITESPACE_POLICIES.find((policy) => tried.some((one) => one.passesWith === policy));
  return { ...chosen, passesWith, alsoTried };
}
