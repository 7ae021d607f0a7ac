// Which lines each case runs, which tells both where to look and which cases an edit can change.
import type { Clues } from "../../edits/slips/guess.ts";
import type { Assignment } from "../../model/assignment.ts";
import { showValue } from "../../model/show-value.ts";
import type { CodeVersion, Place, Routine } from "./code-version.ts";
import type { Rerun, Rerunner, Run, SuiteCase } from "./rerunner.ts";

/** How often the loops of one step may go round. */
export const LAPS = {
  /** For a first look at an edit, most of which are wrong. */
  few: 2000,
  some: 20_000,
  /** More than a first-year program gets through within a second. */
  ample: 5_000_000,
};

/** A judge that passes is only asked where it starts. One that fails gets this many requests to show how. */
const FAILING_REQUESTS = 8;

/** The memory for one version's guesses, and roughly what each takes. All those of 400 lines fit. */
const [ROOM_BYTES, GUESS_BYTES] = [12_000_000, 400];

/** What the cases do on one version. */
export class Survey {
  readonly runs: ReadonlyMap<SuiteCase, Run>;
  readonly places: readonly Place[];
  readonly routines: readonly Routine[];
  readonly #entered = new Map<Routine, Set<SuiteCase>>();
  readonly #guessed = new Set<Place>();
  #room = ROOM_BYTES;

  constructor(version: CodeVersion, assignment: Assignment, runs: ReadonlyMap<SuiteCase, Run>) {
    this.runs = runs;
    const isReadable = ![...runs.values()].every((run) => run.status !== "failed" || isSyntaxError(run));
    const { places, routines } = isReadable
      ? version.outline(assignment.provided, cluesOf(assignment, runs))
      : { places: [], routines: [] };
    this.places = places;
    this.routines = routines;
  }

  /** Whether a statement's guesses fit in what is left of the room for them. Ask for the likeliest first. */
  mayGuessAt(place: Place): boolean {
    if (this.#room > 0 && !this.#guessed.has(place)) {
      this.#guessed.add(place);
      for (const { text } of place.guesses()) this.#room -= GUESS_BYTES + text.length;
    }
    return this.#guessed.has(place);
  }

  /** Whether a case may have run a line. */
  ran(suiteCase: SuiteCase, file: string, line: number): boolean {
    const { lines } = this.runs.get(suiteCase) ?? {};
    return !lines || lines.get(file)?.has(line) === true;
  }

  /** The cases that were seen to enter a function, or whose lines are not known. */
  entering(routine: Routine): ReadonlySet<SuiteCase> {
    const { file, firstLine, lastLine } = routine;
    const known = this.#entered.get(routine);
    if (known) return known;
    const lines = Array.from({ length: lastLine - firstLine + 1 }, (_, index) => firstLine + index);
    const cases = new Set(
      [...this.runs.keys()].filter((suiteCase) => lines.some((line) => this.ran(suiteCase, file, line))),
    );
    this.#entered.set(routine, cases);
    return cases;
  }

  /** The cases that an edit in a file, or in one function of it, can change. */
  reaching(file: string, routine: Routine | undefined): SuiteCase[] {
    const all = [...this.runs];
    if (!routine)
      return all.flatMap(([suiteCase, run]) =>
        !run.lines || run.lines.has(file) || run.status !== "passed" || suiteCase.testCase.kind === "judge"
          ? suiteCase
          : [],
      );
    // A judge was not followed to its end, so it counts if it entered any function that can lead here.
    const callers = new Set([routine]);
    for (const callee of callers) {
      for (const other of this.routines)
        if (other.words.has(callee.name) || callee.name.startsWith("__")) callers.add(other);
    }
    const isTabled = this.places.some(
      (place) =>
        !place.routine &&
        !place.isHeading &&
        !place.words.has("import") &&
        [...callers].some(({ name }) => place.words.has(name)),
    );
    return all.flatMap(([suiteCase]) => {
      if (suiteCase.testCase.kind !== "judge") return this.entering(routine).has(suiteCase) ? suiteCase : [];
      return isTabled || [...callers].some((caller) => this.entering(caller).has(suiteCase)) ? suiteCase : [];
    });
  }
}

export const isSyntaxError = ({ raised }: Pick<Run, "raised">): boolean =>
  /^(Syntax|Indentation|Tab)Error$/.test(raised?.type ?? "");

