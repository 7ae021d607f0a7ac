// Puts the guesses in order: by how likely the slip is, and by how closely its line goes with the failing cases.
import { type Guess, SURE } from "../../edits/slips/guess.ts";
import { guessSyntax } from "../../edits/slips/guess-syntax.ts";
import type { Attempt, CodeVersion, Place } from "./code-version.ts";
import type { Run, SuiteCase } from "./rerunner.ts";
import { isSyntaxError, type Survey } from "./survey.ts";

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
  /** The words of the exception's message, and the name that a case missed. */
  names: Set<string>;
}

const MOST_SCREENS = 3;
/** Above this much work, as for a judge, one screen must do. */
const CHEAP = 12;
/** A line that every case runs may still be the one. */
const LEAST_SUSPICION = 0.15;

/** Scores the guesses for a version. `open` gives the failing cases that are still wanted, each with a weight up to 1. */
export function ranked(
  version: CodeVersion,
  survey: Survey,
  open: ReadonlyMap<SuiteCase, number>,
  malformed: Map<string, Place>,
): Ranked[] {
  const clusters = clustersOf(survey, open);
  const found = clusters
    .filter(({ run }) => isSyntaxError(run))
    .flatMap((cluster) => rankedSyntax(version, cluster, malformed));
  const others = clusters.filter(({ run }) => !isSyntaxError(run));
  const suspicions = others.map((cluster) => suspicionsOf(survey, cluster));
  const failing = others.flatMap(({ cases }) => cases);

  const suspected = (others.length > 0 ? survey.places : []).map((place) => ({
    place,
    suspects: others
      .map((cluster, index) => ({
        cluster,
        suspicion: (suspicions[index]?.get(place) ?? 0) * cluster.weight,
      }))
      .filter(({ suspicion }) => suspicion > 0)
      .sort((a, b) => b.suspicion - a.suspicion),
  }));
  suspected.sort((a, b) => (b.suspects[0]?.suspicion ?? 0) - (a.suspects[0]?.suspicion ?? 0));
  for (const { place, suspects } of suspected) {
    const [top] = suspects;
    if (!top || !survey.mayGuessAt(place)) continue;
    // One slip is the simplest account, and then its line is run by every failing case.
    const suspicion = top.suspicion * (0.6 + (0.6 * runners(survey, place, failing).length) / failing.length);
    const screens = screensOf(
      survey,
      suspects.map(({ cluster }) => runners(survey, place, cluster.cases, true)),
    );
    const source = version.sourceOf(place.file);
    // A line that the failing cases pass by may stand in the wrong block.
    const isSkipped = runners(survey, place, top.cluster.cases).length === 0;
    for (const guess of place.guesses()) {
      const said =
        guess.odds >= 4
          ? [
              ...(`${source.slice(guess.from, guess.to)} ${guess.text}`.match(/\w+/g) ?? []).slice(0, 6),
              place.isHeading ? (place.routine?.name ?? "") : "",
            ]
          : [];
      const named = suspects.find(({ cluster }) => said.some((word) => cluster.names.has(word)))?.cluster;
      found.push(
        named
          ? {
              place,
              guess,
              score:
                guess.odds * (guess.odds >= SURE ? 3.6 * named.weight : Math.max(suspicion, named.weight)),
              screens: [...new Set([...named.cases.slice(0, 1), ...screens])],
            }
          : {
              place,
              guess,
              score:
                guess.odds *
                suspicion *
                (isSkipped && guess.kind === "indentation" ? 4 : aptness(guess, place, top.cluster.run)),
              screens,
            },
      );
    }
  }
  return found;
}

