// A pytest or unittest file as a case file. Its own runner says which tests it has.
import { posix } from "node:path";
import { lineAt } from "../../edits/edit.ts";
import { type SurveyedTest, surveyTests } from "../../engine/run-tests.ts";
import { locateSubmission } from "../../intake/locate.ts";
import type { Raised } from "../../runners/protocol.ts";
import { testFilesIn } from "../../suite/case-documents.ts";
import type { Problem } from "../../suite/problem.ts";
import { toBytes } from "../../support/files.ts";
import { definitionsOf, type Part } from "../../syntax/parts.ts";
import { textOf } from "../../syntax/tree.ts";
import { assignmentSoFar, type Folder, hasSolution, modelSolution, withFiles } from "../folder.ts";
import { withTrialSession } from "../session.ts";
import { autograderOf } from "./autograder.ts";
import { whyItCannotFail } from "./cannot-fail.ts";
import { inSections, type Use } from "./choose-section.ts";
import type { Copies } from "./copies.ts";
import { type ImportedFile, type ImportJob, MAX_CPU_SECONDS } from "./imported-file.ts";
import type { PythonFile } from "./python-file.ts";
import { reachOf } from "./reach.ts";
import { lacksOutput } from "./scripts.ts";

const stemOf = (path: string): string => posix.parse(path).name;

const isImported = ({ path }: PythonFile, all: readonly PythonFile[]): boolean =>
  all.some(
    (other) =>
      other.path !== path && other.imports.some(({ dotted }) => dotted.split(".").includes(stemOf(path))),
  );

/** Whether a file checks something as it is run, with no test function. */
const hasBareAsserts = ({ text }: PythonFile): boolean =>
  !/^\s*def test/m.test(text) && /^\s*assert\b/m.test(text);

