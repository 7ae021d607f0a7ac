import type { Case, Step, StepsCase } from "./assignment.ts";
import { exceptionDue, expects } from "./expectations.ts";

// Jobs are kept by the identity of their case, so each way is made once.
const known = new WeakMap<StepsCase, StepsCase[]>();

/** Each way to pass a case, as a case of its own with no `either`. Most cases have one: themselves. */
export function waysOf(testCase: StepsCase): StepsCase[] {
  if (!testCase.either) return [testCase];
  const { either, ...first } = testCase;
  const shared = first.steps.slice(0, either.after);
  const ways = known.get(testCase) ?? [
    first,
    ...either.others.map((own) => ({ ...first, steps: [...shared, ...own] })),
  ];
  known.set(testCase, ways);
  return ways;
}

/** Whether a step says what must happen, beyond not crashing. */
export const checksSomething = (step: Step): boolean =>
  expects(step) ||
  (!step.isOptional && (step.setUp ? /^assert\b/ : /^\s*assert\b/m).test(step.statement.source));

/** Whether only a submission in Python can run a case. */
export function needsPython(testCase: Case): boolean {
  if (testCase.kind !== "steps") return testCase.kind !== "judge";
  const isForPython = (step: Step): boolean =>
    !step.statement.expression || step.stdin !== undefined || exceptionDue(step) === "SystemExit";
  return (
    testCase.files !== undefined ||
    testCase.steps.some(isForPython) ||
    !!testCase.either?.others.flat().some(isForPython)
  );
}