function clustersOf({ runs }: Survey, open: ReadonlyMap<SuiteCase, number>): Cluster[] {
  const groups = new Map<string, { cases: SuiteCase[]; run: Run }>();
  const size = (suiteCase: SuiteCase): number => {
    const { work = 0, lines = new Map(), isUnseen } = runs.get(suiteCase) ?? {};
    if (isUnseen) return 1e6 + work;
    return work + [...lines.values()].reduce((sum, some) => sum + some.size, 0) / 50;
  };
  for (const suiteCase of [...open.keys()].sort((a, b) => size(a) - size(b))) {
    const run = runs.get(suiteCase);
    if (!run?.failure) continue;
    const { kind, trace, missing } = run.failure;
    const crash = run.raised?.frames.at(-1) ?? (kind === "load" ? trace?.at(-1) : undefined);
    const key = JSON.stringify(
      crash && run.raised?.type !== "AssertionError"
        ? [crash, run.raised?.type]
        : missing
          ? [missing.name]
          : [suiteCase.section.id, suiteCase.testCase.rule, kind, crash],
    );
    const group = groups.get(key) ?? { cases: [], run };
    group.cases.push(suiteCase);
    groups.set(key, group);
  }
  const all = [...runs.keys()].reduce((sum, { testCase }) => sum + testCase.points, 0) || 1;
  return [...groups.values()].map(({ cases, run }) => {
    const share = cases.reduce((sum, { testCase }) => sum + testCase.points, 0) / all;
    const weight =
      Math.max(...cases.map((suiteCase) => open.get(suiteCase) ?? 0)) * Math.min(1, 0.7 + 3 * share);
    const quoted = [...(run.raised?.message ?? "").matchAll(/'(?:\w*\.)*(\w+)'(?! object)|(\w+)\(\)/g)].map(
      ([, name, called]) => name ?? called ?? "",
    );
    const seen = cases.filter((suiteCase) => !runs.get(suiteCase)?.isUnseen);
    return {
      cases: seen.length > 0 ? seen : cases,
      run,
      weight,
      names: new Set(
        [
          ...quoted,
          run.failure?.missing?.name ?? "",
          ...(/takes no arg/.test(run.raised?.message ?? "") ? ["__init__"] : []),
        ].filter(Boolean),
      ),
    };
  });
}

function rankedSyntax(
  version: CodeVersion,
  { run: { raised }, cases, weight }: Cluster,
  malformed: Map<string, Place>,
): Ranked[] {
  const frame = raised?.frames.at(-1);
  if (!raised || !frame || !version.sources.has(frame.file)) return [];
  const { file, line } = frame;
  const guesses =
    malformed.get(file)?.guesses() ?? guessSyntax(version.sourceOf(file), { line, message: raised.message });
  const place = malformed.get(file) ?? {
    file,
    line,
    isHeading: true,
    steers: false,
    words: new Set<string>(),
    guesses: () => guesses,
  };
  malformed.set(file, place);
  // A judge is the dearest way to learn whether a file loads.
  const screens = [cases.find(({ testCase }) => testCase.kind !== "judge") ?? cases[0] ?? []].flat();
  return guesses.map((guess) => ({ place, guess, score: guess.odds * weight, screens }));
}

/** Those of some cases that ran a statement. If none did, and `orNear`, those that came closest. */
function runners(
  survey: Survey,
  { file, line, routine, isHeading }: Place,
  cases: readonly SuiteCase[],
  orNear = false,
): SuiteCase[] {
  const entered = (): SuiteCase[] =>
    routine ? cases.filter((suiteCase) => survey.entering(routine).has(suiteCase)) : [];
  const found =
    isHeading && routine ? entered() : cases.filter((suiteCase) => survey.ran(suiteCase, file, line));
  if (found.length > 0 || !orNear) return found;
  return entered().length > 0 ? entered() : [...cases];
}

