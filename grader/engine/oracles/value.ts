import { type Leeway, sameItems, sameValue, typeMismatch } from "../../model/compare-values.ts";
import type { ExpectedValue } from "../../model/expectations.ts";
import type { Failure } from "../../model/failure.ts";
import { isFoundIn } from "../../model/patterns.ts";
import type { Language, Value } from "../../model/value.ts";
import { normalized } from "../../model/whitespace.ts";
import type { StepAnswer } from "../../runners/protocol.ts";
import { shown, withArticle } from "../explain/evidence.ts";
import type { Demand, Oracle } from "./oracle.ts";
import { describePattern } from "./text.ts";

/** A step gives the value that it must. */
export const valueOracle: Oracle = (step, answer, { subject, submission: { language } }) => {
  const { returns, equals, returnsMatching, matchCase } = step;
  const { value = null } = answer;
  const expected = returns ?? equals;
  if (expected) {
    const same = expected.anyOrder ? sameItems : sameValue;
    if (same(expected.value, value, language, leewayOf(step))) return undefined;
    return explainValue(step, expected, answer, subject, language);
  }
  if (returnsMatching === undefined) return undefined;
  if (typeof value === "string" && isFoundIn(value, returnsMatching, { matchCase })) return undefined;
  return {
    kind: "value",
    reason: gave(step, subject, `the wrong ${typeof value === "string" ? "result" : "kind of value"}`),
    advice: adviceOnNothing(answer),
    expected: describePattern("a string", returnsMatching, matchCase),
    actual: shown(value),
    code: [],
  };
};

/** How a step's value is compared, where that is not strictly. */
export function leewayOf({ returns, equals }: Demand): Leeway | undefined {
  if (equals) return { asPython: true, within: equals.within };
  return returns?.within === undefined ? undefined : { within: returns.within };
}

const gave = ({ isIndirect }: Demand, subject: string, what: string): string =>
  isIndirect ? `The last line, which uses ${subject}, gave ${what}.` : `${subject} returned ${what}.`;

function explainValue(
  step: Demand,
  { value: due, within }: ExpectedValue,
  answer: StepAnswer,
  subject: string,
  language: Language,
): Failure {
  const actual = answer.value ?? null;
  const expected = within === undefined ? shown(due) : `${shown(due)}, give or take ${within}`;
  const common = { kind: "value" as const, expected, actual: shown(actual), code: [] };
  if (!step.calls) return { ...common, reason: `${subject} now has the wrong value.` };
  const mismatch = typeMismatch(due, actual, language, leewayOf(step));
  const what = mismatch
    ? `${mismatch.isNested ? "a value that holds " : ""}${withArticle(mismatch.given)} where ${withArticle(mismatch.due)} is due`
    : "the wrong value";
  const advice =
    adviceOnNothing(answer) ??
    (mismatch
      ? TYPE_ADVICE[`${mismatch.given} for ${mismatch.due}`]
      : adviceOnContent(due, actual, language));
  const reason =
    shown(actual) === "..."
      ? `${subject} still returns the placeholder "..." from the starter file.`
      : gave(step, subject, what);
  return { ...common, reason, advice };
}

const TYPE_ADVICE: Record<string, string> = {
  "list for tuple": "A tuple has round brackets: (x, y), not [x, y].",
  "tuple for list": "A list has square brackets: [a, b], not (a, b).",
  "set for list": "Collect the items in a list, with append.",
  "generator for list": "Collect the items in a list, with append, and return the list.",
  "int for bool": "Return True or False themselves, not 1 or 0.",
  "str for bool": "Write True and False without quotes.",
  "float for int": "The operator / always gives a float. Use // for whole numbers.",
  "method for bool": "A method is only called if brackets follow its name.",
};

function adviceOnNothing({ value = null, output }: StepAnswer): string | undefined {
  if (shown(value) === "...") return "This function is not written yet.";
  if (value !== null || !output) return undefined;
  return "It printed something but returned nothing. The caller needs the result: use return, not print.";
}

function adviceOnContent(expected: Value, actual: Value, language: Language): string | undefined {
  if (sameItems(expected, actual, language)) return "The items are right, but their order is not.";
  if (typeof expected !== "string" || typeof actual !== "string") return undefined;
  const [due, given] = [normalized(expected, "all"), normalized(actual, "all")];
  if (due === given) return "Only whitespace differs. A returned string must match character for character.";
  return due.toLowerCase() === given.toLowerCase() ? "Check the capital letters." : undefined;
}
