import type { Step, Whitespace } from "../model/assignment.ts";
import { sameItems, sameValue } from "../model/compare-values.ts";
import type { Submission } from "../model/submission.ts";
import { containsOutput, sameOutput } from "../model/whitespace.ts";
import type { Raised, StepAnswer } from "../runners/protocol.ts";
import { type Explanation, shown } from "./explain/explanation.ts";
import { explainMissingOutput, explainOutput } from "./explain/output.ts";
import { explainNoException, explainRaised } from "./explain/raised.ts";
import { explainUnmatched, explainValue } from "./explain/value.ts";

/** What a step must do. */
export type Expectations = Omit<Step, "statement" | "at">;

/** The first of a step's expectations that its answer does not meet. */
export function unmetExpectation(
  step: Expectations,
  answer: StepAnswer,
  policy: Whitespace,
  { language }: Submission,
): "raises" | "returns" | "returnsMatching" | "prints" | "printsContaining" | undefined {
  if (step.isOptional) return undefined;
  const { value = null, output = "", error } = answer;
  const due = exceptionDue(step);
  if (due === undefined ? error : !(error && isA(error, due))) return "raises";
  const { returns, returnsMatching, prints, printsContaining } = step;
  if (returns && !(returns.anyOrder ? sameItems : sameValue)(returns.value, value, language))
    return "returns";
  if (
    returnsMatching !== undefined &&
    !(typeof value === "string" && compiled(returnsMatching).test(value))
  ) {
    return "returnsMatching";
  }
  if (prints !== undefined && !sameOutput(prints, output, policy)) return "prints";
  if (printsContaining === undefined) return undefined;
  return containsOutput(printsContaining, output, policy) ? undefined : "printsContaining";
}

/** Why a step failed, or nothing if it did not. `subject` names what ran. */
export function explainStep(
  step: Expectations,
  answer: StepAnswer,
  subject: string,
  policy: Whitespace,
  submission: Submission,
): Explanation | undefined {
  switch (unmetExpectation(step, answer, policy, submission)) {
    case "raises": {
      if (answer.error) return explainRaised(answer.error, subject, submission, exceptionDue(step));
      const returned = answer.value == null ? "" : `; it gave ${shown(answer.value)}`;
      return explainNoException(subject, step.raises ?? "", `no exception${returned}`);
    }
    case "returns": {
      const explanation = explainValue(step.returns?.value ?? null, answer, subject, submission.language);
      return step.calls
        ? explanation
        : { ...explanation, reason: `${subject} now has the wrong value.`, advice: undefined };
    }
    case "returnsMatching":
      return explainUnmatched(step.returnsMatching ?? "", answer, subject);
    case "prints":
      return explainOutput(step.prints ?? "", answer, subject, policy);
    case "printsContaining":
      return explainMissingOutput(step.printsContaining ?? "", answer, subject);
    default:
      return undefined;
  }
}

/** The exception that a step must raise, if any. */
export function exceptionDue({ raises }: Expectations): string | undefined {
  return raises === "nothing" ? undefined : raises;
}

function isA({ type, bases, missing }: Raised, name: string): boolean {
  // A method that is not there has refused nothing.
  return !missing && (name === type || name === "Exception" || bases?.includes(name) === true);
}

const patterns = new Map<string, RegExp>();

function compiled(source: string): RegExp {
  const pattern = patterns.get(source) ?? new RegExp(source, "i");
  patterns.set(source, pattern);
  return pattern;
}
