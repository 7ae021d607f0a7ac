// Puts the guesses in order: by how likely the slip is, and by how closely its line goes with the failing cases.
import { type Guess, SURE } from "../../edits/slips/guess.ts";
import type { Attempt, CodeVersion, Place, Routine } from "./code-version.ts";
import type { Run, SuiteCase } from "./rerunner.ts";
import type { Survey } from "./survey.ts";

/** An attempt, and the failing cases to try it on first. */
export interface Ranked extends Attempt {
  score: number;
  screens: SuiteCase[];
}

/** Failing cases that look alike, cheapest first. */
interface Cluster {
  cases: SuiteCase[];
  run: Run;
  weight: number;
}

const MOST_SCREENS = 3;
/** Above this much work, as for a judge, one screen must do. */
const CHEAP = 12;
/** A line that every case runs, or that none does, may still be the one. */
const LEAST_SUSPICION = 0.25;
/** For a line that a failure was traced to. */
const TRACED = 3;

/** Scores the guesses for a version. `open` gives the failing cases that are still wanted, each with a weight up to 1. */
export function ranked(
  version: CodeVersion,
  survey: Survey,
  open: ReadonlyMap<SuiteCase, number>,
  isTraced: (cases: readonly SuiteCase[], place: Place) => boolean,
): Ranked[] {
  const clusters = clustersOf(survey, open).map((one) => ({
    ...one,
    suspicions: suspicionsOf(survey, one, isTraced),
  }));
  const suspected = survey.places.flatMap((place) => {
    const suspicionOf = ({ suspicions }: (typeof clusters)[number]): number => suspicions.get(place) ?? 0;
    const suspects = clusters.toSorted((a, b) => suspicionOf(b) - suspicionOf(a));
    return suspects[0] ? { place, suspects, top: suspects[0], suspicion: suspicionOf(suspects[0]) } : [];
  });
  return suspected
    .sort((a, b) => b.suspicion - a.suspicion)
    .filter(({ place, suspicion }) => suspicion > 0 && survey.mayGuessAt(place))
    .flatMap(({ place, suspects, top, suspicion }) => {
      const groups = suspects.map(({ cases }) => survey.runners(place, cases)).filter(({ length }) => length);
      const screens = screensOf(survey, groups.length > 0 ? groups : [top.cases]);
      const source = version.sourceOf(place.file);
      return place.guesses().map((guess): Ranked => {
        // An exception that names what a likely edit changes points to that edit, wherever it is.
        const words =
          guess.odds < 4 ? [] : `${source.slice(guess.from, guess.to)} ${guess.text}`.split(/\W+/, 6);
        if (place.isHeading && guess.odds >= SURE) words.push(place.routine?.name ?? "");
        const named =
          words.length > 0 && suspects.find(({ run }) => namesOf(run).some((name) => words.includes(name)));
        if (!named) return { place, guess, score: guess.odds * suspicion * aptness(guess, top.run), screens };
        const score = guess.odds * Math.max(suspicion, named.weight * (guess.odds >= SURE ? TRACED : 1));
        return { place, guess, score, screens: [...new Set([...named.cases.slice(0, 1), ...screens])] };
      });
    });
}

function clustersOf({ runs }: Survey, open: ReadonlyMap<SuiteCase, number>): Cluster[] {
  const groups = new Map<string, Cluster>();
  const workOf = (suiteCase: SuiteCase): number => runs.get(suiteCase)?.work ?? 0;
  for (const [suiteCase, weight] of [...open].sort(([a], [b]) => workOf(a) - workOf(b))) {
    const run = runs.get(suiteCase);
    if (!run?.failure) continue;
    const { kind, trace, missing } = run.failure;
    const crash = run.raised?.frames.at(-1) ?? (kind === "load" ? trace?.at(-1) : undefined);
    const key = JSON.stringify(
      crash && run.raised?.type !== "AssertionError"
        ? [crash, run.raised?.type]
        : (missing?.name ?? [suiteCase.section.id, suiteCase.testCase.rule, kind, crash]),
    );
    const group = groups.get(key) ?? { cases: [], run, weight };
    groups.set(key, { ...group, cases: [...group.cases, suiteCase], weight: Math.max(weight, group.weight) });
  }
  return [...groups.values()];
}

