import type { Assignment, Case, Section } from "../model/assignment.ts";
import type { Verdict } from "./context.ts";

/**
 * The methods that hang whatever they are given, each with the verdict for the cases of other sections that need it.
 * That is known once all the public cases of a method's own section have run, and no call of it has ever returned.
 */
export function hopelessMethods(
  { sections }: Assignment,
  verdicts: ReadonlyMap<Case, Verdict>,
): Map<string, Verdict> {
  const hopeless = new Map<string, Verdict>();
  for (const { cases, covers } of sections) {
    const own = cases.filter(({ hidden }) => !hidden).map((testCase) => verdicts.get(testCase));
    if (own.includes(undefined)) continue;
    for (const method of covers) {
      // A skipped case shows that the section's budget is spent.
      const hang = own.find((verdict) => verdict?.culprit === method && verdict.status === "skipped");
      if (hang && !hasReturned(method, verdicts)) hopeless.set(method, { ...hang, step: undefined });
    }
  }
  return hopeless;
}

/** The verdict on a case that need not run, because it cannot get past one of those methods. */
export function foregoneVerdict(
  { covers }: Section,
  testCase: Case,
  hopeless: ReadonlyMap<string, Verdict>,
): Verdict | undefined {
  const needed = callsThatMustReturn(testCase).find(
    (method) => hopeless.has(method) && !covers.includes(method),
  );
  return needed === undefined ? undefined : hopeless.get(needed);
}

function hasReturned(method: string, verdicts: ReadonlyMap<Case, Verdict>): boolean {
  return [...verdicts].some(([testCase, { status, step }]) =>
    callsThatMustReturn(
      testCase,
      status === "passed" ? undefined : (step ?? 0) + Number(status === "failed"),
    ).includes(method),
  );
}

/** What the steps of a case call, up to `end`, where raising is not the point. */
function callsThatMustReturn(testCase: Case, end?: number): string[] {
  if (testCase.kind !== "steps") return [];
  return testCase.steps
    .slice(0, end)
    .filter(({ raises = "nothing" }) => raises === "nothing")
    .flatMap(({ calls, innerCalls = [] }) => (calls === undefined ? [] : [calls, ...innerCalls]));
}
