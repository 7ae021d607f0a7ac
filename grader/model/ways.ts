import type { StepsCase } from "./assignment.ts";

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
