// Turns a sketch into a case, by asking the model solution.

import type { RunContext } from "../../engine/context.ts";
import { answeredAgain, answersTo } from "../../engine/recording/answers.ts";
import { observed } from "../../engine/recording/expectations.ts";
import type { Step, StepsCase } from "../../model/assignment.ts";
import type { Expectations } from "../../model/expectations.ts";
import type { StepAnswer } from "../../runners/protocol.ts";
import { callNamer } from "../../suite/calls.ts";
import { parseStatement } from "../../syntax/statement.ts";
import { freeCaseName } from "../new-cases.ts";
import { keysOf, stepKeys } from "../yaml/case-keys.ts";
import type { Search } from "./searches.ts";
import type { Completed, Line, Sketch, Watch } from "./sketch.ts";

/** Gives nothing if the model solution cannot get through the sketch's set-up, or treats it unlike its origin. */
export async function complete(
  model: RunContext,
  search: Search,
  sketch: Sketch,
): Promise<Completed | undefined> {
  const { section, whitespace } = search;
  const base = { name: freeCaseName(section, sketch.name), weight: 1 };
  if ("varied" in sketch) {
    // Its origin's hint was written for other inputs, and its weight for another purpose.
    const hint = section.rules?.find(({ id }) => id === sketch.varied.rule)?.hint;
    const testCase = await answeredAgain(model, section, { ...sketch.varied, ...base, hint });
    return testCase && { testCase, written: { ...keysOf(testCase), name: sketch.name } };
  }
  const common = { ...base, hidden: false, points: 1, at: NOWHERE };
  if ("judge" in sketch) {
    return {
      testCase: { ...common, kind: "judge", judge: sketch.judge, options: sketch.options },
      written: { name: sketch.name, ...sketch.keys },
    };
  }
  const { lines, legal } = sketch;
  const blank: StepsCase = { ...common, kind: "steps", whitespace, steps: stepsOf(lines) };
  const answers = await answersTo(model, section, blank);
  if (legal && answers.at(-1)?.error) {
    const withLegal = lines.toSpliced(-1, 0, { run: legal, watch: "success" });
    const completed = await complete(model, search, { name: sketch.name, lines: withLegal });
    return completed && { ...completed, legalStep: lines.length - 1 };
  }
  // What an object holds after a failed assert is left open, so only the last line may raise.
  const isSound =
    answers.length === lines.length &&
    answers.every(
      ({ error }, index) => !error || (index === lines.length - 1 && error.type === "AssertionError"),
    );
  if (!isSound) return undefined;

  const steps = blank.steps.map((step, index) => {
    const [line, answer = {}] = [lines[index], answers[index]];
    return typeof line === "object" && "watch" in line ? { ...step, ...expected(line, answer) } : step;
  });
  const isPolicyDue = steps.some(({ prints }) => prints) && whitespace !== model.assignment.whitespace;
  return {
    testCase: { ...blank, steps },
    written: {
      name: sketch.name,
      whitespace: isPolicyDue ? whitespace : undefined,
      steps: steps.map(stepKeys),
    },
  };
}

const NOWHERE = { file: "", line: 1, column: 1 };

function stepsOf(lines: readonly Line[]): Step[] {
  const nameCalls = callNamer();
  return lines.map((line): Step => {
    const statement = parseStatement(typeof line === "string" ? line : "try" in line ? line.try : line.run);
    const step = { statement, calls: nameCalls(statement)[0], at: NOWHERE };
    if (typeof line === "string") return { ...step, setUp: true };
    return "try" in line ? { ...step, setUp: true, isOptional: true } : step;
  });
}

function expected({ watch, alike }: Extract<Line, { watch: Watch }>, answer: StepAnswer): Expectations {
  if (answer.error || watch === "success") return { raises: answer.error?.type ?? "nothing" };
  if (watch === "output") return { prints: answer.output ?? "" };
  const word = typeof answer.value === "string" ? /\w+/.exec(answer.value.toLowerCase())?.[0] : undefined;
  if (word && watch === "word") return { returnsMatching: alike?.includes(word) ? alike.join("|") : word };
  const { returns } = observed(answer, true);
  return { returns: returns && { ...returns, anyOrder: watch === "items" && Array.isArray(returns.value) } };
}
