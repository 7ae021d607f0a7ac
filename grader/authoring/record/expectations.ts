import { type Expectations, expectationsOn } from "../../model/expectations.ts";
import { showValue } from "../../model/show-value.ts";
import type { Value } from "../../model/value.ts";
import type { StepAnswer } from "../../runners/protocol.ts";
import { PythonSyntaxError, parseLiteral } from "../../suite/parse-statement.ts";

/** Only the expectations that a step has. */
export function expectationsOf(step: Expectations): Expectations {
  return Object.fromEntries(
    expectationsOn()
      .filter((key) => step[key] !== undefined)
      .map((key) => [key, step[key]]),
  );
}

/**
 * The expectations that describe an answer. An object has none, and None counts only if `noneMatters`:
 * handouts seldom say what a method that changes its object returns.
 */
export function observed({ value = null, output, error }: StepAnswer, noneMatters: boolean): Expectations {
  const isResult = !error && (value === null ? noneMatters : hasLiteral(value));
  return expectationsOf({
    returns: isResult ? { value, anyOrder: false } : undefined,
    raises: error?.type,
    prints: output || undefined,
  });
}

/** A step's expectations with the exact ones that fail put right. Patterns are a person's choice, and stay. */
export function corrected(
  now: Expectations,
  answer: StepAnswer,
  holds: (part: Expectations) => boolean,
): Expectations {
  const { prints, printsContaining, ...result } = now;
  const { returns, raises = "nothing" } = observed(answer, true);
  const anyOrder = now.returns?.anyOrder === true && Array.isArray(answer.value);
  const isValueDue = returns && (now.returns || returns.value !== null);
  const newResult = isValueDue ? { returns: { ...returns, anyOrder } } : { raises };
  const isResultKept =
    holds(result) || now.returnsMatching !== undefined || (now.returns && !returns && !answer.error);
  return expectationsOf({
    ...(isResultKept ? result : newResult),
    prints: holds({ prints, raises }) ? prints : (answer.output ?? ""),
    printsContaining,
  });
}

function hasLiteral(value: Value): boolean {
  try {
    parseLiteral(showValue(value));
    return true;
  } catch (error) {
    if (error instanceof PythonSyntaxError) return false;
    throw error;
  }
}
