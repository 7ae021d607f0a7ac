// Suspects whose function, or whose cases, rely on the function of another.
import { isFunctionOf } from "../engine/call-names.ts";
import type { Step } from "../model/assignment.ts";
import type { Sighting } from "../runners/protocol.ts";
import { calledIn, type FailedCase, isSameRule, ruleOf } from "./failed-cases.ts";
import { likeness } from "./likeness.ts";
import { isSameLine, sightingsOf } from "./places.ts";
import {
  classOf,
  type Evidence,
  is,
  isWrongAnswer,
  mixesFunctions,
  type Suspect,
  telling,
} from "./suspects.ts";
import { isAtHome } from "./watch.ts";

/** The student's own code called a function that is missing, or that has other parameters. */
export function isCallOfAbsent(cause: Suspect, { example }: Suspect): boolean {
  const { failedCall } = example.failure;
  return (
    is(cause, "missing", "signature") &&
    failedCall !== undefined &&
    isFunctionOf(cause.owner ?? "", failedCall)
  );
}

/** The effect's function called the cause's, which there did just what it does wrong in its own cases. */
export function reliesOn(cause: Suspect, effect: Suspect, evidence: Evidence): number | boolean {
  const { outline } = evidence;
  if (cause.owner === effect.owner || cause.owner === effect.example.observer || mixesFunctions(cause))
    return false;
  const seen = sightingsOf(effect.bundle, outline);
  const inside = seen.filter((one) => one.kind !== "call" && outline.isIn(cause.owner, one));
  if (inside.length === 0) return false;
  if (is(cause, "unwritten")) return !is(effect, "trailing", "ending", "spacing");
  if (is(cause, "refusal")) return is(effect, "refusal") && isSameDemand(cause, effect, evidence) && 2;
  if (!is(cause, "answer", "malformed") || !is(effect, "answer", "symbols", "refusal", "crash", "malformed"))
    return false;

  const wrong = cause.clues.flatMap(({ bundle }) =>
    bundle.cases[0].testCase.hidden ? [] : sightingsOf(bundle, outline, "return").slice(-1),
  );
  const isJudged = effect.example.testCase.kind === "judge";
  const repeats = (one: Sighting): boolean =>
    one.kind === "return" &&
    wrong.some(
      (own) =>
        isSameLine(own, one) && (own.value === one.value || !/^(True|False|None)$/.test(own.value ?? "")),
    );
  const same = isJudged ? inside : inside.filter(repeats);
  const isAsserted = ({ caller }: Sighting): boolean =>
    caller !== undefined && /^assert\b/.test(outline.textAt(caller));
  // An answer that only an assert reads can make a call be refused or accepted, and nothing else.
  const isDecisive = ({ caller }: Sighting): boolean =>
    caller !== undefined && /^(assert|(el)?if)\b|=/.test(outline.textAt(caller));
  if (is(effect, "refusal")) return same.some(isDecisive) && isRepeatable(effect, cause, evidence);
  if (is(effect, "crash"))
    return same.some((one) => isJudged || isSameLine(one.caller, effect.place) || !isAsserted(one));
  if (is(effect, "malformed")) return same.some(({ caller }) => isSameLine(caller, effect.place));
  return same.some((one) => !isAsserted(one));
}

/** A call that the relied-on function should itself have refused is not accepted because of its wrong answers. */
function isRepeatable(effect: Suspect, cause: Suspect, { runs }: Evidence): boolean {
  const refusals = runs.filter(
    ({ section, steps, testCase }) =>
      section === cause.example.section &&
      !testCase.hidden &&
      steps.some(({ raises = "nothing" }) => raises !== "nothing"),
  );
  return !refusals.some((run) => likeness(titleOf(run), titleOf(effect.example)) >= 0.6);
}

const titleOf = (run: Parameters<typeof ruleOf>[0]): string => ruleOf(run)?.title ?? run.testCase.name;

/** Whether two functions must refuse the same thing, and fail to in the same measure. */
function isSameDemand(cause: Suspect, effect: Suspect, evidence: Evidence): boolean {
  const isAlike = (one: FailedCase): boolean =>
    telling(cause).some((other) => likeness(titleOf(one), titleOf(other)) >= 0.6);
  // One that refuses some of these calls, where the other refuses none, has a faulty check of its own.
  return (
    telling(effect).some(isAlike) &&
    !(ruleOf(cause.example) && isWhole(cause, evidence) && !isWhole(effect, evidence))
  );
}

