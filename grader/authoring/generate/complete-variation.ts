// Gives a varied case the model solution's answers, under the keys that its origin uses.
import type { RunContext } from "../../engine/context.ts";
import type { Demand } from "../../engine/oracles/oracle.ts";
import type { Section } from "../../model/assignment.ts";
import { exceptionDue, expects } from "../../model/expectations.ts";
import { checksSomething } from "../../model/ways.ts";
import type { StepAnswer } from "../../runners/protocol.ts";
import { freeCaseName } from "../new-cases.ts";
import { corrected, expectationsOf } from "../record/expectations.ts";
import { answersTo, meets, type Recordable } from "../record/plan.ts";
import { keysOf } from "../yaml/case-keys.ts";
import type { Completed, VariedSketch } from "./sketch.ts";

/**
 * Gives nothing unless each step ends as it did in the origin: with the same exception or none, and with its
 * patterns and asserts still true. So the case stays under its rule, and no crash of the model's is demanded.
 */
export async function completeVariation(
  model: RunContext,
  section: Section,
  { name, varied }: VariedSketch,
): Promise<Completed | undefined> {
  // Its origin's hint was written for other inputs, and its weight for another purpose.
  const hint = section.rules?.find(({ id }) => id === varied.rule)?.hint;
  const blank = { ...varied, name: freeCaseName(section, name), weight: 1, hint };
  const answers = await answersTo(model, section, blank);
  const answered = <Old extends Demand>(old: Old, answer: StepAnswer | undefined): Old | undefined => {
    if (!answer) return undefined;
    if (old.isOptional) return old;
    const holds = meets(model, blank, answer);
    if (!holds({ raises: old.raises, raisesExactly: old.raisesExactly })) return undefined;
    const fresh = { ...old, ...corrected(expectationsOf(old), answer, holds) };
    return holds(fresh) ? fresh : undefined;
  };
  const done = (testCase: Recordable): Completed => ({ testCase, written: { ...keysOf(testCase), name } });
  if (blank.kind === "script") {
    const program = answered(blank, answers[0]);
    return program && done(program);
  }
  const steps = blank.steps.map((step, index) => answered(step, answers[index]));
  return steps.every((step) => step !== undefined) ? done({ ...blank, steps }) : undefined;
}

/** Shorter forms of a varied case that fails at a step: without what follows, or without one earlier question. */
export function shortenings({ varied, name }: VariedSketch, failing: number): VariedSketch[] {
  if (varied.kind !== "steps") return [];
  const upTo = varied.steps.slice(0, failing + 1);
  const isRaiseDue = exceptionDue(upTo[failing] ?? {}) !== undefined;
  // Beside an exception, an earlier answer stays, so that raising always earns nothing.
  const spare = upTo.flatMap((step, index) =>
    index < failing && !isRaiseDue && (step.isRow || expects(step, "value", "output")) ? index : [],
  );
  const shorter = [
    ...(upTo.length < varied.steps.length ? [upTo] : []),
    ...spare.map((index) => upTo.toSpliced(index, 1)),
  ];
  return shorter
    .filter((steps) => steps.some(checksSomething))
    .map((steps) => ({ name, varied: { ...varied, steps } }));
}
