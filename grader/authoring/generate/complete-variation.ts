// Gives a varied case the model solution's answers, under the keys that its origin uses.
import type { RunContext } from "../../engine/context.ts";
import { answeredAgain } from "../../engine/recording/answers.ts";
import type { Section } from "../../model/assignment.ts";
import { exceptionDue, expects } from "../../model/expectations.ts";
import { checksSomething } from "../../model/ways.ts";
import { freeCaseName } from "../new-cases.ts";
import { keysOf } from "../yaml/case-keys.ts";
import type { Completed, VariedSketch } from "./sketch.ts";

/** Gives nothing if the model solution does not treat it as it does its origin. */
export async function completeVariation(
  model: RunContext,
  section: Section,
  { name, varied }: VariedSketch,
): Promise<Completed | undefined> {
  // Its origin's hint was written for other inputs, and its weight for another purpose.
  const hint = section.rules?.find(({ id }) => id === varied.rule)?.hint;
  const blank = { ...varied, name: freeCaseName(section, name), weight: 1, hint };
  const testCase = await answeredAgain(model, section, blank);
  return testCase && { testCase, written: { ...keysOf(testCase), name } };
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
