// A pytest or unittest file as a case file. Its own runner says which tests it has.
import { posix } from "node:path";
import { type SurveyedTest, surveyTests } from "../../engine/run-tests.ts";
import { locateSubmission } from "../../intake/locate.ts";
import type { Assignment } from "../../model/assignment.ts";
import type { Submission } from "../../model/submission.ts";
import type { Raised, Runner } from "../../runners/protocol.ts";
import { testFilesIn } from "../../suite/case-documents.ts";
import type { Problem } from "../../suite/problem.ts";
import { toBytes } from "../../support/files.ts";
import { textOf } from "../../syntax/tree.ts";
import { assignmentSoFar, type Folder, hasSolution, modelSolution } from "../folder.ts";
import { withTrialSession } from "../session.ts";
import { whyItCannotFail } from "./cannot-fail.ts";
import { inSections, type Use } from "./choose-section.ts";
import type { Copies } from "./copies.ts";
import type { Course } from "./course.ts";
import type { Autograder } from "./gradescope.ts";
import { type ImportedFile, MAX_CPU_SECONDS } from "./imported-file.ts";
import type { PythonFile } from "./python-file.ts";
import { type Piece, Reach } from "./reach.ts";
import { hasBareAsserts } from "./sorting.ts";

/** What the import of each test file is given. */
export interface TestImport {
  course: Course;
  runner: Runner;
  section?: string;
  autograder: Autograder;
  /** Whether some code holds data that has become cases in another way. */
  isTaken(piece: Piece): boolean;
  report(problem: Problem): void;
  notes: string[];
}

/** Gives nothing for a file that does not load, which is reported, and no documents for one with no tests. `folder` has the copies already. */
export async function importTestFile(
  copies: Copies,
  folder: Folder,
  job: TestImport,
): Promise<ImportedFile | undefined> {
  const { course, notes } = job;
  const file = copies.code[0] as PythonFile;
  const assignment = assignmentSoFar(folder);
  const { tests, error, stop } = await survey(copies.path, assignment, folder, job.runner);
  const isOneTest = tests.length === 0 && hasBareAsserts(file);
  if ((error ?? stop) && !(isOneTest && (error?.type === "AssertionError" || !hasSolution(folder)))) {
    const at = { file: course.shown(file.path), line: 1, column: 1 };
    return void job.report({ at, ...unloadable(error) });
  }
  const named = { stem: course.stemOf(file.path), comment: `Imported from ${posix.basename(file.path)}.` };
  if (tests.length === 0 && !isOneTest) return { ...named, documents: [] };
  const reach = new Reach(copies.code);
  const whole = { file, node: file.root };
  const cases = (isOneTest ? [WHOLE_FILE] : tests).flatMap((test) => {
    const definition = isOneTest ? whole : reach.definitionOf(test.id);
    const reached = definition ? reach.from(definition) : [];
    const at = { file: course.shown(definition?.file.path ?? file.path), line: test.line ?? 1, column: 1 };
    const note = (text: string): void => void notes.push(`${at.file}:${at.line}: ${test.id} ${text}.`);
    if (test.isLeaderboard) note("is left out, since it only sets a leaderboard value");
    if (test.isLeaderboard || reached.some(job.isTaken) || runsDoctests(test, definition)) return [];
    let weight = test.weight ?? (job.autograder.isWeighted ? 0 : undefined);
    const flaw = definition && weight !== 0 && whyItCannotFail(reached);
    if (flaw) {
      const message = `${test.id || posix.basename(file.path)} cannot fail: it ${flaw}.`;
      job.report({
        at,
        message,
        fix: 'It was imported with "weight: 0". Make it assert its verdict, then remove that line.',
      });
    } else if (test.status === "skipped")
      note(`is skipped${test.reason ? ` (${test.reason})` : ""}, so it has no weight`);
    if (flaw || test.status === "skipped") weight = 0;
    const visibility = test.visibility ?? job.autograder.visibility ?? "visible";
    const hidden = visibility !== "visible" || copies.answers.length > 0 || undefined;
    const keys = {
      name: nameOf(test, tests, file),
      weight,
      hidden,
      test: [copies.path, test.id].filter(Boolean).join("::"),
    };
    const hasPartialCredit = test.status === "passed" && test.score !== undefined;
    return { keys, at, hasPartialCredit, use: useOf(test, reached, file, assignment) };
  });
  for (const answer of copies.answers)
    notes.push(
      `The tests of ${posix.basename(file.path)} are hidden, since they use ${course.shown(answer)}, which looks like an answer.`,
    );
  return { ...named, ...inSections(cases, assignment, job.section) };
}

