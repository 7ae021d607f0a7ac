// Decides what to write, from what the model solution did. Nothing here knows of YAML.

import { isDeepStrictEqual } from "node:util";
import type { RunContext } from "../../engine/context.ts";
import type { Demand } from "../../engine/oracles/oracle.ts";
import { answersTo, meets, type Recordable } from "../../engine/recording/answers.ts";
import {
  corrected,
  expectationsOf,
  isInexpressible,
  observed,
  observedProgram,
  type Recorded,
} from "../../engine/recording/expectations.ts";
import { underOtherSeeds } from "../../engine/recording/other-seeds.ts";
import type { Location, ScriptCase, Step } from "../../model/assignment.ts";
import { expects } from "../../model/expectations.ts";
import { typeName } from "../../model/value.ts";
import { checksSomething } from "../../model/ways.ts";
import type { StepAnswer } from "../../runners/protocol.ts";
import type { Problem, Report } from "../../suite/problem.ts";
import { filesWritten } from "./written-files.ts";

/** What a step, or a script case, expects now and should expect. */
export interface Wish {
  at: Location;
  caseName: string;
  now: Recorded;
  wanted: Recorded;
  /** The `within` that is written already, on the step or on its table. */
  within?: number;
  /** Why nothing was recorded, though something should have been. */
  refusal?: Omit<Problem, "at">;
}

/** The steps of a case. A script is one step. */
export function stepsOf(testCase: Recordable): (Demand & Pick<Step, "at">)[] {
  return testCase.kind === "steps" ? testCase.steps : [testCase];
}

/** One wish for each step of each case, in order. Most change nothing. */
export async function planRecording(context: RunContext, update: boolean, report: Report): Promise<Wish[]> {
  const runs = [];
  for (const section of context.assignment.sections) {
    for (const testCase of section.cases) {
      if (testCase.kind === "judge" || testCase.kind === "test") continue;
      const isOpen = stepsOf(testCase).some(({ setUp }, index) => !setUp && !isFinished(testCase, index));
      const written = isOpen ? await filesWritten(context, section, testCase) : [];
      const probe = isOpen && testCase.kind === "script" ? lookingAtAll(testCase, written) : testCase;
      runs.push({ section, testCase, probe, written, answers: await answersTo(context, section, probe) });
    }
  }
  const returning = new Set(
    runs.flatMap(({ testCase, answers }) =>
      stepsOf(testCase)
        .filter((_, index) => answers[index]?.value != null)
        .map(({ calls }) => calls),
    ),
  );

  const wishes: Wish[] = [];
  for (const { section, testCase, probe, written, answers } of runs) {
    const wishesFor = (given: StepAnswer[]): Wish[] =>
      caseWishes(context, testCase, given, { update, returning, written });
    const own = wishesFor(answers);
    for (const reseeded of own.some(isChange) ? underOtherSeeds(context) : []) {
      const other = wishesFor(await answersTo(reseeded, section, probe));
      for (const [index, wish] of own.entries()) {
        if (!isChange(wish) || isDeepStrictEqual(wish.wanted, other[index]?.wanted)) continue;
        wish.wanted = wish.now;
        const message = "The model solution's answer here changes from run to run, so it was not recorded.";
        report({
          at: wish.at,
          message,
          fix: "Write by hand what always holds, or make the step a bare line.",
        });
      }
    }
    for (const { at, refusal } of own) if (refusal) report({ at, ...refusal });
    wishes.push(...own);
  }
  return wishes;
}

/** A program's answer holds only what its case looks at. */
function lookingAtAll(program: ScriptCase, paths: readonly string[]): ScriptCase {
  return { ...program, stderr: "", writes: Object.fromEntries(paths.map((path) => [path, ""])) };
}

/** Whether a wish asks for anything new. */
export const isChange = ({ now, wanted }: Wish): boolean => !isDeepStrictEqual(now, wanted);

interface Circumstances {
  update: boolean;
  /** The functions that return something in some step. */
  returning: ReadonlySet<string | undefined>;
  /** The files that the model solution writes in this case, if it has something to record. */
  written: readonly string[];
}