/** Runs the cases with their lines noted. What is `known` of a case saves work, and stands where its judge is cut off. */
export async function surveyRuns(
  rerunner: Rerunner,
  version: CodeVersion,
  known: ReadonlyMap<SuiteCase, Run>,
): Promise<Map<SuiteCase, Run>> {
  const runs = new Map<SuiteCase, Run>();
  const alike = new Map<string | undefined, SuiteCase[]>();
  const twins = new Map<SuiteCase, SuiteCase>();
  const reruns: Rerun[] = [];
  for (const [suiteCase, run] of known) {
    const { status, failure, isEndless } = run;
    const [likeness, enough] = likenessOf(suiteCase, run);
    const others = alike.get(likeness) ?? [];
    if (others[0] && others.length >= enough) {
      twins.set(suiteCase, others[0]);
      continue;
    }
    alike.set(likeness, [...others, suiteCase]);
    const isRecursing = failure?.actual?.startsWith("RecursionError");
    const requests = { passed: 0, failed: FAILING_REQUESTS, open: undefined }[status];
    reruns.push({
      suiteCase,
      patches: version.patches,
      isCovered: true,
      laps: isEndless || isRecursing ? LAPS.few : LAPS.ample,
      requests,
    });
  }
  const made = await rerunner.run(reruns);
  const byCase = new Map(reruns.map(({ suiteCase }, index) => [suiteCase, made[index]]));
  for (const [suiteCase, before] of known) {
    const run = byCase.get(twins.get(suiteCase) ?? suiteCase) ?? before;
    const { lines, laps, work, raised } = run;
    if (twins.has(suiteCase) && before.failure?.kind !== "load")
      runs.set(suiteCase, { ...before, raised, laps, work, lines: undefined, isUnseen: true });
    else if (before.status === "open" || (before.status === "failed" && run.status === "failed"))
      runs.set(suiteCase, run);
    else
      runs.set(suiteCase, {
        ...before,
        isUnseen: false,
        lines,
        laps,
        work: run.status === "open" ? work * 4 : work,
      });
  }
  return runs;
}

/** What a case shares with those that end as it does, and how many of them it is enough to survey. */
function likenessOf(
  { section, testCase }: SuiteCase,
  { failure, isEndless }: Run,
): [string | undefined, number] {
  if (testCase.kind === "script") return [undefined, Infinity];
  if (failure?.kind === "load") return [`load ${section.file}`, 1];
  if (isEndless) return [`endless ${section.id}`, 2];
  const isCrash = failure?.kind === "exception" && !failure.actual?.startsWith("AssertionError");
  if (!isCrash && failure?.kind !== "missing") return [undefined, Infinity];
  return [JSON.stringify([section.id, failure.actual, failure.missing, failure.trace?.at(-1)]), 2];
}

const PLAIN_VALUE = /^(?:0|0\.0|-1|\[\]|\(\)|\{\}|''|""|True|False|None)$/;

function cluesOf({ sections }: Assignment, runs: ReadonlyMap<SuiteCase, Run>): Clues {
  const failures = [...runs.values()].flatMap(({ failure }) => failure ?? []);
  const wanted = failures.flatMap(({ missing }) =>
    missing ? [missing.owner, missing.name].filter(Boolean).join(".") : [],
  );
  const texts = failures.flatMap(({ kind, expected, actual, difference }): [string, string][] => {
    if (expected === undefined || actual === undefined) return [];
    const lineOf = (text: string): string => text.split("\n")[(difference?.line ?? 1) - 1] ?? "";
    const [right, wrong] = [expected, actual].map((text) =>
      kind === "output" ? lineOf(text) : /^(["'])(.*)\1$/.exec(text)?.[2],
    );
    return right !== undefined && wrong !== undefined ? [[right, wrong]] : [];
  });
  const distinct = [...new Map(texts.map((pair) => [pair.join("\n"), pair])).values()];
  // A crash does not say what was due, but its step does.
  const values = [...runs].flatMap(([{ testCase }, { failure, step = -1 }]) => {
    const { returns, equals } = (failure && testCase.kind === "steps" && testCase.steps.at(step)) || {};
    const value = returns ?? equals;
    return value ? showValue(value.value) : (failure?.expected ?? []);
  });
  const due = [...runs.keys()].flatMap(({ testCase }) =>
    testCase.kind === "steps" ? testCase.steps.flatMap(({ raises }) => raises ?? []) : [],
  );
  return {
    wanted: [...new Set([...sections.flatMap(({ covers }) => covers), ...wanted])],
    texts: distinct.sort(([a], [b]) => a.length - b.length).slice(0, 8),
    plainValues: [...new Set(values.filter((value) => PLAIN_VALUE.test(value)))],
    absent: [...runs.values()].flatMap(
      ({ raised }) => /has no attribute '(\w+)'/.exec(raised?.message ?? "")?.[1] ?? [],
    ),
    exceptions: [...new Set(due)].filter((name) => name !== "nothing"),
  };
}
