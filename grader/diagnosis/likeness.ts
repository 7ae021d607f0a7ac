import { isSameRule, ruleOf } from "./failed-cases.ts";
import { isSameLine } from "./places.ts";
import { classOf, is, mixesFunctions, type Suspect, telling } from "./suspects.ts";

/** Wrong output that one line wrote, that one rule covers, or that has the same symbol in place of another. */
export function isSameOutput(cause: Suspect, effect: Suspect): boolean {
  if (cause.example.observer !== effect.example.observer) return false;
  const [causes, effects] = [telling(cause), telling(effect)];
  // A line that is extra or missing puts those around it out of line.
  if (is(cause, "layout") && is(effect, "spacing")) return effects.every((one) => causes.includes(one));
  // A piece that fits nowhere is missing for the reason that the whole does not fit.
  if (is(cause, "layout") && is(effect, "symbols") && effect.symptom.mark === "") return true;
  if (
    !is(cause, "layout", "symbols") ||
    !is(effect, "layout", "symbols") ||
    mixesFunctions(cause) !== mixesFunctions(effect)
  )
    return false;
  const isOneLine = isSameLine(cause.place, effect.place);
  if (isSameRule(cause.example, effect.example))
    return isOneLine || (is(cause, "layout") && is(effect, "layout") && !!ruleOf(cause.example));
  const { mark } = cause.symptom;
  return (
    is(cause, "symbols") &&
    mark !== "" &&
    effect.clues.every(({ symptom, bundle }) => symptom.mark === mark || bundle.cases[0].testCase.hidden)
  );
}

/** Legal calls crash in the same words on several lines, as when all use one wrong attribute or helper. */
export function isSameCrash(cause: Suspect, effect: Suspect): boolean {
  const [one, other] = [cause, effect].map(({ example }) => example.failure.actual ?? "");
  const words = (actual = ""): string =>
    /NoneType/.exec(actual)?.[0] ?? actual.replace(/^KeyError.*/, "KeyError");
  return (
    is(cause, "crash") &&
    is(effect, "crash") &&
    (/\w\(\) /.test(one ?? "") || (classOf(cause) !== undefined && classOf(cause) === classOf(effect))) &&
    !one?.startsWith("AssertionError") &&
    words(one) === words(other)
  );
}

/** One `return` gave the same wrong value under two rules. */
export function isSameReturn(cause: Suspect, effect: Suspect): boolean {
  const value = ({ place }: Suspect): string | undefined => /\w+/.exec(place?.value ?? "")?.[0];
  return (
    is(cause, "answer") &&
    is(effect, "answer") &&
    cause.owner === effect.owner &&
    isSameLine(cause.place, effect.place) &&
    value(cause) !== undefined &&
    value(cause) === value(effect)
  );
}

/** A judge tries many positions under each rule, so one bug breaks several rules in much the same words. */
export function isJudgedAlike(cause: Suspect, effect: Suspect): boolean {
  const [one, other] = [cause.example.failure, effect.example.failure];
  return (
    one.kind === "judge" &&
    other.kind === "judge" &&
    cause.owner === effect.owner &&
    likeness(one.reason, other.reason) >= 0.6
  );
}

/** The share of the shorter text's words that the other has too. */
export function likeness(one: string, other: string): number {
  const wordsOf = (text: string): Set<string> => new Set(text.toLowerCase().match(/\p{L}{3,}/gu));
  const [a, b] = [wordsOf(one), wordsOf(other)];
  return [...a].filter((word) => b.has(word)).length / Math.max(1, Math.min(a.size, b.size));
}