/** For each statement, from 0 to about 3, how much it has to do with a cluster's failures. */
function suspicionsOf(survey: Survey, { cases, run }: Cluster): Map<Place, number> {
  const passing = [...survey.runs].flatMap(([suiteCase, { status }]) =>
    status === "passed" ? suiteCase : [],
  );
  // The Ochiai coefficient: high for a line that the failing cases run and the passing ones do not.
  const raw = survey.places.map((place) => {
    const failed = runners(survey, place, cases).length;
    return failed && failed / Math.sqrt(cases.length * (failed + passingRunners(survey, place, passing)));
  });
  const most = Math.max(...raw) || 1;
  const frames = run.raised?.frames ?? run.failure?.trace ?? [];
  const covers = cases.flatMap(({ section }) => section.covers);
  const tested = survey.routines.filter(({ path }) => covers.includes(path));
  const isUnrefused = run.failure?.kind === "no-exception" || run.raised?.type === "IndexError";
  const found = new Map<Place, number>();
  for (const [index, place] of survey.places.entries()) {
    const own = raw[index] ?? 0;
    const isAt = ({ file, line }: { file: string; line: number }): boolean =>
      file === place.file && line === place.line;
    const depth = frames.findLastIndex(isAt);
    const onStack = depth < 0 ? 1 : depth === frames.length - 1 ? 3 : 1.5;
    // Where an endless loop happened to be stopped says little.
    const boost = run.isEndless ? (place.steers ? 4 : 1) : onStack;
    const { routine, words } = place;
    const isTested = routine && tested.some((one) => one === routine || one.words.has(routine.name));
    // A check that let something through ran in the passing cases too.
    const least = isTested
      ? isUnrefused && (words.has("assert") || words.has("if"))
        ? 1
        : 0.35
      : LEAST_SUSPICION;
    if (own > 0) found.set(place, Math.max(least, own / most) * boost * (isTested ? 1 : 0.7));
  }

  const inherited = new Map<Place, number>();
  for (const place of survey.places) {
    // A constant or an attribute answers for the lines that use it, and a line that did not run for its neighbours.
    let suspicion = place.isHeading ? LEAST_SUSPICION : 0;
    for (const [other, own] of found) {
      if (place.sets && found.has(place) && other.words.has(place.sets))
        suspicion = Math.max(suspicion, Math.min(own, 1) * 0.7);
      if (place.routine && other.routine === place.routine)
        suspicion = Math.max(suspicion, Math.min(own, 1) * 0.3);
    }
    inherited.set(place, Math.max(suspicion, found.get(place) ?? 0));
  }
  return inherited;
}

const passingCounts = new WeakMap<Place, number>();

function passingRunners(survey: Survey, place: Place, passing: readonly SuiteCase[]): number {
  const count = passingCounts.get(place) ?? runners(survey, place, passing).length;
  passingCounts.set(place, count);
  return count;
}

/** The cheapest case of each of the likeliest clusters, and then others of theirs, in case those hide a second bug. */
function screensOf({ runs }: Survey, groups: readonly (readonly SuiteCase[])[]): SuiteCase[] {
  const picks = [0, 0.5, 0.99].flatMap((part) =>
    groups.slice(0, MOST_SCREENS).flatMap((group) => group[Math.floor(part * group.length)] ?? []),
  );
  const workOf = (suiteCase: SuiteCase): number => runs.get(suiteCase)?.work ?? 0;
  const cheap = [...new Set(picks)].filter((suiteCase) => workOf(suiteCase) <= CHEAP);
  return cheap.length > 0
    ? cheap.slice(0, MOST_SCREENS)
    : picks.sort((a, b) => workOf(a) - workOf(b)).slice(0, 1);
}

/** How well a kind of edit suits a kind of failure. */
function aptness({ kind, odds }: Guess, { line }: Place, { failure, raised }: Run): number {
  if (odds >= SURE) return 1;
  if (raised?.type === "TypeError" && /^(type|call)$/.test(kind))
    return raised.frames.at(-1)?.line === line ? 4 : 2;
  if (kind === "return" && (failure?.actual === "None" || raised?.message.includes("NoneType"))) return 3;
  if (kind === "type" && !raised && failure?.kind === "output") return 0.5;
  if (kind === "text") return failure?.kind === "output" || /^["']/.test(failure?.actual ?? "") ? 1.5 : 0.4;
  const isRefusal =
    failure?.kind === "no-exception" || raised?.type === "AssertionError" || raised?.type === "IndexError";
  return isRefusal && /^(comparison|condition)$/.test(kind) ? 1.5 : 1;
}
