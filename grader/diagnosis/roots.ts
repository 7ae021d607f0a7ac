// Folds each suspect into the one whose doing it is.
import { isFunctionOf } from "../engine/call-names.ts";
import type { Section } from "../model/assignment.ts";
import { expects } from "../model/expectations.ts";
import { areApart, type Bundle } from "./bundles.ts";
import type { Evidence } from "./evidence.ts";
import { attributeIn, mixesFunctions, type Run } from "./failed-cases.ts";
import { needsHistory } from "./guards.ts";
import { isAboutLayout } from "./leads.ts";
import { isSameLine } from "./places.ts";
import { is, isWrongAnswer, type Suspect } from "./suspects.ts";

/** Whether `cause` is behind `effect`. */
type Tie = (cause: Suspect, effect: Suspect, evidence: Evidence) => boolean;

/** A bug that fails this share of its own section's cases is not about one rule, and shows wherever its line runs. */
const SWEEPING = 0.3;
/** A line that is known to be wrong explains another symptom where it scores this share of the best lead there. */
const LIKELY_ENOUGH = 0.5;

/** The suspects that no other explains, each with its effects. The surest ties are tried first. */
export function rootsOf(suspects: readonly Suspect[], evidence: Evidence): Suspect[] {
  const ties = [needsAbsent, isPlainlyBehind, sweeps, isAtOneLine, runsThrough, leavesCheckTo, isAlike];
  return ties.reduce((roots, tie) => folded(roots, tie, evidence), [...suspects]);
}

/** The student's own code called a function that is missing, unwritten, or has other parameters. */
const needsAbsent: Tie = (cause, { example, leads }, { outline }) =>
  is(cause, "missing", "signature", "unwritten") &&
  (isFunctionOf(cause.owner ?? "", example.failure.failedCall) ||
    leads.some((lead) => lead.link.role === "ends" && outline.isIn(cause.owner, lead)));

/** A line that is wrong in itself had a part in the effect's result. */
const isPlainlyBehind: Tie = (cause, effect) =>
  isWrongAnswer(cause) &&
  cause.leads.some((one) => one.isSure && isSameLine(one, cause.place)) &&
  !is(effect, "trailing", "ending", "spacing", "stray") &&
  !effect.leads[0]?.isSure &&
  effect.leads.some((one) => isSameLine(one, cause.place));

/** One line can be wrong in its text and in its values, and one `def` can lack two checks. */
const isAtOneLine: Tie = (cause, effect, { outline }) =>
  isSameLine(cause.place, effect.place) &&
  cause.place !== undefined &&
  (outline.around(cause.place)?.line !== cause.place.line || [cause, effect].every(isWrongAnswer)) &&
  [cause, effect].every(
    (one) => !is(one, "trailing", "ending") || cause.symptom.kind === effect.symptom.kind,
  );

/** A function that gives wrong answers all over its own section does so wherever it had a part. */
const sweeps: Tie = (cause, effect, evidence) => {
  const { owner, example } = cause;
  if (cause.leads.length === 0 || !isWrongAnswer(cause) || mixesFunctions(example)) return false;
  if (is(effect, "trailing", "ending", "spacing", "stray", "malformed", "hang", "message")) return false;
  if (attributeIn(example) !== attributeIn(effect.example)) return false;
  if (effect.leads[0]?.isSure || !effect.leads.some((lead) => lead.owner === owner)) return false;
  // Of two such functions, the one that calls the other is only misled.
  const isMisled =
    effect.owner !== owner &&
    [cause, effect].every((one) => one.owner === one.example.observer) &&
    cause.leads.some((lead) => lead.owner === effect.owner && !lead.link.isEarlier) &&
    breadthOf(effect.example.section, evidence) >= SWEEPING;
  return !isMisled && breadthOf(example.section, evidence) >= SWEEPING;
};

/** Of a section's public cases that ask for an answer, the share that get a wrong one. */
function breadthOf(section: Section, { runs, bundles }: Evidence): number {
  const isOwn = (run: Run): boolean => run.section === section && !run.testCase.hidden;
  const wrong = bundles.flatMap(({ cases, symptoms }) =>
    symptoms.some(({ kind }) => kind === "answer" || kind === "symbols") ? cases.filter(isOwn) : [],
  );
  const asking = runs.filter(
    (run) => isOwn(run) && run.steps.some((step) => expects(step, "value", "output")),
  );
  return wrong.length < 2 ? 0 : wrong.length / Math.max(wrong.length, asking.length);
}

