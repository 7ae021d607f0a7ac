// Puts the guesses in order: by how likely the slip is, and by how closely its line goes with the failing cases.
import { type Guess, SURE } from "../../edits/slips/guess.ts";
import type { Attempt, CodeVersion, Routine } from "./code-version.ts";
import type { Run } from "./rerunner.ts";
import { hasRun, type Place } from "./survey.ts";

/** An attempt, and the failing cases to try it on first. */
export interface Ranked {
  attempt: Attempt;
  score: number;
  screens: Run[];
}

/** What a ranking goes by. */
export interface Evidence {
  passing: readonly Run[];
  failing: readonly Run[];
  /** Whether the failure of one of these was traced to a statement. */
  isTraced(runs: readonly Run[], place: Place): boolean;
}

/** Failing cases that look alike, cheapest first. */
type Cluster = [Run, ...Run[]];

const MOST_SCREENS = 3;
/** Above this much work, as for a judge, one screen must do. */
const CHEAP = 12;
/** A line that every case runs, or that none does, may still be the one. */
const LEAST_SUSPICION = 0.25;
/** For a line that a failure was traced to. */
const TRACED = 3;
/** For an edit that is like an earlier one, since a slip is often copied. */
const REPEATED = 4;
/** Once this many guesses at a statement have failed, the next counts half. */
const PATIENCE = 16;
/** Bounds the memory for one version's guesses, in characters, of which a guess itself counts as 400. All those of 400 lines fit. */
const [ROOM, GUESS_ROOM] = [12_000_000, 400];

/** The guesses for a version, best first. */
export function ranked(version: CodeVersion, places: readonly Place[], evidence: Evidence): Ranked[] {
  const passes = places.map((place) => evidence.passing.filter((run) => hasRun(run, place)).length);
  const clusters = clustersOf(evidence.failing).map((runs) => ({
    runs,
    names: namesOf(runs[0]),
    suspicions: suspicionsOf(places, passes, runs, evidence),
  }));
  const suspected = places.flatMap((place, index) => {
    const suspects = clusters
      .map(({ runs, names, suspicions }) => ({ runs, names, suspicion: suspicions[index] ?? 0 }))
      .sort((a, b) => b.suspicion - a.suspicion);
    return suspects[0]?.suspicion ? { place, suspects, ...suspects[0] } : [];
  });
  const made = new Set(version.edits.map((edit, index) => changeOf(edit, version.after(index))));
  let room = ROOM;
  return suspected
    .sort((a, b) => b.suspicion - a.suspicion)
    .flatMap(({ place, suspects, runs, suspicion }) => {
      const { file, routine } = place;
      const groups = suspects.map((one) => one.runs.filter((run) => hasRun(run, place)));
      const screens = screensOf(groups.some(({ length }) => length) ? groups : [runs]);
      const own = (room > 0 ? place.guesses() : []).map((guess): Ranked => {
        const { from, to, text, odds } = guess;
        room -= GUESS_ROOM + text.length;
        const isInside = routine && from > routine.body && to <= routine.to && !/\bdef\b/.test(text);
        const attempt = { ...guess, file, within: isInside ? routine.path : undefined };
        // An exception that names what a likely edit changes points to that edit, wherever it is.
        const words = odds < 4 ? [] : `${version.sourceOf(file).slice(from, to)} ${text}`.split(/\W+/, 6);
        if (place.isHeading && odds >= SURE) words.push(routine?.name ?? "");
        const [named] = suspects.find(({ names }) => names.some((name) => words.includes(name)))?.runs ?? [];
        const fit =
          made.size > 0 && made.has(changeOf(attempt, version)) ? REPEATED : aptness(guess, runs[0]);
        if (!named) return { attempt, score: odds * suspicion * fit, screens };
        const score = odds * Math.max(suspicion, odds >= SURE ? TRACED : 1);
        return { attempt, score, screens: [...new Set([named, ...screens])] };
      });
      return own.sort(byScore).map((one, rank) => ({ ...one, score: one.score / (1 + rank / PATIENCE) }));
    })
    .sort(byScore);
}

const changeOf = ({ file, from, to, text }: Attempt, version: CodeVersion): string =>
  `${version.sourceOf(file).slice(from, to)}\0${text}`;

const byScore = (a: Ranked, b: Ranked): number => b.score - a.score;

