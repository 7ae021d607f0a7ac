// Grades the tests that a student wrote. They run beside the model solution, so of those runs only verdicts are kept.
import type { Assignment, Case, Section, TestCase } from "../model/assignment.ts";
import type { Failure } from "../model/failure.ts";
import { edited } from "../model/submission.ts";
import type { Answer, Runner, TestAnswer } from "../runners/protocol.ts";
import { BEGUN } from "../runners/test-answers.ts";
import { type Files, toBytes, toText } from "../support/files.ts";
import { fullLimit, fullTrial, type Setting, type Verdict } from "./context.ts";
import { errorLine } from "./explain/evidence.ts";
import { explainImport, explainMissingFile } from "./explain/load.ts";
import { testVerdict } from "./explain/test.ts";
import { wholeFileJob } from "./test-jobs.ts";
import { commonWith, workspaceOf } from "./workspace.ts";

/** A student's tests may take this many times the limit of one, in all. */
const FILE_FACTOR = 10;

/** The failure of a case whose bug got through. */
export const MISSED: Failure = {
  kind: "judge",
  reason: "All your tests pass a version of the code that has this bug.",
  advice: "Add a test that right code passes, and code with such a bug fails.",
  code: [],
};

/** Whether a case runs the student's own tests. */
export const isStudents = (one: Case): one is TestCase => one.kind === "test" && one.isStudents === true;

const hasStudents = ({ cases }: Section): boolean => cases.some(isStudents);

/** The sections with only the cases that are about the student's code. */
export const withoutStudentTests = (sections: readonly Section[]): Section[] =>
  sections.map((it) => (hasStudents(it) ? { ...it, cases: it.cases.filter((one) => !isStudents(one)) } : it));

/** The same for a whole assignment. Where there is nothing to take out it is the same object, which caches go by. */
export const ofCode = (whole: Assignment): Assignment =>
  whole.sections.some(hasStudents) ? { ...whole, sections: withoutStudentTests(whole.sections) } : whole;

/** The verdict on each case that runs the student's tests. The runner must have no session open. */
export async function runStudentTests(
  setting: Setting,
  sections: readonly Section[],
  runner: Runner,
): Promise<Map<Case, Verdict>> {
  const verdicts = new Map<Case, Verdict>();
  for (const section of sections) {
    let onModel: Answer | undefined;
    const verdictOn = async (testCase: TestCase): Promise<Verdict> => {
      const { versions, path } = testCase;
      if (!setting.submission.files.has(path))
        return { status: "error", failure: explainMissingFile(setting, path) };
      const run = (version?: Version): Promise<Answer> => runOn(version, setting, testCase, runner);
      if (!versions) return verdictOnOwnCode(await run(), setting, section, testCase);
      onModel ??= await run(versions.right);
      const objection = objectionToAll(onModel, testCase) ?? objectionToOne(onModel, setting, testCase);
      if (!objection && firstFailure(await run(versions.faulty))) return { status: "passed" };
      return { status: "failed", failure: objection ?? MISSED };
    };
    for (const testCase of section.cases.filter(isStudents))
      verdicts.set(testCase, await verdictOn(testCase));
  }
  return verdicts;
}

type Version = Readonly<Record<string, string>>;

/** Runs the student's tests on some other code, or else on their own. Each run has a new Python, and knows of no other. */
export async function runOn(
  version: Version | undefined,
  setting: Setting,
  testCase: TestCase,
  runner: Runner,
): Promise<Answer> {
  const { assignment, submission } = setting;
  const code: Files = new Map(Object.entries(version ?? {}).map(([path, text]) => [path, toBytes(text)]));
  const workspace = workspaceOf(assignment, version ? edited(submission, code) : submission);
  const files = new Map([...workspace.files, ...code]);
  const isOfTests = (path: string): boolean =>
    version ? !files.has(path) : path === testCase.path || /(^|\/)conftest\.py$/.test(path);
  // Loading a test runner takes far longer than the tests, and an assignment may not have these cases yet.
  const common = workspace.common?.tests ? workspace.common : commonWith(assignment.packages, [], []);
  const session = await runner.open({ ...workspace, files, common });
  const seconds = fullLimit(assignment, testCase);
  const tests = new Map([...submission.files].filter(([path]) => isOfTests(path)));
  const job = { ...wholeFileJob(setting, testCase, tests, seconds), allSeconds: FILE_FACTOR * seconds };
  const [answer = { steps: [] }] = await session.run([job]).finally(() => session.close());
  return answer;
}

