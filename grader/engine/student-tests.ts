// Grades the tests that a student wrote. They run beside the model solution, so of those runs only verdicts are kept.
import type { Assignment, Case, Section, TestCase } from "../model/assignment.ts";
import type { Failure } from "../model/failure.ts";
import type { Result } from "../model/result.ts";
import { edited, type Submission } from "../model/submission.ts";
import type { Answer, Runner, TestAnswer, Workspace } from "../runners/protocol.ts";
import { BEGUN } from "../runners/test-answers.ts";
import { type Files, toBytes, toText } from "../support/files.ts";
import { fullLimit, type RunContext, type Verdict } from "./context.ts";
import { errorLine } from "./explain/evidence.ts";
import { explainLoad } from "./explain/load.ts";
import { testVerdict } from "./explain/test.ts";
import { wholeFileJob } from "./test-jobs.ts";
import { commonWith, workspaceOf } from "./workspace.ts";

/** A student's tests may take this many times the limit of one, in all. */
const FILE_FACTOR = 10;

/** All that a run needs but its session. */
export type Setting = Omit<RunContext, "session">;

/** Whether a case runs the student's own tests. */
export const isStudents = (one: Case): one is TestCase => one.kind === "test" && one.isStudents === true;

/** The sections with only the cases that are about the student's code. */
export const withoutStudentTests = (sections: readonly Section[]): Section[] =>
  sections.map((section) =>
    section.cases.some(isStudents)
      ? { ...section, cases: section.cases.filter((one) => !isStudents(one)) }
      : section,
  );

/** The verdict on each case that runs the student's tests. The runner must have no session open. */
export async function runStudentTests(
  setting: Setting,
  sections: readonly Section[],
  runner: Runner,
): Promise<Map<Case, Verdict>> {
  const verdicts = new Map<Case, Verdict>();
  for (const section of sections) {
    let objection: Promise<Failure | undefined> | undefined;
    for (const testCase of section.cases.filter(isStudents)) {
      const { versions, path } = testCase;
      if (!setting.submission.files.has(path)) {
        verdicts.set(testCase, { status: "error", failure: missing(setting, path) });
      } else if (!versions) {
        verdicts.set(testCase, await onOwnCode(setting, section, testCase, runner));
      } else {
        objection ??= runOn(versions.right, setting, testCase, runner).then((answer) =>
          objectionTo(answer, setting, testCase),
        );
        const failure =
          (await objection) ??
          (firstFailure(await runOn(versions.faulty, setting, testCase, runner)) ? undefined : MISSED);
        verdicts.set(testCase, failure ? { status: "failed", failure } : { status: "passed" });
      }
    }
  }
  return verdicts;
}

const missing = ({ submission }: Setting, path: string): Failure => ({
  kind: "load",
  reason: `${path} is missing.`,
  advice: submission.missing[path],
  code: [],
});

/** The failure of a case whose bug got through. */
export const MISSED: Failure = {
  kind: "judge",
  reason: "All your tests pass a version of the code that has this bug.",
  advice: "Add a test that right code passes, and code with such a bug fails.",
  code: [],
};

/** Runs the student's tests on some other code. Each version gets a new Python, so that no run can know of another. */
export async function runOn(
  version: Readonly<Record<string, string>>,
  setting: Setting,
  testCase: TestCase,
  runner: Runner,
): Promise<Answer> {
  const { assignment, submission } = setting;
  const code: Files = new Map(Object.entries(version).map(([path, text]) => [path, toBytes(text)]));
  const workspace = workspaceOf(assignment, edited(submission, code));
  const files = new Map([...workspace.files, ...code]);
  const helpers = [...submission.files].filter(([path]) => !files.has(path));
  return (await run({ ...workspace, files }, helpers, setting, testCase, runner)).answer;
}

/** Runs every test in a session of its own, with `tests` laid over the workspace. */
async function run(
  workspace: Workspace,
  tests: [string, Uint8Array][],
  setting: Setting,
  testCase: TestCase,
  runner: Runner,
) {
  // Loading a test runner takes far longer than the tests, and an assignment may not have these cases yet.
  const common = workspace.common?.tests ? workspace.common : commonWith(setting.assignment.packages, [], []);
  const session = await runner.open({ ...workspace, common });
  const context = { ...setting, session };
  const seconds = fullLimit(setting.assignment, testCase);
  const job = {
    ...wholeFileJob(context, testCase, new Map(tests), seconds),
    allSeconds: FILE_FACTOR * seconds,
  };
  const [answer = { steps: [] }] = await session.run([job]).finally(() => session.close());
  return { context, answer };
}

/** The first test that failed or was stopped. Its id is "" if that was the file as a whole. */
export function firstFailure({ tests = [], stop }: Answer): TestAnswer | undefined {
  const failed = tests.filter(({ status }) => status === "failed" || !status);
  return failed.find(({ id }) => id !== "") ?? failed[0] ?? (stop && BEGUN);
}