/** The files in which a runner may find tests. One that was named on the command line may have any name. */
export function testFilesAmong(all: readonly PythonFile[], { assignment, course }: ImportJob): PythonFile[] {
  const others = ["conftest", "__init__", ...assignment.files.map(stemOf)];
  return all.filter((file) => {
    const name = stemOf(file.path);
    if (others.includes(name)) return false;
    const definesTests = /^\s*(async\s+)?def\s+(test|runTest)|^class\s.*Test|\b(setattr|type)\(.*test/im.test(
      file.text,
    );
    if (isImported(file, all)) return definesTests && /^test|_test$/i.test(name);
    return definesTests || ((course.isOneFile || /^test|tests?$/i.test(name)) && hasBareAsserts(file));
  });
}

/** A problem for each of the `idle` files that is named as a test and serves no other. Most are scripts that lost their output. */
export function lacksTests(
  idle: readonly PythonFile[],
  all: readonly PythonFile[],
  { course, taken }: ImportJob,
): Problem[] {
  return idle.flatMap((file) => {
    const [name, at] = [stemOf(file.path), course.at(file.path)];
    if (
      !/^test[-_]|_test$/i.test(name) ||
      isImported(file, all) ||
      taken.some(([path]) => path === file.path)
    )
      return [];
    if (/^test[-_]/i.test(name) && !/\b(pytest|unittest)\b/.test(file.text))
      return { at, ...lacksOutput(name) };
    return { at, message: "Not imported: its runner finds no test in this file.", fix: "" };
  });
}

/** Whether some code holds data that has become cases in another way. */
const holdsTaken = (reached: readonly Part[], { taken }: ImportJob): boolean =>
  reached.some(({ path, source, node }) =>
    taken.some(
      ([file, line]) =>
        file === path && lineAt(source, node.from) <= line && line <= lineAt(source, node.to - 1),
    ),
  );

/** Whether all the tests in some code use such data. They need not even load then. */
export function walksOnlyTaken(code: readonly PythonFile[], job: ImportJob): boolean {
  const tests = code
    .flatMap(({ parts }) => parts)
    .filter(({ kind, name }) => kind === "function" && name?.startsWith("test"));
  return tests.length > 0 && tests.every((test) => holdsTaken(reachOf(test, code), job));
}

/** Gives nothing for a file that does not load, which is reported, and no documents for one with no tests. */
export async function importTestFile(copies: Copies, job: ImportJob): Promise<ImportedFile | undefined> {
  const { course, notes } = job;
  const [file, folder] = [copies.code[0] as PythonFile, withFiles(job.folder, copies.files)];
  const fileName = posix.basename(file.path);
  const { tests, error, stop } = await survey(copies.path, folder, job);
  const isOneTest = tests.length === 0 && hasBareAsserts(file);
  if ((error ?? stop) && !(isOneTest && (error?.type === "AssertionError" || !hasSolution(folder))))
    return void job.report({ at: course.at(file.path), ...unloadable(error) });
  const named = { stem: course.stemOf(file.path), comment: `Imported from ${fileName}.` };
  if (tests.length === 0 && !isOneTest) return { ...named, documents: [] };

  const autograder = autograderOf(file, course);
  const parts = copies.code.flatMap((one) => one.parts);
  const cases = (isOneTest ? [WHOLE_FILE] : tests).flatMap((test) => {
    const found = definitionsOf({ path: file.path, id: test.id }, parts);
    // Of two with one name, the later runs. A test that other code makes has no definition.
    const definition = isOneTest ? found[0] : found.findLast(({ path }) => path === found[0]?.path);
    const reached = definition ? reachOf(definition, copies.code) : [];
    const at = course.at((definition ?? file).path, test.line);
    const note = (text: string): void => void notes.push(`${at.file}:${at.line}: ${test.id} ${text}.`);
    if (test.isLeaderboard) note("is left out, since it only sets a leaderboard value");
    if (test.isLeaderboard || holdsTaken(reached, job) || runsDoctests(test, definition)) return [];

    const weight = test.weight ?? (autograder.isWeighted ? 0 : undefined);
    const flaw = definition && weight !== 0 && whyItCannotFail(reached);
    const fix = 'It was imported with "weight: 0". Make it assert its verdict, then remove that line.';
    if (flaw) job.report({ at, message: `${test.id || fileName} cannot fail: it ${flaw}.`, fix });
    else if (test.status === "skipped")
      note(`is skipped${test.reason ? ` (${test.reason})` : ""}, so it has no weight`);
    const keys = {
      name: nameOf(test, tests, file),
      weight: flaw || test.status === "skipped" ? 0 : weight,
      hidden:
        (test.visibility ?? autograder.visibility ?? "visible") !== "visible" ||
        copies.answers.length > 0 ||
        undefined,
      test: [copies.path, test.id].filter(Boolean).join("::"),
    };
    const hasPartialCredit = test.status === "passed" && test.score !== undefined;
    return { keys, at, hasPartialCredit, use: useOf(test, reached, file, job) };
  });
  for (const answer of copies.answers)
    notes.push(
      `The tests of ${fileName} are hidden, since they use ${course.shown(answer)}, which looks like an answer.`,
    );
  return { ...named, ...inSections(cases, job) };
}

/** Those come from the student's own docstrings, and are imported apart from the assignment's. */
const runsDoctests = ({ id }: SurveyedTest, definition?: Part): boolean =>
  id.startsWith("DocTestCase::") ||
  (id !== "" && !!definition && /\btestmod\(/.test(textOf(definition.node, definition.source)));

const WHOLE_FILE: SurveyedTest = { id: "", calls: [], programs: [], checks: 0, step: -1 };

// It lets any import of the student's names succeed, which is all that finding the tests needs.
const ANYTHING = `from unittest.mock import MagicMock
def __getattr__(name):
    if name.startswith("__"):
        raise AttributeError(name)
    return MagicMock()
`;

function survey(path: string, folder: Folder, { runner }: ImportJob): ReturnType<typeof surveyTests> {
  const [assignment, isSolved] = [assignmentSoFar(folder), hasSolution(folder)];
  const stubs = new Map(assignment.files.map((file) => [file, toBytes(ANYTHING)]));
  const work = isSolved ? modelSolution(assignment, folder) : locateSubmission(assignment, "stubs", stubs);
  return withTrialSession(assignment, work, runner, (context) =>
    surveyTests(context, testFilesIn(folder.files), path, isSolved ? MAX_CPU_SECONDS : undefined),
  );
}

function unloadable(error: Raised | undefined): Omit<Problem, "at"> {
  const missing = /^No module named '(\w+)/.exec(error?.message ?? "")?.[1];
  const place = error?.frames.at(-1);
  const where = place ? ` (solution/${place.file}:${place.line})` : "";
  const what = error ? `${error.type}: ${error.message}${where}` : "it goes over a limit";
  return {
    message: `Not imported, since this file does not load: ${what}.`,
    fix: missing
      ? `If ${missing} is a library, add it to "packages" in assignment.yaml, and run "shipshape cases vendor". If students write it, it needs that name in "files" and in solution/.`
      : "Correct it, and import again.",
  };
}

/** Its docstring's first line, or the words of its name, with its class's where another test has the same. */
function nameOf(test: SurveyedTest, all: readonly SurveyedTest[], { path }: PythonFile): string {
  const words = (name: string): string =>
    name
      .replace(/^test_*(?=.)|(?<=.)tests?$/i, "")
      .replaceAll(/_+|(?<=\p{Ll})(?=\p{Lu})/gu, " ")
      .trim();
  const short = ({ id, title }: SurveyedTest): string =>
    title ?? words(id.replace(/.*::/, "") || stemOf(path));
  const isShared = all.some((other) => other !== test && short(other) === short(test));
  return isShared ? test.id.split("::").map(words).join(": ") : short(test);
}

/** A test that was skipped, or had no model solution to call, is known only by the names in its code. */
function useOf(
  { id, calls, programs }: SurveyedTest,
  reached: readonly Part[],
  file: PythonFile,
  { assignment: { files, sections } }: ImportJob,
): Use {
  const covered = sections.flatMap(({ covers }) => covers);
  const words = reached.toReversed().flatMap(({ node, source }) => textOf(node, source).match(/\w+/g) ?? []);
  const named = words.flatMap((word) => {
    if (covered.includes(word)) return word;
    const methods = covered.filter((name) => name.endsWith(`.${word}`));
    return methods.find((name) => words.includes(name.replace(/\..*/, ""))) ?? methods.slice(0, 1);
  });
  const made = calls.filter((call) => call !== "__getattr__");
  const mentioned = files.filter((path) => file.text.includes(stemOf(path)));
  return { id, calls: made.length > 0 ? made : named, files: programs.length > 0 ? programs : mentioned };
}
