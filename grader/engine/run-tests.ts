// A course's own tests run a file at a time, in their runner's order, so that each has that runner's verdict.
import type { TestCase } from "../model/assignment.ts";
import type { Answer, Raised, TestAnswer } from "../runners/protocol.ts";
import { needsPytest } from "../suite/test-files.ts";
import type { Files } from "../support/files.ts";
import type { RunContext, Trial, Verdict } from "./context.ts";
import { fileVerdict, testVerdict } from "./explain/test.ts";
import { stoppedIn, testsJob, wholeFileJob } from "./test-jobs.ts";

/** The verdicts on some tests of one file, by the index of their trial. At least one has a verdict. */
export async function runTests(
  context: RunContext,
  trials: readonly [Trial<TestCase>, ...Trial<TestCase>[]],
): Promise<(Verdict | undefined)[]> {
  const { session } = context;
  const { path } = trials[0].testCase;
  for (;;) {
    const job = testsJob(context, trials);
    const [answer = { steps: [] }] = await session.run([job]);
    const answers = testsIn(answer);
    const cutShort = answers.find(({ status }) => !status);
    const stopped = stoppedIn(session, path);
    const isNew = cutShort?.id && !stopped.includes(cutShort.id);
    if (isNew) stopped.push(cutShort.id);
    const verdicts = trials.map((trial) => {
      const { id } = trial.testCase;
      const [file, ...tests] = answers;
      if (file?.status !== "passed") return fileVerdict(context, trial, answer, file);
      // A case that names a whole file has the verdict of its first test that did not pass.
      const own =
        id === ""
          ? (tests.find(({ status }) => status === "failed" || !status) ?? file)
          : tests.find((one) => one.id === id);
      return own && testVerdict(context, trial, answer, own);
    });
    if (verdicts.some(Boolean)) return verdicts;
    if (!isNew) return trials.map((trial) => fileVerdict(context, trial, answer, undefined));
  }
}

/** Runs every test in one of `files`, which are laid over the submission. `error` is what kept the file from loading. */
export async function surveyTests(
  context: RunContext,
  files: Files,
  path: string,
  cpuSeconds = context.assignment.limits.cpuSeconds,
): Promise<{ tests: SurveyedTest[]; error?: Raised; stop?: Answer["stop"] }> {
  const runner = needsPytest(path, files) ? "pytest" : "unittest";
  const tests = new Map<string, SurveyedTest>();
  for (;;) {
    const without = [...tests.values()].filter(({ stop }) => stop).map(({ id }) => id);
    const job = { ...wholeFileJob(context, { path, runner }, files, cpuSeconds), without };
    const [answer = { steps: [] }] = await context.session.run([job]);
    const [file, ...answers] = testsIn(answer);
    if (file?.status !== "passed") return { tests: [], error: file?.error, stop: answer.stop };
    for (const one of answers)
      tests.set(one.id, one.status ? one : { ...one, status: "failed", stop: answer.stop });
    if (!answer.stop || answers.every(({ status }) => status)) return { tests: [...tests.values()] };
  }
}

/** A test that went over a limit has failed, and has its `stop`. */
export type SurveyedTest = TestAnswer & Pick<Answer, "stop">;

/** The file's own answer comes first. */
const testsIn = ({ tests = [] }: Answer): TestAnswer[] =>
  tests.toSorted((a, b) => Number(b.id === "") - Number(a.id === ""));