function objectionToAll({ tests = [], stop }: Answer, { path, runner }: TestCase): Failure | undefined {
  if (stop) {
    const reason = `The tests in ${path} take more than ${FILE_FACTOR} times the CPU time limit of one.`;
    return { kind: "judge", reason, advice: "Use fewer tests, or smaller inputs.", code: [] };
  }
  if (tests.some(({ id, status }) => id !== "" && status === "passed")) return undefined;
  const where = runner === "pytest" ? "a function" : "a method of a unittest.TestCase class";
  const advice = `Write each test as ${where} whose name starts with test.`;
  return { kind: "judge", reason: `${path} has no test that runs.`, advice, code: [] };
}

/** A test's name and place, as the student's file has them. The run could put the model solution into any text. */
function placeOf(
  { id }: TestAnswer,
  { files }: Submission,
  file: string,
): { name: string; trace?: Failure["trace"] } {
  const lines = toText(files.get(file) ?? new Uint8Array()).split(/\r\n?|\n/);
  const name = id.split("::").at(-1);
  const index = lines.findIndex((line) => /\bdef\s+([^\s(]+)/.exec(line)?.[1] === name);
  const source = lines[index]?.trim();
  return name && source
    ? { name, trace: [{ file, line: index + 1, source }] }
    : { name: "One of your tests" };
}

function objectionTo(answer: Answer, { submission }: Setting, testCase: TestCase): Failure | undefined {
  const failed = firstFailure(answer);
  if (!failed || answer.stop?.detail === "tests") return objectionToAll(answer, testCase);
  const { name, trace } = placeOf(failed, submission, testCase.path);
  const what = failed.id
    ? `${name} ${failed.status ? "fails" : "does not finish"}`
    : `${testCase.path} cannot be run`;
  return {
    kind: "judge",
    reason: `${what} with the model solution, which is right, so your tests earn nothing yet.`,
    advice: "Expect only what the handout promises, and use only the names that it gives.",
    code: [],
    trace,
  };
}

async function onOwnCode(
  setting: Setting,
  section: Section,
  testCase: TestCase,
  runner: Runner,
): Promise<Verdict> {
  const { assignment, submission } = setting;
  const tests = [...submission.files].filter(
    ([path]) => path === testCase.path || /(^|\/)conftest\.py$/.test(path),
  );
  const { context, answer } = await run(
    workspaceOf(assignment, submission),
    tests,
    setting,
    testCase,
    runner,
  );
  const failed = firstFailure(answer);
  if (!failed || answer.stop?.detail === "tests") {
    const failure = objectionToAll(answer, testCase);
    return failure ? { status: "failed", failure } : { status: "passed" };
  }
  if (failed.id === "") {
    const stop = answer.stop && { ...answer.stop, during: "load" as const };
    const reason = `${testCase.path} cannot be run${failed.error ? `: ${errorLine(failed.error)}` : "."}`;
    const failure = explainLoad(context, testCase.path, { steps: [], load: { error: failed.error }, stop });
    return { status: "error", failure: failure ?? { kind: "judge", reason, code: [] } };
  }
  // The example imports from the file that has what the test called.
  const called = new RegExp(`^(def|class) ${failed.shown?.[0]?.name.match(/\w+/)}\\b`, "m");
  const [file = section.file] = [...submission.files].find(([, bytes]) => called.test(toText(bytes))) ?? [];
  const trial = {
    section: { ...section, file },
    testCase,
    cpuSeconds: fullLimit(assignment, testCase),
    isShortened: false,
  };
  const { status, failure = MISSED } = testVerdict(context, trial, answer, {
    ...failed,
    tampering: undefined,
  });
  const { name, trace } = placeOf(failed, submission, testCase.path);
  const reason = `${name} fails with your own code, so one of the two is wrong. ${failure.reason}`;
  return { status, failure: { ...failure, reason, trace: failure.trace ?? trace } };
}

const READS_CODE =
  /\b(getsource\w*|__code__|__loader__|linecache|import (dis|ast|marshal))\b|\b(open|Path)\(.*(\.py\b|\.__file__)/;

/** Lines of the student's tests that look at the code itself, and so could tell the versions apart without testing. */
export function codeReadingIn(
  { sections, files: handedIn }: Assignment,
  { files }: Submission,
): NonNullable<Result["tampering"]> {
  const paths = sections.flatMap(({ cases }) => cases.filter(isStudents).map(({ path }) => path));
  const helpers = [...files.keys()].filter((path) => path.endsWith(".py") && !handedIn.includes(path));
  return [...new Set(paths.length > 0 ? [...paths, ...helpers] : [])].flatMap((file) =>
    toText(files.get(file) ?? new Uint8Array())
      .split(/\r\n?|\n/)
      .flatMap((text, index) =>
        READS_CODE.test(text)
          ? { file, line: index + 1, what: "may read the code in place of testing it" }
          : [],
      )
      .slice(0, 5),
  );
}

/** The same for a whole assignment. Where there is nothing to take out it is the same object, which caches go by. */
export const ofCode = (assignment: Assignment): Assignment =>
  assignment.sections.some(({ cases }) => cases.some(isStudents))
    ? { ...assignment, sections: withoutStudentTests(assignment.sections) }
    : assignment;