function caseWishes(
  context: RunContext,
  testCase: Recordable,
  answers: readonly StepAnswer[],
  { update, returning, written }: Circumstances,
): Wish[] {
  const steps = stepsOf(testCase);
  let isSound = true;
  const wishes = steps.map((step, index): Wish => {
    const now = expectationsOf(step);
    const answer = answers[index];
    const within = step.within ?? (now.returns ?? now.equals)?.within;
    const wish = { at: step.at, caseName: testCase.name, now, wanted: now, within };
    if (step.isOptional) return wish;
    // After a crash or a slip in the case itself, what follows is no answer to record.
    isSound &&= answer !== undefined && (!answer.error || isDeliberate(answer, step, testCase));
    if (!answer || !isSound || step.setUp) return wish;
    if (isFinished(testCase, index)) {
      const holds = meets(context, testCase, answer);
      // A dialogue that went astray has only half of its output.
      const isDue = update && holds({ dialogue: step.dialogue, raises: answer.error?.type });
      return isDue ? { ...wish, wanted: corrected(now, answer, holds) } : wish;
    }
    if (testCase.kind === "script") {
      const wanted = observedProgram(answer, written);
      const odd = written.find(
        (path) => /(^|\/)\./.test(path) || /[\0\uFFFD]/.test(wanted.writes?.[path] ?? ""),
      );
      return odd ? { ...wish, refusal: notText(odd) } : { ...wish, wanted };
    }
    const noneMatters = step.calls === undefined || returning.has(step.calls);
    return { ...wish, wanted: { ...now, ...observed(answer, noneMatters, within) } };
  });

  // Its value and its output alone would pass work that writes nothing.
  if (isSound && written[0] && testCase.kind === "steps" && !testCase.steps.some(readsAFile)) {
    const refusal = unread(written[0]);
    return wishes.map((wish, index) => ({ ...wish, wanted: wish.now, refusal: index ? undefined : refusal }));
  }
  const lastIndex = steps.findLastIndex(({ setUp }) => !setUp);
  const [last, { value = null } = {}] = [wishes[lastIndex], answers[lastIndex]];
  const expectsNothing = wishes.every(
    ({ wanted }, index) => !expects(wanted) && !isFinished(testCase, index),
  );
  if (!last || last.refusal || !isSound || !expectsNothing) return wishes;
  // Any function that returns at all would pass `raises: nothing`.
  if (isInexpressible({ value })) last.refusal = noLiteral(typeName(value));
  else last.wanted = { raises: "nothing" };
  return wishes;
}

const readsAFile = ({ statement }: Step): boolean => /\bopen\(|\.read_(text|bytes)\(/.test(statement.source);

const noLiteral = (type: string): Wish["refusal"] => ({
  message: `The model solution gives a value of type ${type} here, which a case file cannot hold, so it was not recorded.`,
  fix: 'Ask for plain data, as in list(…), str(…) or an attribute, or use "assert". If it must only not raise, write "raises: nothing".',
});

const unread = (path: string): Wish["refusal"] => ({
  message: `The model solution writes ${path} in this case, and no step looks at it, so nothing was recorded.`,
  fix: `Add the step "run: open(${JSON.stringify(path).replaceAll('"', "'")}).read()", and record again.`,
});

const notText = (path: string): Wish["refusal"] => ({
  message: `The model solution writes ${path}, which is hidden or is not UTF-8 text, so nothing was recorded.`,
  fix: "Check that file in a case with steps, which can read its bytes.",
});

function isFinished(testCase: Recordable, index: number): boolean {
  if (testCase.kind === "steps") return testCase.steps.slice(index, index + 1).some(checksSomething);
  return expects(testCase) || (testCase.dialogue ?? testCase.writes ?? testCase.exit) !== undefined;
}

/** The solution itself raised it, on a step that may expect an exception. */
function isDeliberate({ error }: StepAnswer, { setUp }: Demand, { kind }: Recordable): boolean {
  return kind === "steps" && !setUp && error !== undefined && !error.missing && error.frames.length > 0;
}