function clustersOf(failing: readonly Run[]): Cluster[] {
  const clusters = new Map<string, Cluster>();
  for (const run of failing.toSorted((a, b) => a.work - b.work)) {
    const { suiteCase, raised, failure: { kind, trace, missing } = {} } = run;
    const crash = raised?.frames.at(-1) ?? (kind === "load" ? trace?.at(-1) : undefined);
    const key = JSON.stringify(
      crash && raised?.type !== "AssertionError"
        ? [crash, raised?.type]
        : (missing?.name ?? [suiteCase.section.id, suiteCase.testCase.rule, kind, crash]),
    );
    if (!clusters.get(key)?.push(run)) clusters.set(key, [run]);
  }
  return [...clusters.values()];
}

/** The names in an exception's message, and the one that a case missed. */
function namesOf({ raised, failure }: Run): string[] {
  const quoted = [...(raised?.message ?? "").matchAll(/'(?:\w*\.)*(\w+)'(?! object)|(\w+)\(\)/g)].map(
    ([, name, called]) => name ?? called,
  );
  return [...quoted, failure?.missing?.name].flatMap((name) => name ?? []);
}

/** For each statement, how much it has to do with a cluster's failures. `passes` counts the passing cases that ran each. */
function suspicionsOf(
  places: readonly Place[],
  passes: number[],
  runs: Cluster,
  { isTraced }: Evidence,
): number[] {
  // The Ochiai coefficient: high for a line that the failing cases run and the passing ones do not.
  const raw = places.map((place, index) => {
    const failed = runs.filter((run) => hasRun(run, place)).length;
    return failed && failed / Math.sqrt(failed + (passes[index] ?? 0));
  });
  const most = Math.max(...raw) || 1;
  const frames = runs[0].raised?.frames ?? runs[0].failure?.trace ?? [];
  const own = places.map((place, index) => {
    const isOnStack = frames.some(({ file, line }) => file === place.file && line === place.line);
    if (!raw[index] && !isOnStack) return 0;
    return (
      Math.max(LEAST_SUSPICION, (raw[index] ?? 0) / most) * (isOnStack || isTraced(runs, place) ? TRACED : 1)
    );
  });
  // A constant or an attribute answers for the lines that use it, and a line that did not run for its function.
  const highest = new Map<string | Routine, number>();
  for (const [index, { words, routine = "" }] of places.entries())
    for (const key of own[index] ? [...words, routine] : [])
      highest.set(key, Math.min(1, Math.max(highest.get(key) ?? 0, own[index] ?? 0)));
  return places.map(({ sets, routine, isHeading }, index) =>
    Math.max(
      own[index] ?? 0,
      sets && own[index] ? (highest.get(sets) ?? 0) * 0.7 : 0,
      routine ? (highest.get(routine) ?? 0) * 0.5 : 0,
      isHeading ? LEAST_SUSPICION : 0,
    ),
  );
}

/** The cheapest case of each of the likeliest clusters, and then others of theirs, in case those hide a second bug. */
function screensOf(groups: readonly (readonly Run[])[]): Run[] {
  const likeliest = groups.filter(({ length }) => length).slice(0, MOST_SCREENS);
  const picks = [0, 0.5, 0.99].flatMap((part) =>
    likeliest.flatMap((runs) => runs[Math.floor(part * runs.length)] ?? []),
  );
  // Any one case shows whether a file loads.
  const cheap = [...new Set(picks)].filter(({ work, failure }) => work <= CHEAP && failure?.kind !== "load");
  return cheap.length > 0 ? cheap.slice(0, MOST_SCREENS) : picks.sort((a, b) => a.work - b.work).slice(0, 1);
}

/** How well a kind of edit suits a kind of failure. */
function aptness({ kind, odds, text }: Guess, { failure, raised }: Run): number {
  if (odds >= SURE) return 1;
  if (kind === "text") return failure?.kind === "output" || /^["']/.test(failure?.actual ?? "") ? 1.5 : 0.4;
  if (/^\s*assert /.test(text)) return failure?.kind === "no-exception" ? 3 : 0.2;
  if (/^(return|omission)$/.test(kind)) return failure?.actual?.includes("None") ? 3 : 1;
  return raised?.type === "TypeError" && /^(type|call)$/.test(kind) ? 3 : 1;
}
