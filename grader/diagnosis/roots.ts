import { isJudgedAlike, isSameCrash, isSameOutput, isSameReturn } from "./likeness.ts";
import {
  forgetAlike,
  isCallOfAbsent,
  isLedAstray,
  isMetOnTheWay,
  isSameSituation,
  isSeenThrough,
  reliesOn,
  shareGuard,
} from "./reliance.ts";
import { atSharedState, sharesState } from "./shared-state.ts";
import {
  classOf,
  type Evidence,
  is,
  isWrongAnswer,
  mixesFunctions,
  type Suspect,
  telling,
} from "./suspects.ts";
import { sweepsOf } from "./sweeping.ts";
import { Triggers } from "./triggers.ts";

/** How surely `cause` is behind `effect`: 0 or false for not at all. */
type Link = (cause: Suspect, effect: Suspect) => number | boolean;

/** The suspects that no other explains, each with its effects. The surest kinds of link are tried first. */
export function rootsOf(suspects: readonly Suspect[], evidence: Evidence): Suspect[] {
  const triggers = new Triggers(evidence);
  let roots = [...suspects];
  const fold = (link: Link, relies = false): void => {
    roots = folded(roots, link, relies);
  };
  fold((cause, effect) => isCallOfAbsent(cause, effect) || reliesOn(cause, effect, evidence), true);
  fold((cause, effect) => shareGuard(cause, effect, evidence));
  fold((cause, effect) => isSameCrash(cause, effect) || isSameReturn(cause, effect));
  const sweeps = sweepsOf(roots, evidence);
  fold((cause, effect) => sweeps.get(effect) === cause);
  roots = roots.map((root) => atSharedState(root, sweeps.has(root), evidence.outline));
  fold(sharesState);
  fold((cause, effect) => isSameOutput(cause, effect) || isJudgedAlike(cause, effect));
  fold(
    (cause, effect) =>
      isWrongAnswer(cause) &&
      !mixesFunctions(cause) &&
      isWrongAnswer(effect) &&
      !sweeps.has(effect) &&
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
