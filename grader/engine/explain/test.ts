// Words the failure of a course's own test as a YAML case's: the call, what was due, and what came.
import type { Step, TestCase } from "../../model/assignment.ts";
import type { Failure } from "../../model/failure.ts";
import { firstDifference } from "../../model/whitespace.ts";
import type { Answer, Raised, TestAnswer } from "../../runners/protocol.ts";
import type { Unmet } from "../../runners/test-answers.ts";
import { UsageError } from "../../support/errors.ts";
import { clipped } from "../../support/wording.ts";
import type { Setting, Trial, Verdict } from "../context.ts";
import { errorLine } from "./evidence.ts";
import { explainImport } from "./load.ts";
import { askedForMore, explainRaised, notRaised } from "./raised.ts";
import { asTyped, importLines } from "./reproduce.ts";
import { stoppedVerdict } from "./stop.ts";

const DEMANDS: Readonly<Record<string, string>> = {
  "!=": "anything but ",
  "is not": "anything but ",
  "<": "less than ",
  "<=": "at most ",
  ">": "more than ",
  ">=": "at least ",
  about: "about ",
  "any order": "in any order, ",
  in: "one of ",
  "not in": "none of ",
  has: "something that includes ",
  "has not": "something without ",
};
const NOT_RAISED = /^DID NOT RAISE (?:<class ')?(?:\w+\.)*(\w+)|^\(?(?:<class ')?(\w+).* not raised/;
const MOCK_CALL = /^ *Expected: (.*)\n *Actual: (.*)/im;

const lowered = (subject: string): string => subject.replace(/^Your code$/, "your code");

/** The verdict on a test whose file did not load, or that its runner did not come to. */
export function fileVerdict(
  context: Setting,
  trial: Trial<TestCase>,
  answer: Answer,
  file?: TestAnswer,
): Verdict {
  const { path, id } = trial.testCase;
  const { error, step = -1 } = file ?? {};
  const isOwn = step >= 0 || answer.stop || error?.frames.length;
  const needed = /^No module named '([\w.]+)'/.exec(error?.message ?? "")?.[1]?.replaceAll(".", "/");
  const isForStudent = context.assignment.files.some((own) => needed && own.includes(needed));
  const isPackageMissing = needed !== undefined && error?.frames.length === 0 && !isForStudent;
  // What the course's own files lack must never become a student's 0.
  if (file?.status !== "skipped" && (isPackageMissing || !(isOwn || isForStudent))) {
    const what = error ? `cannot be run: ${errorLine(error)}` : `has no test ${id} that its runner finds.`;
    throw new UsageError(`The assignment's ${path} ${what}`);
  }
  if (!file) return stoppedVerdict(context, trial, answer, "Your code", []);
  const imported = file.shown?.at(-1);
  const isLoad = imported?.isProgram && !file.isCheck && (answer.stop || error?.frames.length) && id !== "";
  const failure = isLoad && explainImport(context, imported.name, error, answer.stop);
  return failure ? { status: "error", failure } : testVerdict(context, trial, answer, file);
}

/** The verdict on a test that began. */
export function testVerdict(
  context: Setting,
  trial: Trial<TestCase>,
  answer: Answer,
  test: TestAnswer,
): Verdict {
  const { weight, score, hideErrors, tampering } = test;
  if (test.isFault && test.error)
    throw new UsageError(`The test "${trial.testCase.name}" cannot be run here: ${errorLine(test.error)}`);
  if (test.status === "skipped") return { status: "passed", notRun: test.reason ?? "" };
  if (tampering) {
    const reason = `${tampering.name} ${tampering.what}, so this test does not count.`;
    return { status: "failed", failure: { kind: "value", reason, code: [] }, tampering };
  }
  const share = test.status && score !== undefined && weight ? score / weight : undefined;
  if (test.status === "passed" && (share ?? 1) >= 1)
    return { status: "passed", ...(share && share > 1 && { share }) };
  const verdict = { ...explained(context, trial, answer, test), share };
  if (hideErrors === undefined) return verdict;
  const failure: Failure = { kind: "value", reason: hideErrors, stop: verdict.failure?.stop, code: [] };
  return { status: verdict.status, failure, share };
}