/** Two functions accept the same thing, because they leave the check to one helper. The cause then moves there. */
export function shareGuard(cause: Suspect, effect: Suspect, evidence: Evidence): boolean {
  if (!is(cause, "refusal") || !is(effect, "refusal") || cause.owner === effect.owner) return false;
  const guards = guardsOf(effect, evidence);
  const shared = guardsOf(cause, evidence).find((one) => guards.some((other) => isSameLine(one, other)));
  if (!shared || !isSameDemand(cause, effect, evidence) || !isSameDemand(effect, cause, evidence))
    return false;
  if (!effect.example.testCase.hidden) cause.place = shared;
  return true;
}

/** The ends of the helpers that a refusal's call passed through, and that assert or that an assert asks. */
function guardsOf({ bundle, owner }: Suspect, { outline }: Evidence): Sighting[] {
  return sightingsOf(bundle, outline, "return").filter((one) => {
    const { caller } = one;
    if (!caller || outline.isIn(owner, one) || one.value === "False") return false;
    return [one, caller].some((frame) => /^(assert|raise)\b(?! not\b)/.test(outline.textAt(frame)));
  });
}

/** The effect's cases look at their own function through the cause's, which gives the same wrong answer there. */
export function isSeenThrough(cause: Suspect, effect: Suspect): boolean {
  if (
    !isWrongAnswer(cause) ||
    !isWrongAnswer(effect) ||
    cause.owner === effect.owner ||
    mixesFunctions(cause)
  )
    return false;
  const answers = new Set(telling(cause).map(({ failure }) => failure.actual));
  const marks = new Set(cause.clues.map(({ symptom }) => symptom.mark));
  return telling(effect).every(({ observer, failure, verdict }) => {
    // A second way of looking saw it too, so the observer is not to blame.
    const isConfirmed = verdict.alsoTried?.some(({ isUnwritten }) => !isUnwritten);
    return (
      observer === cause.owner &&
      !isConfirmed &&
      (failure.kind === "output" ? marks.has(effect.symptom.mark) : answers.has(failure.actual))
    );
  });
}

/** A case that uses the functions together says nothing new while one of them fails its own cases. */
export function isMetOnTheWay(cause: Suspect, effect: Suspect): number {
  if (
    !mixesFunctions(effect) ||
    mixesFunctions(cause) ||
    !is(effect, "answer", "symbols", "refusal", "crash")
  )
    return 0;
  const { example } = effect;
  if (cause.owner === undefined || !calledIn(example).includes(cause.owner)) return 0;
  if (is(effect, "refusal") || is(cause, "refusal"))
    return Number(cause.symptom.kind === effect.symptom.kind && cause.owner === effect.owner);
  if (!is(cause, "answer", "symbols", "layout", "malformed", "crash")) return 0;
  return (
    1 +
    Number(isWrongAnswer(cause)) +
    Number(cause.owner === example.observer) / 2 +
    Math.min(telling(cause).length, 10) / 10
  );
}

/** Whether no public case of a suspect's rule passes. */
function isWhole({ example }: Suspect, { runs }: Evidence): boolean {
  return runs.every(
    (run) => !isSameRule(run, example) || run.testCase.hidden || run.verdict.status !== "passed",
  );
}

/** The effect's cases call the cause's function in the very situation where it fails: their rules have one id. */
export function isSameSituation(cause: Suspect, effect: Suspect): boolean {
  const { rule } = cause.example.testCase;
  if (rule === undefined || rule !== effect.example.testCase.rule || cause.owner === effect.owner)
    return false;
  return (
    is(cause, "answer", "malformed") &&
    isWrongAnswer(effect) &&
    calledIn(effect.example).some((name) => name === cause.owner)
  );
}

/** A function crashes only in the cases of another, which gives wrong answers too. */
export function isLedAstray(cause: Suspect, effect: Suspect, { outline }: Evidence): boolean {
  if (!isWrongAnswer(cause) || !is(effect, "crash") || cause.owner !== effect.example.target) return false;
  return !telling(effect).some((one) => isAtHome(one, outline));
}

/** One method forgets some of its own earlier calls, and another that is asked about those calls knows nothing either. */
export function forgetAlike(cause: Suspect, effect: Suspect, evidence: Evidence): boolean {
  if (!is(cause, "refusal") || !is(effect, "answer") || cause.owner === effect.owner) return false;
  const argumentsOf = ({ statement: { source } }: Step): string => source.slice(source.indexOf("("));
  const asksAboutEarlierCall = ({ steps }: FailedCase): boolean => {
    const [last, ...earlier] = steps.toReversed();
    return (
      last !== undefined &&
      earlier.some((step) => step.calls === cause.owner && argumentsOf(step) === argumentsOf(last))
    );
  };
  return (
    classOf(cause) === classOf(effect) &&
    !isWhole(cause, evidence) &&
    [...telling(cause), ...telling(effect)].every(asksAboutEarlierCall)
  );
}