/** The first test that failed or was stopped. Its id is "" if that was the file as a whole. */
export function firstFailure({ tests = [], stop }: Answer): TestAnswer | undefined {
  const failed = tests.filter(({ status }) => status === "failed" || !status);
  return failed.find(({ id }) => id !== "") ?? failed[0] ?? (stop && BEGUN);
}

function objectionToAll(answer: Answer, { path, runner }: TestCase): Failure | undefined {
  if (answer.stop?.detail === "tests") {
    const reason = `The tests in ${path} take more than ${FILE_FACTOR} times the CPU time limit of one.`;
    return { kind: "judge", reason, advice: "Use fewer tests, or smaller inputs.", code: [] };
  }
  if (firstFailure(answer) || answer.tests?.some(({ id, status }) => id && status === "passed"))
    return undefined;
  const where = runner === "pytest" ? "a function" : "a method of a unittest.TestCase class";
  const advice = `Write each test as ${where} whose name starts with test.`;
  return { kind: "judge", reason: `${path} has no test that runs.`, advice, code: [] };
}

/** A test's name and place, as the student's file has them. The run could put the model solution into any text. */
function placeOf({ id }: TestAnswer, { submission }: Setting, file: string) {
  const lines = toText(submission.files.get(file) ?? new Uint8Array()).split(/\r\n?|\n/);
  const name = id.split("::").at(-1);
  const index = lines.findIndex((line) => /\bdef\s+([^\s(]+)/.exec(line)?.[1] === name);
  const source = lines[index]?.trim();
  return name && source
    ? { name, trace: [{ file, line: index + 1, source }] }
    : { name: "One of your tests" };
}

function objectionToOne(answer: Answer, setting: Setting, { path }: TestCase): Failure | undefined {
  const failed = firstFailure(answer);
  if (!failed) return undefined;
  const { name, trace } = placeOf(failed, setting, path);
  const what = failed.id ? `${name} ${failed.status ? "fails" : "does not finish"}` : `${path} cannot be run`;
  const reason = `${what} with the model solution, which is right, so your tests earn nothing yet.`;
  const advice = "Expect only what the handout promises, and use only the names that it gives.";
  return { kind: "judge", reason, advice, code: [], trace };
}

function verdictOnOwnCode(answer: Answer, setting: Setting, section: Section, testCase: TestCase): Verdict {
  const [objection, failed] = [objectionToAll(answer, testCase), firstFailure(answer)];
  if (objection || !failed) return { status: objection ? "failed" : "passed", failure: objection };
  if (failed.id === "") {
    const reason = `${testCase.path} cannot be run${failed.error ? `: ${errorLine(failed.error)}` : "."}`;
    const failure = explainImport(setting, testCase.path, failed.error, answer.stop);
    return { status: "error", failure: failure ?? { kind: "judge", reason, code: [] } };
  }
  // The example imports from the file that has what the test called.
  const called = new RegExp(`^(def|class) ${failed.shown?.[0]?.name.match(/\w+/)}\\b`, "m");
  const [file = section.file] =
    [...setting.submission.files].find(([, bytes]) => called.test(toText(bytes))) ?? [];
  const trial = fullTrial(setting.assignment, { ...section, file }, testCase);
  const { status, failure = MISSED } = testVerdict(setting, trial, answer, {
    ...failed,
    tampering: undefined,
  });
  const { name, trace } = placeOf(failed, setting, testCase.path);
  const reason = `${name} fails with your own code, so one of the two is wrong. ${failure.reason}`;
  return { status, failure: { ...failure, reason, trace: failure.trace ?? trace } };
}