/** Those come from the student's own docstrings, and are imported apart from the assignment's. */
const runsDoctests = ({ id }: SurveyedTest, definition?: Piece): boolean =>
  id.startsWith("DocTestCase::") ||
  (id !== "" && !!definition && /\btestmod\(/.test(textOf(definition.node, definition.file.text)));

const WHOLE_FILE: SurveyedTest = { id: "", calls: [], programs: [], checks: 0, step: -1 };

// It lets any import of the student's names succeed, which is all that finding the tests needs.
const ANYTHING = `from unittest.mock import MagicMock
def __getattr__(name):
    if name.startswith("__"):
        raise AttributeError(name)
    return MagicMock()
`;

function survey(
  path: string,
  assignment: Assignment,
  folder: Folder,
  runner: Runner,
): ReturnType<typeof surveyTests> {
  const stubs = new Map(assignment.files.map((file) => [file, toBytes(ANYTHING)]));
  const [work, seconds]: [Submission, number?] = hasSolution(folder)
    ? [modelSolution(assignment, folder), MAX_CPU_SECONDS]
    : [locateSubmission(assignment, "stubs", stubs)];
  const files = testFilesIn(folder.files);
  return withTrialSession(assignment, work, runner, (context) => surveyTests(context, files, path, seconds));
}

function unloadable(error: Raised | undefined): Omit<Problem, "at"> {
  const missing = /^No module named '(\w+)/.exec(error?.message ?? "")?.[1];
  const place = error?.frames.at(-1);
  const where = place ? ` (solution/${place.file}:${place.line})` : "";
  const what = error ? `${error.type}: ${error.message}${where}` : "it goes over a limit";
  return {
    message: `Not imported, since this file does not load: ${what}.`,
    fix: missing
      ? `If ${missing} is a library, add it to "packages" in assignment.yaml, and run "shipshape cases vendor". If students write it, add it to "files".`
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
    title ?? words(id.replace(/.*::/, "") || posix.parse(path).name);
  const isShared = all.some((other) => other !== test && short(other) === short(test));
  return isShared ? test.id.split("::").map(words).join(": ") : short(test);
}

/** A test that was skipped, or had no model solution to call, is known only by the names in its code. */
function useOf(
  { id, calls, programs }: SurveyedTest,
  reached: readonly Piece[],
  file: PythonFile,
  { files, sections }: Assignment,
): Use {
  const covered = sections.flatMap(({ covers }) => covers);
  const words = reached
    .toReversed()
    .flatMap(({ node, file: { text } }) => text.slice(node.from, node.to).match(/\w+/g) ?? []);
  const named = words.flatMap((word) => {
    if (covered.includes(word)) return word;
    const methods = covered.filter((name) => name.endsWith(`.${word}`));
    return methods.find((name) => words.includes(name.replace(/\..*/, ""))) ?? methods.slice(0, 1);
  });
  const made = calls.filter((call) => call !== "__getattr__");
  const mentioned = files.filter((path) => file.text.includes(posix.parse(path).name));
  return { id, calls: made.length > 0 ? made : named, files: programs.length > 0 ? programs : mentioned };
}
