// Decides what to write, from what the model solution did. Nothing here knows of YAML.

import { isDeepStrictEqual } from "node:util";
import { TimeBudget } from "../../engine/budget.ts";
import { checkStep } from "../../engine/check-step.ts";
import type { RunContext } from "../../engine/context.ts";
import { jobOf } from "../../engine/jobs.ts";
import type { Demand } from "../../engine/oracles/oracle.ts";
import type { Location, ScriptCase, Section, Step, StepsCase } from "../../model/assignment.ts";
import type { Expectations } from "../../model/expectations.ts";
import { expects } from "../../model/expectations.ts";
import { whitespaceFor } from "../../model/whitespace.ts";
import type { StepAnswer } from "../../runners/protocol.ts";
import type { Report } from "../../suite/problem.ts";
import { underOtherSeeds } from "../session.ts";
import { corrected, expectationsOf, observed } from "./expectations.ts";

/** What a step, or a script case, expects now and should expect. */
export interface Wish {
  at: Location;
  caseName: string;
  now: Expectations;
  wanted: Expectations;
}

/** A case that has expectations to record. */
export type Recordable = StepsCase | ScriptCase;

/** The steps of a case. A script is one step. */
export function stepsOf(testCase: Recordable): (Demand & Pick<Step, "at">)[] {
  return testCase.kind === "steps" ? testCase.steps : [{ at: testCase.at, prints: testCase.prints }];
}

/** What the open submission does at each step of a case, as far as it gets. */
export async function answersTo(
  context: RunContext,
  section: Section,
  testCase: Recordable,
): Promise<StepAnswer[]> {
  const [answer] = await context.session.run([
    jobOf(context, new TimeBudget(context.assignment).trial(section, testCase)),
  ]);
  return answer?.steps ?? [];
}

/** One wish for each step of each case, in order. Most change nothing. */
export async function planRecording(context: RunContext, update: boolean, report: Report): Promise<Wish[]> {
  const runs = [];
  for (const section of context.assignment.sections) {
    for (const testCase of section.cases) {
      if (testCase.kind !== "judge")
        runs.push({ section, testCase, answers: await answersTo(context, section, testCase) });
    }
  }
  const returning = new Set(
    runs.flatMap(({ testCase, answers }) =>
      stepsOf(testCase)
        .filter((_, index) => answers[index]?.value != null)
        .map(({ calls }) => calls),
    ),
  );

  const wishes: Wish[] = [];
  for (const { section, testCase, answers } of runs) {
    const wishesFor = (given: StepAnswer[]): Wish[] =>
      caseWishes(context, testCase, given, { update, returning });
    const own = wishesFor(answers);
    for (const reseeded of own.some(isChange) ? underOtherSeeds(context) : []) {
      const other = wishesFor(await answersTo(reseeded, section, testCase));
      for (const [index, wish] of own.entries()) {
        if (!isChange(wish) || isDeepStrictEqual(wish.wanted, other[index]?.wanted)) continue;
        wish.wanted = wish.now;
        const message = "The model solution's answer here changes from run to run, so it was not recorded.";
        report({
          at: wish.at,
          message,
          fix: "Write by hand what always holds, or make the step a bare line.",
        });
      }
    }
    wishes.push(...own);
  }
  return wishes;
}

/** Whether a wish asks for anything new. */
export const isChange = ({ now, wanted }: Wish): boolean => !isDeepStrictEqual(now, wanted);

function caseWishes(
  { assignment, submission }: RunContext,
  testCase: Recordable,
  answers: readonly StepAnswer[],
  { update, returning }: { update: boolean; returning: ReadonlySet<string | undefined> },
): Wish[] {
  const whitespace = whitespaceFor(testCase.whitespace, assignment.whitespace);
  const steps = stepsOf(testCase);
  let isSound = true;
  const wishes = steps.map((step, index): Wish => {
    const now = expectationsOf(step);
    const answer = answers[index];
    const holds = (part: Expectations): boolean =>
      !!answer && !checkStep(part, answer, { submission, whitespace, subject: "" });
    const wish = { at: step.at, caseName: testCase.name, now, wanted: now };
    if (step.isOptional) return wish;
    // After a crash or a slip in the case itself, what follows is no answer to record.
    isSound &&= answer !== undefined && (!answer.error || isDeliberate(answer, step, testCase));
    if (!answer || !isSound || step.setUp) return wish;
    if (expects(step)) return update ? { ...wish, wanted: corrected(now, answer, holds) } : wish;
    if (testCase.kind === "script") return { ...wish, wanted: { prints: answer.output ?? "" } };
    return { ...wish, wanted: observed(answer, step.calls === undefined || returning.has(step.calls)) };
  });

  const last = wishes[steps.findLastIndex(({ setUp }) => !setUp)];
  const expectsNothing = wishes.every(({ wanted }) => Object.keys(wanted).length === 0);
  if (last && isSound && expectsNothing) last.wanted = { raises: "nothing" };
  return wishes;
}

/** The solution itself raised it, on a step that may expect an exception. */
function isDeliberate({ error }: StepAnswer, { setUp }: Demand, { kind }: Recordable): boolean {
  return kind === "steps" && !setUp && error !== undefined && !error.missing && error.frames.length > 0;
}