function explained(context: Setting, trial: Trial<TestCase>, answer: Answer, test: TestAnswer): Verdict {
  const { assignment, submission } = context;
  const { shown = [], error, unmet, message } = test;
  const last = shown.at(-1);
  const subject =
    last?.name.replace(/^[A-Z]\w*$/, (name) => (last.source.includes(" = ") ? `${name}.__init__` : name)) ??
    "Your code";
  const called = last?.isProgram ? undefined : last?.name;
  const names = shown.flatMap(({ name, source, isProgram }) =>
    isProgram || !source.replace(/^\w+ = /, "").startsWith(`${name}(`) ? [] : name.replace(/\..*/, ""),
  );
  const lines = shown.flatMap(({ source, isProgram, typed }) => {
    const typing = typed.length > 0 ? [`# and type: ${asTyped(typed.join("\n"))}`] : [];
    return isProgram ? [`# Run: python ${source}`, ...typing] : [[source, ...typing].join("  ")];
  });
  const code = [...importLines(assignment, trial.section.file, names), ...(test.code ?? lines)];
  const due = NOT_RAISED.exec(error?.message ?? "")
    ?.slice(1)
    .find(Boolean);
  const steps = shown.map(
    ({ name, source, isProgram }, index): Step => ({
      statement: { source },
      calls: isProgram ? undefined : name,
      raises: index === shown.length - 1 ? due : undefined,
      at: trial.testCase.at,
    }),
  );
  const where = {
    steps,
    step: test.step < 0 ? undefined : test.step,
    printedAt: unmet?.printedAt,
    program: last?.isProgram ? last.name : undefined,
  };
  if (!test.status)
    return { ...stoppedVerdict(context, trial, answer, subject, code), ...where, culprit: called };
  if (!error) {
    const reason = `This test gives ${lowered(subject)} ${test.score} of ${test.weight}.`;
    return { status: "failed", failure: { kind: "value", reason, code }, ...where };
  }
  if (!test.isCheck) {
    const failure = explainCrash(error, subject, submission);
    const advice = [failure.advice, message].filter(Boolean).join("\n") || undefined;
    const isUnwritten = error.missing !== undefined || error.type === "NotImplementedError";
    return { status: "error", failure: { ...failure, advice, code }, ...where, culprit: called, isUnwritten };
  }
  const failure: Omit<Failure, "code"> = due
    ? notRaised(subject, due)
    : unmet
      ? explainUnmet(unmet, subject)
      : explainInWords(error, subject, message);
  const gaveNothing = unmet?.origin === "returned" && unmet.values[0] === "None";
  const advice = message?.trim() || undefined;
  return {
    status: "failed",
    failure: { ...failure, advice, code },
    ...where,
    culprit: gaveNothing ? called : undefined,
  };
}

function explainCrash(error: Raised, subject: string, submission: Setting["submission"]): Failure {
  const failure = explainRaised(error, subject, submission);
  if (error.type === "EOFError") return { ...failure, ...askedForMore(subject) };
  if (error.type === "SystemExit") return { ...failure, reason: `${subject} ended the whole program.` };
  const isInTest = !error.missing && !failure.trace && !failure.advice;
  return isInTest
    ? { ...failure, reason: `The test could not use what ${lowered(subject)} gave it.` }
    : failure;
}

function explainUnmet(
  { demand, origin, isText, sources, values }: Unmet,
  subject: string,
): Omit<Failure, "code"> {
  const [actual = "", other = ""] = values;
  const [source = ""] = sources;
  const reason = {
    returned: `${subject} returned the wrong value.`,
    printed: `${subject} did not print what was expected.`,
    shown: "This example did not show what the docstring has.",
    derived: `${subject} did not pass the check of ${clipped(source, 80)}.`,
    unknown: `${subject} did not pass a check.`,
  }[origin];
  if (isText && demand === "has") {
    const what = origin === "printed" ? `What ${subject} prints` : `The text from ${lowered(subject)}`;
    return {
      kind: "output",
      reason: `${what} must include the expected text, but it does not.`,
      expected: other,
      actual,
    };
  }
  if (isText && (origin !== "shown" || /\n./s.test(`${actual.trimEnd()} ${other.trimEnd()}`))) {
    const difference = firstDifference(other, actual, "exact");
    const printed = origin === "derived" ? `${subject} did not print what was expected.` : reason;
    return { kind: "output", reason: printed, expected: other, actual, difference };
  }
  if (origin === "unknown") {
    const operator = /^[a-z]/.test(demand) && !/^(is|in|not in|is not)$/.test(demand) ? "==" : demand;
    const [expected, found] = [sources, values].map((sides) => sides.join(` ${operator} `));
    return { kind: "value", reason, expected, actual: `${found}, which is false` };
  }
  const expected = { true: "True", false: "False" }[demand] ?? `${DEMANDS[demand] ?? ""}${other.trimEnd()}`;
  return { kind: "value", reason, expected, actual: actual.trimEnd() || "nothing" };
}

/** With no values to show, there is what the runner or the teacher said. */
function explainInWords({ message: said }: Raised, subject: string, message?: string): Omit<Failure, "code"> {
  const [, expected, actual] = MOCK_CALL.exec(said) ?? [];
  const reason = `${subject} did not pass a check.`;
  if (expected)
    return { kind: "value", reason: `${subject} did not make the call that was expected.`, expected, actual };
  const standard =
    message === undefined ? said : said.slice(0, Math.max(0, said.lastIndexOf(` : ${message.slice(0, 40)}`)));
  return {
    kind: "value",
    reason,
    actual: /^(False is not true|True is not false|None|)$/.test(standard)
      ? undefined
      : clipped(standard, 600),
  };
}
