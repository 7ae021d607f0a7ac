// Failed cases that look alike form a bundle, and only the first of each is run again under a watch.
import type { Answer } from "../runners/protocol.ts";
import {
  attributeIn,
  calledIn,
  type FailedCase,
  isSameRule,
  mixesFunctions,
  testedBy,
} from "./failed-cases.ts";
import type { Outline } from "./outline.ts";
import { crashOf, NEEDS_NO_RUN, type Symptom } from "./symptoms.ts";

/** Failed cases with the same symptoms, and what a watch on the first of them saw. */
export interface Bundle {
  cases: [FailedCase, ...FailedCase[]];
  symptoms: Symptom[];
  /** Each symptom that says nothing new, with the one of another bundle that it follows from. */
  echoes?: Map<Symptom, Symptom>;
  answer?: Answer;
  /** A mend has shown that its cause was two bugs. These cases are the mend's, or are left to the other bug. */
  side?: "mended" | "left";
}

/** Whether two bundles are known to be of different bugs. */
export const areApart = (one: Bundle, other: Bundle): boolean =>
  one.side !== undefined && other.side !== undefined && one.side !== other.side;

/** Adds failed cases to the bundles, and gives the bundles that are new. */
export function addToBundles(
  bundles: Map<string, Bundle>,
  failures: readonly (readonly [FailedCase, Symptom[]])[],
  outline: Outline,
): Bundle[] {
  const earlier = [...bundles.values()].map(({ cases, symptoms }) => [cases[0], symptoms] as const);
  const crashesAtHome = new Set(
    [...earlier, ...failures].flatMap(([one, [first]]) =>
      (first?.kind === "crash" || first?.kind === "interface") && isAtHome(one, outline) ? first.mark : [],
    ),
  );

  const settled = (failed: FailedCase, symptoms: Symptom[]): Symptom[] => {
    if (failed.failure.kind !== "exception" || failed.failure.stream) return symptoms;
    const crash = crashOf(failed);
    // A call that must be refused may hit the very crash that legal calls hit, before it gets to its check.
    if (symptoms[0]?.kind === "refusal" && crashesAtHome.has(crash.mark))
      return hasCheckAhead(failed, outline) ? [crash] : symptoms;
    // A line that never crashes in its own section was led astray by the function under test.
    const isLedAstray =
      symptoms[0]?.kind === "crash" &&
      /^(Assertion|Index|Key)Error/.test(crash.mark) &&
      !crashesAtHome.has(crash.mark) &&
      calledIn(failed).some((name) => name === failed.target);
    return isLedAstray ? [{ kind: "answer", mark: "" }] : symptoms;
  };

  const added: Bundle[] = [];
  // The first of a bundle becomes a worked example, which is clearest in the failing function's own section.
  const isOwn = ([one]: (typeof failures)[number]): number => Number(isAtHome(one, outline));
  for (const [failed, found] of failures.toSorted((a, b) => isOwn(b) - isOwn(a))) {
    const symptoms = settled(failed, found);
    const key = keyOf(failed, symptoms);
    const known = bundles.get(key);
    if (known) known.cases.push(failed);
    else {
      const bundle: Bundle = { cases: [failed], symptoms };
      bundles.set(key, bundle);
      added.push(bundle);
    }
  }
  for (const bundle of added) bundle.echoes = echoesIn(bundle, [...bundles.values()]);
  return added;
}

/** A hidden case, or one that uses the functions together, says nothing new while one of them fails its own cases. */
function echoesIn({ cases: [failed], symptoms }: Bundle, bundles: readonly Bundle[]): Map<Symptom, Symptom> {
  const called = mixesFunctions(failed) ? calledIn(failed) : [];
  const isMet = (one: FailedCase): boolean =>
    !one.testCase.hidden &&
    !mixesFunctions(one) &&
    ((failed.testCase.hidden && one.target === failed.target) || called.includes(one.target ?? ""));
  const met = bundles.filter(({ cases }) => cases.some(isMet));
  const echoes = new Map<Symptom, Symptom>();
  for (const symptom of symptoms) {
    const likeness = ([{ cases }, { kind, mark }]: readonly [Bundle, Symptom]): number =>
      Number(kind === symptom.kind) +
      Number(mark === symptom.mark) +
      Number(cases.some((one) => isSameRule(one, failed)));
    const [closest] = met
      .flatMap((bundle) => bundle.symptoms.map((one) => [bundle, one] as const))
      .filter(([, { kind }]) => kind === symptom.kind || ![kind, symptom.kind].some(standsAlone))
      .sort((a, b) => likeness(b) - likeness(a) || b[0].cases.length - a[0].cases.length);
    if (closest) echoes.set(symptom, closest[1]);
  }
  return echoes;
}

/** No other kind of symptom leads to these, and they lead to no other. */
const standsAlone = (kind: Symptom["kind"]): boolean =>
  ["refusal", "spacing", "trailing", "ending", "stray"].includes(kind);

/** Whether a case failed inside a function that its own section tests. */
function isAtHome({ section, observer, failure, verdict, testCase }: FailedCase, outline: Outline): boolean {
  const tested = testedBy(section);
  if (testCase.kind === "steps" && verdict.step === undefined) return false;
  if (tested.length === 0) return section.covers.length === 0 && testCase.kind !== "steps";
  return tested.some(
    (name) => name === observer || failure.trace?.some((frame) => outline.isIn(name, frame)),
  );
}

/** Whether a call that crashed could still have been refused: it crashed in a check, or above one. */
function hasCheckAhead({ failure: { trace = [] } }: FailedCase, outline: Outline): boolean {
  return trace.some((frame, index) => {
    const around = outline.around(frame);
    const from = index === trace.length - 1 ? frame.line : frame.line + 1;
    const rest = around ? outline.bodyOf(around).filter(({ line }) => line >= from) : [];
    return rest.some((one) => /^(assert|raise)\b/.test(outline.textAt(one)));
  });
}

function keyOf(failed: FailedCase, symptoms: readonly Symptom[]): string {
  const { section, testCase, observer, target, failure } = failed;
  const marks = symptoms.map(({ kind, mark }) => `${kind} ${mark}`).join();
  const kind = symptoms[0]?.kind ?? "answer";
  if (NEEDS_NO_RUN.includes(kind) || kind === "crash" || kind === "interface") return marks;
  if (kind === "hang") return `${marks} ${observer ?? (testCase.kind === "script" && testCase.script)}`;
  // A program has no calls by which two of its failures could be known to be alike.
  if (testCase.kind === "script") return [marks, section.id, testCase.name].join("/");
  // Without a rule to go by, wrong output is told apart by the line that it first departs from.
  const line = testCase.rule
    ? ""
    : failure.expected?.split("\n")[(failure.difference?.line ?? 0) - 1]?.replaceAll(/[^a-z]/gi, "");
  return [
    marks,
    section.id,
    testCase.rule,
    observer ?? [target, attributeIn(failed)],
    failure.kind,
    line?.slice(0, 8),
  ].join("/");
}
