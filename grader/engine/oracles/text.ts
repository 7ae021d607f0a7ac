import type { Failure } from "../../model/failure.ts";
import { isFoundIn } from "../../model/patterns.ts";
import { containsOutput, sameOutput } from "../../model/whitespace.ts";
import { differenceIgnoring, without } from "./ignoring.ts";
import type { Setting } from "./oracle.ts";

const LONGEST_LINE = 2000;
/** Lines are searched whole while that is no more work than one line of this length. */
const LONGEST_ALONE = 40_000;

/** What some written text must be. */
export interface TextDue {
  exact?: string;
  containing?: string;
  matching?: string;
  matchCase?: boolean;
}

/** How text that was printed or written falls short. `source` completes "What …": "main.py writes to out.csv". */
export function checkText(due: TextDue, text: string, source: string, setting: Setting): Failure | undefined {
  const { exact, containing, matching, matchCase } = due;
  if (text === exact && (containing ?? matching) === undefined) return undefined;
  const { whitespace } = setting;
  const searched = withShortLines(text, LONGEST_LINE + (exact ?? containing ?? "").length);
  const ignoring = searched === text ? setting.ignoring : undefined;
  const isCut = searched !== text && (matching ?? setting.ignoring) !== undefined;
  const failure = (expected: string, what: string): Failure => {
    return {
      kind: "output",
      reason: `What ${source} ${what}.`,
      expected,
      actual: bounded(text, expected),
      ...(isCut && { advice: "Some lines are too long to be searched to their ends. Print shorter lines." }),
      code: [],
    };
  };
  const counted = without(ignoring, text);
  if (exact !== undefined && !sameOutput(without(ignoring, exact), counted, whitespace)) {
    const difference = differenceIgnoring(ignoring, exact, text, whitespace);
    return { ...failure(exact, exact === "" ? "must be nothing" : "is not what was expected"), difference };
  }
  // A part may be anywhere, so there is no place where it differs.
  if (containing !== undefined && !containsOutput(without(ignoring, containing), counted, whitespace))
    return failure(containing, "must include the expected text, but it does not");
  if (matching !== undefined && !isFoundIn(searched, matching, { matchCase, byLine: true }))
    return failure(describePattern("text", matching, matchCase), "does not have the expected form");
  return undefined;
}

/** A pattern as plain as ` +x` takes time with the square of a line's length, and no limit guards the grader's own time. */
function withShortLines(text: string, length: number): string {
  const lines = text.split("\n");
  const work = lines.reduce((sum, line) => sum + line.length ** 2, 0);
  return work <= LONGEST_ALONE ** 2 ? text : lines.map((line) => line.slice(0, length)).join("\n");
}

/** A pattern in words where it is only words. `noun` is what must match: "a string". */
export function describePattern(noun: string, pattern: string, matchCase = false): string {
  const words = pattern.replaceAll(/\\b|^\^|\$$/g, "");
  const what = /^[\w ]+(\|[\w ]+)*$/.test(words)
    ? `says ${words.replaceAll("|", " or ")}`
    : `matches /${pattern}/`;
  return `${noun} that ${what}${matchCase ? ", with just these capitals" : ""}`;
}

/** Keeps enough to show the first difference, so that a flood of output cannot swell a result. */
function bounded(actual: string, expected: string): string {
  const length = 2 * expected.length + 2000;
  return actual.length <= length ? actual : `${actual.slice(0, length)}…`;
}
