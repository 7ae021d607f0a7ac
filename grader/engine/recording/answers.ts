// What the model solution answers to a case.
import type { ScriptCase, Section, StepsCase } from "../../model/assignment.ts";
import { whitespaceFor } from "../../model/whitespace.ts";
import type { StepAnswer } from "../../runners/protocol.ts";
import { checkStep } from "../check-step.ts";
import { fullTrial, type RunContext } from "../context.ts";
import { jobOf } from "../jobs.ts";
import type { Demand } from "../oracles/oracle.ts";
import { corrected, expectationsOf } from "./expectations.ts";

/** A case that has expectations to record. */
export type Recordable = StepsCase | ScriptCase;

/** What the open submission does at each step of a case, as far as it gets. */
export async function answersTo(
  context: RunContext,
  section: Section,
  testCase: Recordable,
): Promise<StepAnswer[]> {
  const [answer] = await context.session.run([
    jobOf(context, fullTrial(context.assignment, section, testCase)),
  ]);
  return answer?.steps ?? [];
}

/** Tells whether an answer in a case meets some demands. */
export function meets(
  { assignment, submission }: RunContext,
  { whitespace: own, ignoring }: Recordable,
  answer: StepAnswer,
): (demand: Demand) => boolean {
  const whitespace = whitespaceFor(own, assignment.whitespace);
  return (demand) => !checkStep(demand, answer, { submission, whitespace, ignoring, subject: "" });
}

/**
 * A case with the model solution's answers, under the keys that it has. Nothing unless each step ends as it is
 * written: with the same exception or none, and with its patterns and asserts still true. So a case with other
 * inputs stays under its rule, and no crash of the model's is demanded.
 */
export async function answeredAgain(
  model: RunContext,
  section: Section,
  testCase: Recordable,
): Promise<Recordable | undefined> {
  const answers = await answersTo(model, section, testCase);
  const answered = <Old extends Demand>(old: Old, answer: StepAnswer | undefined): Old | undefined => {
    if (!answer) return undefined;
    if (old.isOptional) return old;
    const holds = meets(model, testCase, answer);
    if (!holds({ raises: old.raises, raisesExactly: old.raisesExactly })) return undefined;
    const step = { ...old, ...corrected(expectationsOf(old), answer, holds) };
    return holds(step) ? step : undefined;
  };
  if (testCase.kind === "script") return answered(testCase, answers[0]);
  const steps = testCase.steps.map((step, index) => answered(step, answers[index]));
  return steps.every((step) => step !== undefined) ? { ...testCase, steps } : undefined;
}
