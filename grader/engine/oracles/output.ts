import type { Failure } from "../../model/failure.ts";
import { containsOutput, sameOutput } from "../../model/whitespace.ts";
import type { StepAnswer } from "../../runners/protocol.ts";
import { differenceIgnoring, without } from "./ignoring.ts";
import type { Oracle, Setting } from "./oracle.ts";

/** A step prints what it must. */
export const outputOracle: Oracle = ({ prints, printsContaining }, answer, setting) => {
  const { subject, whitespace, ignoring } = setting;
  const output = without(ignoring, answer.output ?? "");
  if (prints !== undefined && !sameOutput(without(ignoring, prints), output, whitespace))
    return explainOutput(prints, answer, setting);
  if (
    printsContaining === undefined ||
    containsOutput(without(ignoring, printsContaining), output, whitespace)
  )
    return undefined;
  return explainMissingOutput(printsContaining, answer, subject);
};

function explainOutput(
  expected: string,
  answer: StepAnswer,
  { subject, whitespace, ignoring }: Setting,
): Failure {
  const actual = answer.output ?? "";
  const difference = differenceIgnoring(ignoring, expected, actual, whitespace);
  const common = {
    kind: "output" as const,
    expected,
    actual: bounded(actual, expected),
    difference,
    code: [],
  };
  if (actual === "") return { ...common, ...explainSilence(answer, subject) };
  if (expected === "") {
    return { ...common, reason: `${subject} must print nothing.`, advice: "Remove its print() calls." };
  }
  const advice = actual.includes("\ufffd") ? "Your output has bytes that are not UTF-8 text." : undefined;
  return { ...common, reason: `${subject} did not print what was expected.`, advice };
}

/** Explains printed output that lacks a piece of text. It has no `difference`, since the piece may be anywhere. */
function explainMissingOutput(expected: string, answer: StepAnswer, subject: string): Failure {
  if (!answer.output)
    return { kind: "output", expected, actual: "", code: [], ...explainSilence(answer, subject) };
  const reason = `What ${subject} prints must include the expected text, but it does not.`;
  return { kind: "output", reason, expected, actual: bounded(answer.output, expected), code: [] };
}

function explainSilence({ value, stdout }: StepAnswer, subject: string): Pick<Failure, "reason" | "advice"> {
  if (stdout) {
    const reason = `${subject} printed nothing, because your code ${stdout} sys.stdout.`;
    return { reason, advice: "Leave sys.stdout as it is, and use print()." };
  }
  if (typeof value !== "string" || value === "") return { reason: `${subject} printed nothing.` };
  return {
    reason: `${subject} returned a string, but it must print it.`,
    advice: "return hands the text to the caller, and shows nothing. Use print().",
  };
}

/** Keeps enough to show the first difference, so that a flood of output cannot swell a result. */
function bounded(actual: string, expected: string): string {
  const length = 2 * expected.length + 2000;
  return actual.length <= length ? actual : `${actual.slice(0, length)}…`;
}
