// Finds the suspects that are only the effects of another, so that each bug is told once.

import { isFunctionOf } from "../engine/call-names.ts";
import type { Step } from "../model/assignment.ts";
import type { Sighting } from "../runners/protocol.ts";
import { calledIn, type FailedCase, isSameRule, ruleOf, testedBy } from "./failed-cases.ts";
import { isSameLine, sightingsOf } from "./places.ts";
import { type Evidence, type Suspect, telling } from "./suspects.ts";
import type { Symptom } from "./symptoms.ts";
import { Triggers } from "./triggers.ts";
import { isAtHome } from "./watch.ts";

/** How surely `cause` is behind `effect`: 0 or false for not at all. */
type Link = (cause: Suspect, effect: Suspect) => number | boolean;

const is = ({ symptom }: Suspect, ...kinds: Symptom["kind"][]): boolean => kinds.includes(symptom.kind);
const isWrongAnswer = (suspect: Suspect): boolean => is(suspect, "answer", "symbols");
const mixesFunctions = ({ example }: Suspect): boolean => testedBy(example.section).length === 0;
const classOf = ({ owner }: Suspect): string | undefined =>
  owner?.includes(".") ? owner.split(".")[0] : undefined;

/** The suspects that no other explains, each with its effects. The surest kinds of link are tried first. */
export function rootsOf(suspects: readonly Suspect[], evidence: Evidence): Suspect[] {
  const triggers = new Triggers(evidence);
  let roots = [...suspects];
  const fold = (link: Link, relies = false): void => {
    roots = folded(roots, link, relies);
  };
  fold((cause, effect) => isCallOfAbsent(cause, effect) || reliesOn(cause, effect, evidence), true);
  fold((cause, effect) => shareGuard(cause, effect, evidence));
  fold((cause, effect) => isSameOutput(cause, effect) || isJudgedAlike(cause, effect));
  fold(
    (cause, effect) =>
      isWrongAnswer(cause) &&
      !mixesFunctions(cause) &&
      isWrongAnswer(effect) &&
      triggers.explains(cause, effect),
  );
  fold(
    (cause, effect) => isWrongAnswer(cause) && isWrongAnswer(effect) && triggers.splitAlike(cause, effect),
  );
  fold(isSeenThrough);
  fold(
    (cause, effect) =>
      isSameSituation(cause, effect) ||
      isLedAstray(cause, effect, evidence) ||
      forgetAlike(cause, effect, evidence),
  );
  fold((cause, effect) => {
    const areComparable = [cause, effect].every(
      (one) => is(one, "answer", "symbols", "crash") && !mixesFunctions(one),
    );
    // The methods of one class share its state, and so its blind spots.
    return (
      areComparable &&
      classOf(cause) !== undefined &&
      classOf(cause) === classOf(effect) &&
      triggers.shareOddString(cause, effect)
    );
  });
  fold(isMetOnTheWay);
  // Hidden cases try the same things on other data, and so mix rules more freely.
  fold(
    (cause, effect) =>
      effect.example.testCase.hidden &&
      !cause.example.testCase.hidden &&
      isWrongAnswer(effect) &&
      is(cause, "answer", "symbols", "layout") &&
      cause.owner === effect.owner,
  );
  return roots;
}

/** Takes each time the suspect that explains the most cases. A hidden one never explains a public one. */
function folded(suspects: readonly Suspect[], link: Link, relies: boolean): Suspect[] {
  const isHidden = ({ example }: Suspect): boolean => example.testCase.hidden;
  const links = suspects.flatMap((cause) =>
    suspects.flatMap((effect) => {
      const strength =
        cause !== effect && (isHidden(effect) || !isHidden(cause)) && Number(link(cause, effect));
      return strength ? [{ cause, effect, strength }] : [];
    }),
  );
  const left = new Set(suspects);
  for (;;) {
    const open = links.filter(({ cause, effect }) => left.has(cause) && left.has(effect));
    const best = open.filter(
      (one) => !open.some(({ effect, strength }) => effect === one.effect && strength > one.strength + 0.25),
    );
    const reach = (cause: Suspect): number =>
      best.reduce(
        (sum, one) => sum + (one.cause === cause && !isHidden(one.effect) ? telling(one.effect).length : 0),
        telling(cause).length,
      );
    const [cause] = [...new Set(best.map((one) => one.cause))].sort(
      (a, b) => Number(isHidden(a)) - Number(isHidden(b)) || reach(b) - reach(a),
    );
    if (!cause) return [...left];
    for (const { effect } of best.filter((one) => one.cause === cause)) {
      cause.effects.push({ suspect: effect, relies });
      left.delete(effect);
    }
  }
}

/** The student's own code called a function that is missing, or that has other parameters. */
function isCallOfAbsent(cause: Suspect, { example }: Suspect): boolean {
  const { failedCall } = example.failure;
  return (
    is(cause, "missing", "signature") &&
    failedCall !== undefined &&
    isFunctionOf(cause.owner ?? "", failedCall)
  );
}

/** The effect's function called the cause's, which there did just what it does wrong in its own cases. */
function reliesOn(cause: Suspect, effect: Suspect, evidence: Evidence): number | boolean {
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

/** The share of the shorter text's words that the other has too. */
function likeness(one: string, other: string): number {
  const wordsOf = (text: string): Set<string> => new Set(text.toLowerCase().match(/\p{L}{3,}/gu));
  const [a, b] = [wordsOf(one), wordsOf(other)];
  return [...a].filter((word) => b.has(word)).length / Math.max(1, Math.min(a.size, b.size));
}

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
function shareGuard(cause: Suspect, effect: Suspect, evidence: Evidence): boolean {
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

/** Wrong output that one line wrote, that one rule covers, or that has the same symbol in place of another. */
function isSameOutput(cause: Suspect, effect: Suspect): boolean {
  if (cause.example.observer !== effect.example.observer) return false;
  const [causes, effects] = [telling(cause), telling(effect)];
  // A line that is extra or missing puts those around it out of line.
  if (is(cause, "layout") && is(effect, "spacing")) return effects.every((one) => causes.includes(one));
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
    (isOneLine || mark === "moved") &&
    is(cause, "symbols") &&
    mark !== "" &&
    effect.clues.every(({ symptom, bundle }) => symptom.mark === mark || bundle.cases[0].testCase.hidden)
  );
}

/** The effect's cases look at their own function through the cause's, which gives the same wrong answer there. */
function isSeenThrough(cause: Suspect, effect: Suspect): boolean {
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
function isMetOnTheWay(cause: Suspect, effect: Suspect): number {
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
function isSameSituation(cause: Suspect, effect: Suspect): boolean {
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
function isLedAstray(cause: Suspect, effect: Suspect, { outline }: Evidence): boolean {
  if (!isWrongAnswer(cause) || !is(effect, "crash") || cause.owner !== effect.example.target) return false;
  return !telling(effect).some((one) => isAtHome(one, outline));
}

/** One method forgets some of its own earlier calls, and another that is asked about those calls knows nothing either. */
function forgetAlike(cause: Suspect, effect: Suspect, evidence: Evidence): boolean {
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

/** A judge tries many positions under each rule, so one bug breaks several rules in much the same words. */
function isJudgedAlike(cause: Suspect, effect: Suspect): boolean {
  const [one, other] = [cause.example.failure, effect.example.failure];
  return (
    one.kind === "judge" &&
    other.kind === "judge" &&
    cause.owner === effect.owner &&
    likeness(one.reason, other.reason) >= 0.6
  );
}
