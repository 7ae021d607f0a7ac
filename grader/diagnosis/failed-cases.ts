import { callsOf } from "../engine/call-names.ts";
import type { Verdict } from "../engine/context.ts";
import type { Assignment, Case, Rule, Section, Step } from "../model/assignment.ts";
import { expects } from "../model/expectations.ts";
import type { Failure } from "../model/failure.ts";
import { waysOf } from "../model/ways.ts";

/** A case as it ran. */
export interface Run {
  section: Section;
  /** Of a case with `either`, the way that its verdict is on. */
  testCase: Case;
  verdict: Verdict;
  /** The steps that counted, up to the one that failed. */
  steps: Step[];
}

/** A case that did not pass. */
export interface FailedCase extends Run {
  failure: Failure;
  /** The function whose answer was wrong, as `covers` would name it. */
  observer?: string;
  /** The function that the case is there to test. The observer may only have shown what it did. */
  target?: string;
}

/** Every case that has a verdict, in the assignment's order. */
export function runsOf({ sections }: Assignment, verdicts: ReadonlyMap<Case, Verdict>): Run[] {
  return sections.flatMap((section) =>
    section.cases.flatMap((whole): Run | [] => {
      const verdict = verdicts.get(whole);
      if (!verdict) return [];
      const way = whole.kind === "steps" ? waysOf(whole)[verdict.way ?? 0] : undefined;
      const end = verdict.status === "passed" ? undefined : (verdict.step ?? -1) + 1;
      const steps = way?.steps.slice(0, end).filter(({ isOptional }) => !isOptional) ?? verdict.steps ?? [];
      return { section, testCase: way ?? whole, verdict, steps };
    }),
  );
}

/** The run as a failed case, if it is one. */
export function failedCaseOf(run: Run): FailedCase | undefined {
  const { failure, culprit } = run.verdict;
  if (!failure || run.verdict.status === "passed") return undefined;
  const tested = testedBy(run.section);
  const observer =
    culprit ?? run.steps.at(-1)?.calls ?? (run.testCase.kind === "judge" ? tested[0] : undefined);
  const called = calledIn(run);
  const target = called.findLast((name) => tested.includes(name)) ?? observer ?? called.at(-1) ?? tested[0];
  return { ...run, failure, observer, target: observer && tested.includes(observer) ? observer : target };
}

/** The attribute that a case's failing step only looks at, as `balance` in `account.balance`. */
export const attributeIn = ({ steps }: Run): string | undefined =>
  /^\w+\.(\w+)$/.exec(steps.at(-1)?.statement.source ?? "")?.[1];

/** What a run's steps call, in order. */
export const calledIn = ({ steps }: Run): string[] => steps.flatMap((step) => callsOf(step).reverse());

const inferred = new WeakMap<Section, string[]>();

/** What a section tests: its `covers`, or else the one function that all its cases check. None if it mixes several. */
export function testedBy(section: Section): string[] {
  if (section.covers.length > 0) return section.covers;
  let tested = inferred.get(section);
  if (!tested) {
    const steps = section.cases.flatMap((one) => (one.kind === "steps" && !one.hidden ? one.steps : []));
    const checked = new Set(steps.flatMap((step) => (expects(step) ? (step.calls ?? []) : [])));
    tested = checked.size === 1 ? [...checked] : [];
    inferred.set(section, tested);
  }
  return tested;
}

/** Whether a case uses the functions together, as a whole game does. */
export const mixesFunctions = ({ section }: Run): boolean => testedBy(section).length === 0;

/** The rule of a case, if it has one. */
export const ruleOf = ({ section, testCase }: Run): Rule | undefined =>
  section.rules?.find(({ id }) => id === testCase.rule);

/** Whether two cases are under one rule, or else under none in one section. */
export const isSameRule = (one: Pick<Run, "section" | "testCase">, other: typeof one): boolean =>
  one.section === other.section && one.testCase.rule === other.testCase.rule;