/** The names in an exception's message, and the one that a case missed. */
function namesOf({ raised, failure }: Run): string[] {
  const quoted = [...(raised?.message ?? "").matchAll(/'(?:\w*\.)*(\w+)'(?! object)|(\w+)\(\)/g)].map(
    ([, name, called]) => name ?? called,
  );
  return [...quoted, failure?.missing?.name].flatMap((name) => name ?? []);
}

/** For each statement, how much it has to do with a cluster's failures. */
function suspicionsOf(
  survey: Survey,
  { cases, run, weight }: Cluster,
  isTraced: (cases: readonly SuiteCase[], place: Place) => boolean,
): Map<Place, number> {
  // The Ochiai coefficient: high for a line that the failing cases run and the passing ones do not.
  const raw = survey.places.map((place) => {
    const failed = survey.runners(place, cases).length;
    return failed && failed / Math.sqrt(cases.length * (failed + survey.passes(place)));
  });
  const most = Math.max(...raw) || 1;
  const frames = run.raised?.frames ?? run.failure?.trace ?? [];
  const own = survey.places.map((place, index) => {
    const isOnStack = frames.some(({ file, line }) => file === place.file && line === place.line);
    const boost = isOnStack || isTraced(cases, place) ? TRACED : 1;
    return raw[index] || isOnStack ? Math.max(LEAST_SUSPICION, (raw[index] ?? 0) / most) * boost : 0;
  });
  // A constant or an attribute answers for the lines that use it, and a line that did not run for its function.
  const highest = new Map<string | Routine, number>();
  for (const [index, { words, routine = "" }] of survey.places.entries())
    for (const key of [...words, routine])
      highest.set(key, Math.min(1, Math.max(highest.get(key) ?? 0, own[index] ?? 0)));
  return new Map(
    survey.places.map((place, index) => {
      const { sets, routine, isHeading } = place;
      const inherited = [
        sets && own[index] ? (highest.get(sets) ?? 0) * 0.7 : 0,
        routine ? (highest.get(routine) ?? 0) * 0.5 : 0,
        isHeading ? LEAST_SUSPICION : 0,
      ];
      return [place, Math.max(own[index] ?? 0, ...inherited) * weight];
    }),
  );
}

/** The cheapest case of each of the likeliest clusters, and then others of theirs, in case those hide a second bug. */
function screensOf({ runs }: Survey, groups: readonly (readonly SuiteCase[])[]): SuiteCase[] {
  const picks = [0, 0.5, 0.99].flatMap((part) =>
    groups.slice(0, MOST_SCREENS).flatMap((group) => group[Math.floor(part * group.length)] ?? []),
  );
  const workOf = (suiteCase: SuiteCase): number => runs.get(suiteCase)?.work ?? 0;
  // Any one case shows whether a file loads.
  const cheap = [...new Set(picks)].filter(
    (one) => workOf(one) <= CHEAP && runs.get(one)?.failure?.kind !== "load",
  );
  return cheap.length > 0
    ? cheap.slice(0, MOST_SCREENS)
    : picks.sort((a, b) => workOf(a) - workOf(b)).slice(0, 1);
}

/** How well a kind of edit suits a kind of failure. */
function aptness({ kind, odds }: Guess, { failure, raised }: Run): number {
  if (odds >= SURE) return 1;
  if (kind === "text") return failure?.kind === "output" || /^["']/.test(failure?.actual ?? "") ? 1.5 : 0.4;
  if (/^(return|omission)$/.test(kind)) return failure?.actual?.includes("None") ? 3 : 1;
  return raised?.type === "TypeError" && /^(type|call)$/.test(kind) ? 3 : 1;
}
