// Which lines each case runs, which tells both where to look and which cases an edit can change.
import { lineAt } from "../../edits/edit.ts";
import type { Clues, Guess } from "../../edits/slips/guess.ts";
import { sitesIn } from "../../edits/slips/guess-slips.ts";
import { guessSyntax } from "../../edits/slips/guess-syntax.ts";
import type { Assignment } from "../../model/assignment.ts";
import { showValue } from "../../model/show-value.ts";
import { parsePython } from "../../syntax/tree.ts";
import type { Attempt, CodeVersion, Routine } from "./code-version.ts";
import { isSyntaxError } from "./progress.ts";
import { LAPS, type Rerunner, type Run, type SuiteCase, WORK } from "./rerunner.ts";

/** How each public case goes on one version. */
export type Runs = ReadonlyMap<SuiteCase, Run>;

/** A statement that may hold a slip. */
export interface Place {
  file: string;
  line: number;
  routine?: Routine;
  /** It is a `def`, a `class` or the file as a whole, which runs whether or not it is used. */
  isHeading: boolean;
  /** The constant or attribute that it gives a value. */
  sets?: string;
  words: string[];
  guesses(): Guess[];
}

/** A judge that passes is only asked where it starts. One that fails gets this many requests to show how. */
export const FAILING_REQUESTS = 8;

/** Runs again, with their lines noted, the cases whose lines are not known. */
export async function surveyed(rerunner: Rerunner, version: CodeVersion, known: Runs): Promise<Runs> {
  const { patches, addedLines } = version;
  const reruns = [...known.values()]
    .filter(({ lines }) => !lines || addedLines !== 0)
    .map(({ suiteCase, status, failure, isEndless }) => {
      const laps = isEndless || failure?.actual?.startsWith("RecursionError") ? LAPS.few : LAPS.ample;
      const requests = { passed: 0, failed: FAILING_REQUESTS, open: undefined }[status];
      return { suiteCase, patches, laps, requests, isCovered: true, isRough: true };
    });
  const runs = new Map(known);
  // Where a case hangs without going round a loop, many do, and each takes its whole limit.
  for (const run of await rerunner.run(reruns, ({ work, failure }) => failure?.stop && work > WORK.second)) {
    const { suiteCase, status, lines, laps, work } = run;
    const before = known.get(suiteCase) ?? run;
    // What is known of a case stands where its judge was cut off.
    const isNews = before.status === "open" || before.status === status;
    runs.set(suiteCase, isNews ? run : { ...before, lines, laps, work: status === "open" ? work * 4 : work });
  }
  return runs;
}

/** Whether a case may have run a statement. A heading counts for all that entered its function. */
export function hasRun(run: Run, { file, line, routine, isHeading }: Place): boolean {
  return isHeading && routine
    ? hasEntered(run, routine)
    : !run.lines || run.lines.get(file)?.has(line) === true;
}

function hasEntered({ lines }: Run, { file, firstLine, lastLine }: Routine): boolean {
  for (const line of lines?.get(file) ?? []) if (firstLine <= line && line <= lastLine) return true;
  return !lines;
}

/** Those of a version's surveyed runs that an edit can change. */
export function reachedBy({ file, within }: Attempt, version: CodeVersion, runs: Runs): Run[] {
  const { routines } = version;
  const edited = routines.filter((one) => one.file === file && one.path === within);
  if (edited.length === 0) return [...runs.values()];
  // A judge was not followed to its end, so it counts if it entered any function that can lead here.
  const callers = new Set(edited);
  for (const { name } of callers) {
    // A function that is named and not called may be called from anywhere.
    const isPassedOn = new RegExp(`[:=,([]\\s*${name}\\b(?!\\s*\\()`).test(version.sourceOf(file));
    for (const other of routines) {
      const calls = version.sourceOf(other.file).slice(other.body, other.to).includes(name);
      if (calls || isPassedOn || name.startsWith("__")) callers.add(other);
    }
  }
  return [...runs.values()].filter((run) =>
    (run.suiteCase.testCase.kind === "judge" ? [...callers] : edited).some((one) => hasEntered(run, one)),
  );
}

/** The statements of a version. The provided files only lend their names. */
export function placesIn(version: CodeVersion, assignment: Assignment, runs: Runs): Place[] {
  // A file that Python cannot read has no statements, only the line at which it gave up.
  const { frames = [], message = "" } = [...runs.values()].find(isSyntaxError)?.raised ?? {};
  const { file: unreadable, line = 1 } = frames.at(-1) ?? {};
  const provided = Object.entries(assignment.provided).flatMap(([file, text]) =>
    file.endsWith(".py") ? [[file, { source: `${text}`, tree: parsePython(`${text}`) }] as const] : [],
  );
  const files = new Map([...provided, ...version.parsed]);
  const clues = cluesOf(assignment, [...runs.values()]);
  return [...version.sources].flatMap(([file, source]): Place[] => {
    if (file === unreadable)
      return [
        { file, line, isHeading: true, words: [], guesses: () => guessSyntax(source, { line, message }) },
      ];
    return sitesIn(file, files, clues).map(({ node, guesses }) => {
      const head = source.slice(node.from, node.getChild("Body")?.from ?? node.to);
      const routine = version.routines.find(
        (one) => node.parent && one.file === file && one.from <= node.from && node.from < one.to,
      );
      const isHeading = /Definition$|^Script$/.test(node.name);
      const sets =
        node.name === "AssignStatement" ? (routine ? /^self\.(\w+)/ : /^(\w+)/).exec(head)?.[1] : undefined;
      const words = isHeading ? [] : head.split(/\W+/);
      return { file, line: lineAt(source, node.from), routine, isHeading, sets, words, guesses };
    });
  });
}

const PLAIN_VALUE = /^(?:0|0\.0|-1|\[\]|\(\)|\{\}|''|""|True|False|None)$/;

function cluesOf({ sections }: Assignment, runs: readonly Run[]): Clues {
  const failures = runs.flatMap(({ failure }) => failure ?? []);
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
  const values = runs.flatMap(({ suiteCase: { testCase }, failure, step = -1 }) => {
    const { returns, equals } = (failure && testCase.kind === "steps" && testCase.steps.at(step)) || {};
    const value = returns ?? equals;
    return value ? showValue(value.value) : (failure?.expected ?? []);
  });
  const due = runs.flatMap(({ suiteCase: { testCase } }) =>
    testCase.kind === "steps" ? testCase.steps.flatMap(({ raises }) => raises ?? []) : [],
  );
  return {
    wanted: [...new Set([...sections.flatMap(({ covers }) => covers), ...wanted])],
    texts: distinct.sort(([a], [b]) => a.length - b.length).slice(0, 8),
    values,
    plainValues: [...new Set(values.filter((value) => PLAIN_VALUE.test(value)))],
    absent: runs.flatMap(({ raised }) => /has no attribute '(\w+)'/.exec(raised?.message ?? "")?.[1] ?? []),
    exceptions: [...new Set(due)].filter((name) => name !== "nothing"),
  };
}
