import {
  type ScriptCase,
  type StepsCase,
  WHITESPACE_POLICIES,
  type Whitespace,
} from "../model/assignment.ts";
import { typeMismatch } from "../model/compare-values.ts";
import { exceptionDue, expects, mustPrint } from "../model/expectations.ts";
import type { Submission } from "../model/submission.ts";
import { type Language, typeName } from "../model/value.ts";
import { whitespaceFor } from "../model/whitespace.ts";
import type { Answer, Frame, StepAnswer } from "../runners/protocol.ts";
import { toText } from "../support/files.ts";
import { callsOf, isFunctionOf } from "./call-names.ts";
import { checkStep } from "./check-step.ts";
import type { RunContext, Trial, Verdict } from "./context.ts";
import { withCaseInMind } from "./explain/in-step.ts";
import { explainLoad } from "./explain/load.ts";
import { codeOf } from "./explain/reproduce.ts";
import { stoppedVerdict } from "./explain/stop.ts";
import type { Demand } from "./oracles/oracle.ts";
import { leewayOf } from "./oracles/value.ts";

/** The verdict on a TypeScript submission in a case that only Python can run. */
export const PYTHON_ONLY: Verdict = {
  status: "error",
  failure: {
    kind: "load",
    reason: "This case uses what only Python has, so it needs a submission in Python.",
    code: [],
  },
};

/** Compares the answer to a case's job with what the case expects. The first step that fails decides. */
export function replay(context: RunContext, trial: Trial<StepsCase | ScriptCase>, answer: Answer): Verdict {
  const { assignment, submission } = context;
  const { section, testCase } = trial;
  const loadFailure = explainLoad(context, section.file, answer);
  if (loadFailure) return { status: "error", failure: loadFailure };

  const steps: readonly Demand[] = testCase.kind === "steps" ? testCase.steps : [testCase];
  const policy = whitespaceFor(testCase.whitespace, assignment.whitespace, context.whitespace);
  const { ignoring } = testCase;
  const failingUnder = (whitespace: Whitespace): number =>
    steps.findIndex((step, index) => {
      const given = answer.steps[index];
      return (
        !given || checkStep(step, given, { submission, whitespace, ignoring, subject: "" }) !== undefined
      );
    });
  const strayOutput = findStrayOutput(steps, answer);
  const index = failingUnder(policy);
  const step = steps[index];
  if (!step) return { status: "passed", strayOutput, refusedAt: refusalsIn(steps, answer) };

  const given = answer.steps[index];
  const { name = "", owner } = given?.error?.missing ?? {};
  const wantsBuiltIn =
    testCase.kind === "steps" &&
    !owner &&
    name &&
    testCase.steps[index]?.statement.names?.includes(name) === false;
  if (wantsBuiltIn && submission.language !== "python") return PYTHON_ONLY;
  const culprit = culpritOf(step, (given ? given.error : answer.stop)?.frames, given?.error?.missing?.name);
  const subject = subjectOf(testCase, index, culprit, submission);
  const code = codeOf(assignment, trial, answer, index);
  const unmet = given && checkStep(step, given, { submission, whitespace: policy, ignoring, subject });
  if (!unmet) {
    return { ...stoppedVerdict(context, trial, answer, subject, code), culprit, step: index, strayOutput };
  }
  const failure = { ...(given.error ? withCaseInMind(unmet, step, given.error, subject) : unmet), code };
  const isUnwritten = looksUnwritten(step, given, submission.language);
  const crashed =
    given.error &&
    !given.error.check &&
    (given.error.missing || exceptionDue(step) === undefined || culprit !== step.calls);
  if (crashed) return { status: "error", failure, culprit, step: index, strayOutput, isUnwritten };
  const passesWith =
    failure.kind === "output" ? WHITESPACE_POLICIES.find((other) => failingUnder(other) < 0) : undefined;
  const blamed = isOfWrongKind(step, given, submission.language) ? culprit : undefined;
  return { status: "failed", failure, passesWith, culprit: blamed, step: index, strayOutput, isUnwritten };
}

/**
 * Whether a call gave nothing of the kind that is due, which is its own fault whatever came before.
 * A wrong answer of the right kind may instead reveal the bug of an earlier call.
 */
function isOfWrongKind(step: Demand, { value = null, output }: StepAnswer, language: Language): boolean {
  const expected = step.returns ?? step.equals;
  if (expected) return typeMismatch(expected.value, value, language, leewayOf(step))?.isNested === false;
  if (step.returnsMatching !== undefined) return typeof value !== "string";
  return mustPrint(step) && !output;
}

/** A stub says `pass`, returns `...` or raises NotImplementedError. */
function looksUnwritten(step: Demand, answer: StepAnswer, language: Language): boolean {
  const { error, value = null, output } = answer;
  if (error) return error.missing !== undefined || error.type === "NotImplementedError";
  const didNothing = !output && (value === null || typeName(value) === "ellipsis");
  return didNothing && (exceptionDue(step) !== undefined || isOfWrongKind(step, answer, language));
}

function subjectOf(
  testCase: StepsCase | ScriptCase,
  index: number,
  culprit: string | undefined,
  { language, files }: Submission,
): string {
  if (testCase.kind === "script") return testCase.script;
  if (culprit) {
    // Calling a class runs its constructor, but a function may have a capital too.
    const isClass =
      /^[A-Z]\w*$/.test(culprit) &&
      ![...files.values()].some((bytes) =>
        new RegExp(`\\b(def|function)\\s+${culprit}\\b`).test(toText(bytes)),
      );
    return !isClass ? culprit : language === "python" ? `${culprit}.__init__` : `new ${culprit}`;
  }
  const source = testCase.steps[index]?.statement.source ?? "";
  return /\n|^assert\b/.test(source) ? "Your code" : source;
}

/** In `board.add_ship(Ship(…), …)`, the outermost frame tells which of the two calls failed. */
function culpritOf(step: Demand, frames: Frame[] = [], missing?: string): string | undefined {
  return callsOf(step).find((call) => isFunctionOf(call, missing ?? frames[0]?.function)) ?? step.calls;
}

function refusalsIn(steps: readonly Demand[], answer: Answer): Frame[] {
  return answer.steps.flatMap(({ error }, index) =>
    error && exceptionDue(steps[index] ?? {}) !== undefined ? error.frames.slice(-1) : [],
  );
}

function findStrayOutput(steps: readonly Demand[], answer: Answer): Verdict["strayOutput"] {
  for (let index = 0; index < answer.steps.length; index += 1) {
    const text = answer.steps[index]?.output;
    const step = steps[index];
    if (
      text &&
      step?.calls &&
      !step.isOptional &&
      !step.isIndirect &&
      step.stdin === undefined &&
      !expects(step, "output")
    )
      return { calls: step.calls, text };
  }
  return undefined;
}
