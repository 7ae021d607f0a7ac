import type { Assignment, Case, Section, StepsCase } from "../model/assignment.ts";
import { exceptionDue } from "../model/expectations.ts";
import { waysOf } from "../model/ways.ts";
import { callsOf } from "./call-names.ts";
import type { Verdict } from "./context.ts";

/** Gives a verdict to each case that waits on a method which never returns, and returns the others. */
export function withoutForegone<Waiting extends { section: Section; testCase: Case }>(
  assignment: Assignment,
  waiting: readonly Waiting[],
  verdicts: Map<Case, Verdict>,
): Waiting[] {
  const hanging = hangingMethods(assignment, verdicts);
  return waiting.filter(({ section, testCase }) => {
    const hangs = (testCase.kind === "steps" ? waysOf(testCase) : []).map((way) =>
      callsThatMustReturn(way)
        .filter((method) => !section.covers.includes(method))
        .map((method) => hanging.get(method))
        .find(Boolean),
    );
    const verdict = hangs.every(Boolean) ? hangs[0] : undefined;
    if (verdict) verdicts.set(testCase, verdict);
    return !verdict;
  });
}

/**
 * The methods that hang whatever they are given, each with the verdict for the cases of other sections that need it.
 * That is known once all the public cases of a method's own section have run, and no call of it has ever returned.
 */
function hangingMethods(
  { sections }: Assignment,
  verdicts: ReadonlyMap<Case, Verdict>,
): Map<string, Verdict> {
  const hanging = new Map<string, Verdict>();
  for (const { cases, covers } of sections) {
    const own = cases.filter(({ hidden }) => !hidden).map((testCase) => verdicts.get(testCase));
    if (own.includes(undefined)) continue;
    for (const method of covers) {
      // A skipped case shows that the section's budget is spent.
      const hang = own.find((verdict) => verdict?.culprit === method && verdict.status === "skipped");
      if (hang && !hasReturned(method, verdicts))
        hanging.set(method, { ...hang, step: undefined, way: undefined, alsoTried: undefined });
    }
  }
  return hanging;
}

function hasReturned(method: string, verdicts: ReadonlyMap<Case, Verdict>): boolean {
  return [...verdicts].some(
    ([testCase, { status, step, way = 0 }]) =>
      testCase.kind === "steps" &&
      callsThatMustReturn(
        waysOf(testCase)[way] ?? testCase,
        status === "passed" ? undefined : (step ?? 0) + Number(status === "failed"),
      ).includes(method),
  );
}

/** What the steps of a case call, up to `end`, where the call is sure to be made and raising is not the point. */
function callsThatMustReturn(testCase: StepsCase, end?: number): string[] {
  return testCase.steps
    .slice(0, end)
    .filter((step) => exceptionDue(step) === undefined && step.statement.expression && !step.isIndirect)
    .flatMap(callsOf);
}
