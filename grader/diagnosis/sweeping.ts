// A bug in what most cases build on, such as where an object is put, fails rules all over the suite.
import type { Step } from "../model/assignment.ts";
import { exceptionDue, expects } from "../model/expectations.ts";
import { showValue } from "../model/show-value.ts";
import { calledIn, isConstructor, type Run, testedBy } from "./failed-cases.ts";
import { allTested, type Evidence, is, isWrongAnswer, type Suspect, telling } from "./suspects.ts";

/** A check that fails in this share of the cases that make it is not failing over what one rule is about. */
const SWEEPING = 0.35;
const FEWEST_CASES = 4;

const isWrongRefusal = (suspect: Suspect): boolean =>
  is(suspect, "crash") && suspect.symptom.mark.startsWith("AssertionError");

/** What a step asks: the function, and the value or that it is output. */
function checkOf(step: Step): string | undefined {
  if (exceptionDue(step) !== undefined || step.calls === undefined) return undefined;
  const expected = step.returns ?? step.equals;
  const value = expected ? showValue(expected.value) : step.returnsMatching;
  return `${step.calls} ${value ?? (expects(step, "output") ? "output" : "")}`;
}

/** The checks that fail widely in the public cases. */
function sweepingChecks({ runs, bundles }: Evidence): Set<string> {
  const wrong = bundles
    .filter(({ symptoms }) => symptoms.some(({ kind }) => kind === "answer" || kind === "symbols"))
    .flatMap(({ cases }) => cases.map(({ verdict }) => verdict));
  if (wrong.length < 2) return new Set();
  const tallies = new Map<string, { made: number; failed: number }>();
  for (const { testCase, verdict, steps } of runs) {
    const isWrong = wrong.includes(verdict);
    if (testCase.hidden || (verdict.status !== "passed" && !isWrong)) continue;
    for (const check of new Set(steps.flatMap((step) => checkOf(step) ?? []))) {
      const { made = 0, failed = 0 } = tallies.get(check) ?? {};
      tallies.set(check, {
        made: made + 1,
        failed: failed + Number(isWrong && check === lastCheck({ steps })),
      });
    }
  }
  const wide = [...tallies].filter(([, { made, failed }]) => failed >= Math.max(2, made * SWEEPING));
  return new Set(wide.map(([check]) => check));
}

function lastCheck({ steps }: Pick<Run, "steps">): string | undefined {
  const step = steps.at(-1);
  return step && checkOf(step);
}

/** Whether most of a suspect's cases call a function, themselves or through the student's code. */
function involves(suspect: Suspect, name: string, { outline }: Evidence): boolean {
  const cases = telling(suspect);
  const callers = [...new Set(cases.flatMap(calledIn))].filter(
    (call) => call === name || (!isConstructor(name) && outline.leadsTo(call, name)),
  );
  return (
    cases.filter((one) => calledIn(one).some((call) => callers.includes(call))).length > cases.length / 2
  );
}

/** For each suspect that stands for a sweeping bug or is its doing, the one that stands for it. */
export function sweepsOf(suspects: readonly Suspect[], evidence: Evidence): Map<Suspect, Suspect> {
  const checks = sweepingChecks(evidence);
  const isSwept = (suspect: Suspect): boolean =>
    isWrongRefusal(suspect)
      ? telling(suspect).length >= FEWEST_CASES
      : isWrongAnswer(suspect) && telling(suspect).some((one) => checks.has(lastCheck(one) ?? ""));
  const sweeps = new Map<Suspect, Suspect>();
  let left = suspects.filter(({ example }) => !example.testCase.hidden && example.testCase.kind === "steps");
  for (;;) {
    const swept = left.filter(isSwept);
    const cause = likeliest(swept, evidence);
    if (!cause) return sweeps;
    const { owner = "" } = cause;
    // A function that refuses legal calls so widely has the wrong idea of what is legal.
    const misjudges = swept.some((one) => isWrongRefusal(one) && one.owner === owner);
    const isPicture = cause.example.observer === owner && is(cause, "symbols");
    const isDoing = (one: Suspect): boolean => {
      if (isWrongAnswer(one) || swept.includes(one))
        return involves(one, owner, evidence) && !(isPicture && isConfirmed(one));
      return misjudges && one.owner === owner && (is(one, "refusal") || isWrongRefusal(one));
    };
    for (const one of left) if (one === cause || isDoing(one)) sweeps.set(one, cause);
    left = left.filter((one) => !sweeps.has(one));
  }
}

/** A second way of looking saw it too, so it is no fault of the picture. */
function isConfirmed(suspect: Suspect): boolean {
  return telling(suspect).some(({ verdict }) => verdict.alsoTried?.some(({ isUnwritten }) => !isUnwritten));
}

/** The suspect whose function takes part in the most of the widely failing checks. */
function likeliest(swept: readonly Suspect[], evidence: Evidence): Suspect | undefined {
  const isOwn = ({ owner = "", example }: Suspect): boolean => testedBy(example.section).includes(owner);
  const order = allTested(evidence);
  const isReliedOn = ({ effects }: Suspect): number => Number(effects.some(({ relies }) => relies));
  const reach = ({ owner = "" }: Suspect): number =>
    swept.filter((one) => involves(one, owner, evidence)).flatMap(telling).length;
  // A constructor takes part in everything. Of other functions in the same failures, the first can mislead the rest.
  const ranked = swept
    .filter((one) => isOwn(one) && !isConstructor(one.owner))
    .toSorted(
      (a, b) =>
        reach(b) - reach(a) ||
        isReliedOn(b) - isReliedOn(a) ||
        order.indexOf(a.owner ?? "") - order.indexOf(b.owner ?? "") ||
        Number(isWrongRefusal(a)) - Number(isWrongRefusal(b)),
    );
  return ranked[0];
}
