// Which lines each case runs, which tells both where to look and which cases an edit can change.
import type { Clues } from "../../edits/slips/guess.ts";
import { guessSyntax } from "../../edits/slips/guess-syntax.ts";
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
  readonly isMalformed: boolean;
  readonly #entered = new Map<Routine, Set<SuiteCase>>();
  readonly #passes = new Map<Place, number>();
  readonly #guessed = new Set<Place>();
  #room = ROOM_BYTES;

  constructor(version: CodeVersion, assignment: Assignment, runs: ReadonlyMap<SuiteCase, Run>) {
    this.runs = runs;
    // A file that Python cannot read has no statements, only the line at which it gave up.
    const { raised } = [...runs.values()].find(isSyntaxError) ?? {};
    const { file = "", line = 1 } = raised?.frames.at(-1) ?? {};
    const guesses =
      raised && version.sources.has(file)
        ? guessSyntax(version.sourceOf(file), { line, message: raised.message })
        : [];
    const { places, routines } = version.outline(assignment.provided, cluesOf(assignment, runs), file);
    this.isMalformed = guesses.length > 0;
    this.places = [{ file, line, isHeading: true, words: new Set(), guesses: () => guesses }, ...places];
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

  /** Those of some cases that ran a statement. A heading counts for all that entered its function. */
  runners({ file, line, routine, isHeading }: Place, cases: readonly SuiteCase[]): SuiteCase[] {
    return cases.filter((one) =>
      isHeading && routine ? this.entering(routine).has(one) : this.ran(one, file, line),
    );
  }

  /** How many passing cases ran a statement. */
  passes(place: Place): number {
    const count =
      this.#passes.get(place) ??
      this.runners(place, [...this.runs.keys()]).filter((one) => this.runs.get(one)?.status === "passed")
        .length;
    this.#passes.set(place, count);
    return count;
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
  // All the cases of a file that does not load end alike, so one stands for them.
  const twinOf = (suiteCase: SuiteCase): SuiteCase => {
    const isAlike = (one: SuiteCase): boolean =>
      known.get(one)?.failure?.kind === "load" &&
      one.testCase.kind !== "script" &&
      one.section.file === suiteCase.section.file;
    return (isAlike(suiteCase) && [...known.keys()].find(isAlike)) || suiteCase;
  };
  const { patches } = version;
  const reruns = [...known].flatMap(([suiteCase, { status, failure, isEndless }]): Rerun[] => {
    const laps = isEndless || failure?.actual?.startsWith("RecursionError") ? LAPS.few : LAPS.ample;
    const requests = { passed: 0, failed: FAILING_REQUESTS, open: undefined }[status];
    return twinOf(suiteCase) === suiteCase ? [{ suiteCase, patches, isCovered: true, laps, requests }] : [];
  });
  const made = await rerunner.run(reruns);
  const byCase = new Map(reruns.map(({ suiteCase }, index) => [suiteCase, made[index]]));
  return new Map(
    [...known].map(([suiteCase, before]) => {
      const run = byCase.get(twinOf(suiteCase)) ?? before;
      const { lines, laps, work, status } = run;
      const isNews = before.status === "open" || (before.status === "failed" && status === "failed");
      return [
        suiteCase,
        isNews ? run : { ...before, lines, laps, work: status === "open" ? work * 4 : work },
      ];
    }),
  );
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