/** The effect's wrong result, in another section, is likely to have come from the cause's line. */
const runsThrough: Tie = (cause, effect) => {
  const lead = effect.leads.find((one) => isSameLine(one, cause.place));
  const [best] = effect.leads;
  if (!lead || !best || best.isSure || cause.example.section === effect.example.section) return false;
  if (mixesFunctions(cause.example) || is(cause, "refusal") || isAboutLayout(cause.symptom)) return false;
  if (isAboutLayout(effect.symptom) && !mixesFunctions(effect.example)) return false;
  // The effect's cases look at their own function through the cause's, unless a second way of looking saw it too.
  const { observer, target, verdict } = effect.example;
  const isSeenThrough = observer === cause.example.target && observer !== target;
  if (isSeenThrough && verdict.alsoTried?.some(({ isUnwritten }) => !isUnwritten)) return false;
  return lead.score >= best.score * LIKELY_ENOUGH || mixesFunctions(effect.example) || isSeenThrough;
};

/** The effect's function has no such check of its own, and calls one that should refuse the same. */
const leavesCheckTo: Tie = (cause, effect, evidence) =>
  is(cause, "refusal") &&
  is(effect, "refusal") &&
  cause.owner !== effect.owner &&
  effect.place === evidence.outline.find(effect.owner) &&
  !needsHistory(cause.example, evidence) === !needsHistory(effect.example, evidence) &&
  evidence.outline.callsMethod(effect.owner, cause.owner);

/** Legal calls crash in the same words on several lines, or a judge finds much the same under several rules. */
const isAlike: Tie = (cause, effect) => {
  const [one, other] = [cause.example.failure, effect.example.failure];
  if (one.kind === "judge" && other.kind === "judge")
    return cause.owner === effect.owner && likeness(one.reason, other.reason) >= 0.6;
  // Output that was too long to follow back says nothing new.
  if (effect.symptom.spans && effect.leads.length === 0)
    return (
      (cause.symptom.kind === effect.symptom.kind || is(cause, "symbols", "layout")) &&
      cause.example.observer === effect.example.observer
    );
  if (is(cause, "symbols") && is(effect, "symbols") && cause.symptom.mark !== "")
    return cause.symptom.mark === effect.symptom.mark && cause.owner === effect.owner;
  const words = (actual = ""): string => /NoneType/.exec(actual)?.[0] ?? actual;
  return (
    is(cause, "crash") &&
    is(effect, "crash") &&
    /^(Type|Attribute|Index)Error/.test(one.actual ?? "") &&
    words(one.actual) === words(other.actual) &&
    (one.failedCall !== undefined || cause.owner?.split(".")[0] === effect.owner?.split(".")[0])
  );
};

/** The share of the shorter text's words that the other has too. */
function likeness(one: string, other: string): number {
  const wordsOf = (text: string): Set<string> => new Set(text.toLowerCase().match(/\p{L}{3,}/gu));
  const [a, b] = [wordsOf(one), wordsOf(other)];
  return [...a].filter((word) => b.has(word)).length / Math.max(1, Math.min(a.size, b.size));
}

const bundlesOf = ({ clues, effects }: Suspect): Bundle[] => [
  ...clues.map(({ bundle }) => bundle),
  ...effects.flatMap(bundlesOf),
];

/** The clearest suspects take their effects first. A hidden one never explains a public one. */
function folded(suspects: readonly Suspect[], tie: Tie, evidence: Evidence): Suspect[] {
  const isHidden = ({ example }: Suspect): boolean => example.testCase.hidden;
  const isAway = ({ owner, example }: Suspect): boolean => owner !== example.target;
  const causes = suspects.toSorted(
    (a, b) =>
      Number(mixesFunctions(a.example)) - Number(mixesFunctions(b.example)) ||
      Number(isAway(a)) - Number(isAway(b)),
  );
  const left = new Set(suspects);
  for (const cause of causes) {
    for (const effect of left.has(cause) ? left : []) {
      if (effect === cause || (isHidden(cause) && !isHidden(effect)) || !tie(cause, effect, evidence))
        continue;
      if (bundlesOf(cause).some((one) => bundlesOf(effect).some((other) => areApart(one, other)))) continue;
      cause.effects.push(effect);
      left.delete(effect);
    }
  }
  return [...left];
}
