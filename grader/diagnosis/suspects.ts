// A suspect is what may be one bug: the symptoms that plainly have one origin.
import { areApart, type Bundle } from "./bundles.ts";
import type { Evidence } from "./evidence.ts";
import { attributeIn, type FailedCase, testedBy } from "./failed-cases.ts";
import { atSharedSkips, type Finding, findingOf, isSameLine } from "./places.ts";
import type { Symptom } from "./symptoms.ts";

/** One symptom of one bundle, at its line. */
export interface Clue extends Finding {
  bundle: Bundle;
  symptom: Symptom;
}

/** Clues with one origin. Its own fields are those of the clearest, whose first case is the worked example. */
export interface Suspect extends Clue {
  example: FailedCase;
  /** The tested function that is at fault. */
  owner?: string;
  clues: Clue[];
  /** Suspects that turned out to be this one's doing. */
  effects: Suspect[];
}

/** Whether a suspect's symptom is of one of these kinds. */
export const is = ({ symptom }: Suspect, ...kinds: Symptom["kind"][]): boolean =>
  kinds.includes(symptom.kind);

/** Whether it is an answer or a picture of the right form, which an earlier call may have made wrong. */
export const isWrongAnswer = (suspect: Suspect): boolean => is(suspect, "answer", "symbols");

/** The cases of a suspect's own clues. */
export const casesOf = ({ clues }: Suspect): FailedCase[] => clues.flatMap(({ bundle }) => bundle.cases);

/** The same, less the hidden ones unless it has no others. Nothing that a student is shown may depend on those. */
export function shownCases(suspect: Suspect): FailedCase[] {
  return casesOf(suspect).filter(({ testCase }) => suspect.example.testCase.hidden || !testCase.hidden);
}

/** The suspects, in the order of their examples. */
export function suspectsOf(evidence: Evidence): Suspect[] {
  const { bundles, runs } = evidence;
  const found = bundles.flatMap((bundle) =>
    bundle.symptoms.map((symptom): Clue => ({ bundle, symptom, ...findingOf(bundle, symptom, evidence) })),
  );
  const clues = atSharedSkips(found).map(
    (clue): Suspect => ({
      ...clue,
      example: clue.bundle.cases[0],
      owner: ownerOf(clue, evidence),
      clues: [clue],
      effects: [],
    }),
  );
  const byOrigin = new Map<string, Suspect[]>();
  for (const one of clues) {
    const echoed = one.bundle.echoes?.get(one.symptom);
    const origin = originOf(clues.find(({ symptom }) => symptom === echoed) ?? one);
    byOrigin.set(origin, [...(byOrigin.get(origin) ?? []), one]);
  }
  const position = ({ example }: Suspect): number =>
    runs.findIndex(({ verdict }) => verdict === example.verdict);
  const obscurity = ({ example, owner = "", bundle, symptom }: Suspect): number =>
    (bundle.echoes?.has(symptom) ? 1000 : 0) +
    (example.testCase.hidden ? 100 : 0) +
    (testedBy(example.section).includes(owner) ? 0 : 10) +
    bundle.symptoms.length;
  const isLeft = ({ bundle }: Suspect, alike: Suspect[]): boolean =>
    bundle.side === "left" && alike.some((other) => areApart(bundle, other.bundle));
  return [...byOrigin.values()]
    .flatMap((alike) => [false, true].map((left) => alike.filter((one) => isLeft(one, alike) === left)))
    .flatMap((alike) => {
      const [clearest] = alike.sort((a, b) => obscurity(a) - obscurity(b) || position(a) - position(b));
      return clearest ? { ...clearest, clues: alike.flatMap(({ clues }) => clues) } : [];
    })
    .sort((a, b) => position(a) - position(b));
}

function ownerOf({ bundle, symptom, place, leads }: Clue, { outline, tested }: Evidence): string | undefined {
  const [{ observer, target, failure }] = bundle.cases;
  if (symptom.kind === "load") return undefined;
  if (symptom.kind === "unwritten") return symptom.mark;
  if (symptom.kind === "missing" || symptom.kind === "signature") return observer;
  const trace = failure.trace ?? [];
  const frames = [...(isSameLine(place, trace.at(-1)) ? trace : []), ...(place ? [place] : [])];
  const around = frames.map((frame) => tested.find((name) => outline.isIn(name, frame))).findLast(Boolean);
  return around ?? leads.find((lead) => isSameLine(lead, place))?.owner ?? target;
}

/** What two clues share if they are one bug for certain, or by the word of the suite's rules. */
function originOf({ symptom: { kind, mark }, place, isSkip, owner, example }: Suspect): string {
  const line = place && `${place.file}:${place.line}`;
  const rule = `${example.section.id}/${example.testCase.rule ?? ""}`;
  if (isSkip) return `skip ${line}`;
  switch (kind) {
    case "hang":
    case "stray":
    case "message":
    case "layout":
    case "spacing":
      return `${kind} ${line ?? owner}`;
    case "malformed":
    case "trailing":
    case "ending":
      return `${kind} ${mark} ${owner}`;
    case "refusal":
      return `${kind} ${rule}`;
    case "answer":
    case "symbols":
      // A program has no functions to tell its bugs apart by.
      return `answer ${example.testCase.kind === "script" ? (line ?? mark) : example.target} ${attributeIn(example)} ${rule}`;
    default:
      return `${kind} ${mark}`;
  }
}
