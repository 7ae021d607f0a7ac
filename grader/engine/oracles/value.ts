import { sameItems, sameValue, typeMismatch } from "../../model/compare-values.ts";
import type { Failure } from "../../model/failure.ts";
import { isFoundIn } from "../../model/patterns.ts";
import type { Language, Value } from "../../model/value.ts";
import { normalized } from "../../model/whitespace.ts";
import type { StepAnswer } from "../../runners/protocol.ts";
import { shown, withArticle } from "../explain/evidence.ts";
import type { Oracle } from "./oracle.ts";

/** A step gives the value that it must. */
export const valueOracle: Oracle = (
  { returns, returnsMatching, matchCase, calls },
  answer,
  { subject, submission: { language } },
) => {
  const { value = null } = answer;
  if (returns && !(returns.anyOrder ? sameItems : sameValue)(returns.value, value, language)) {
    const failure = explainValue(returns.value, answer, subject, language);
    return calls ? failure : { ...failure, reason: `${subject} now has the wrong value.`, advice: undefined };
  }
  if (returnsMatching === undefined) return undefined;
  const matches = typeof value === "string" && isFoundIn(value, returnsMatching, { matchCase });
  return matches ? undefined : explainUnmatched(returnsMatching, answer, subject);
};

function explainValue(expected: Value, answer: StepAnswer, subject: string, language: Language): Failure {
  const actual = answer.value ?? null;
  const mismatch = typeMismatch(expected, actual, language);
  const what = mismatch
    ? `${mismatch.isNested ? "a value that holds " : ""}${withArticle(mismatch.given)} where ${withArticle(mismatch.due)} is due`
    : "the wrong value";
  const advice =
    adviceOnNothing(answer) ??
    (mismatch
      ? TYPE_ADVICE[`${mismatch.given} for ${mismatch.due}`]
      : adviceOnContent(expected, actual, language));
  const reason =
    shown(actual) === "..."
      ? `${subject} still returns the placeholder "..." from the starter file.`
      : `${subject} returned ${what}.`;
  return { kind: "value", reason, advice, expected: shown(expected), actual: shown(actual), code: [] };
}

function explainUnmatched(pattern: string, answer: StepAnswer, subject: string): Failure {
  const words = pattern.replaceAll(/\\b|^\^|\$$/g, "");
  const expected = /^[\w ]+(\|[\w ]+)*$/.test(words)
    ? `a string that says ${words.replaceAll("|", " or ")}`
    : `a string that matches /${pattern}/`;
  const reason = `${subject} returned the wrong ${typeof answer.value === "string" ? "result" : "kind of value"}.`;
  const actual = shown(answer.value ?? null);
  return { kind: "value", reason, advice: adviceOnNothing(answer), expected, actual, code: [] };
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
  if (value !== null) return undefined;
  if (output)
    return "It printed something but returned nothing. The caller needs the result: use return, not print.";
  return "A function gives None if it reaches its end without a return statement. Check every path through it.";
}

function adviceOnContent(expected: Value, actual: Value, language: Language): string | undefined {
  if (sameItems(expected, actual, language)) return "The items are right, but their order is not.";
  if (typeof expected !== "string" || typeof actual !== "string") return undefined;
  const [due, given] = [normalized(expected, "all"), normalized(actual, "all")];
  if (due === given) return "Only whitespace differs. A returned string must match character for character.";
  return due.toLowerCase() === given.toLowerCase() ? "Check the capital letters." : undefined;
}
