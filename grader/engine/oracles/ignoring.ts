import type { Whitespace } from "../../model/assignment.ts";
import type { Failure } from "../../model/failure.ts";
import { compilePattern } from "../../model/patterns.ts";
import { firstDifference } from "../../model/whitespace.ts";

const compiled = new Map<string, RegExp>();

function patternOf(ignoring: string): RegExp {
  const pattern = compiled.get(ignoring) ?? compilePattern(ignoring, { matchCase: true, byLine: true });
  compiled.set(ignoring, pattern);
  return pattern;
}

/** A text without what a case ignores. */
export const without = (ignoring: string | undefined, text: string): string =>
  ignoring === undefined ? text : text.replaceAll(patternOf(ignoring), "");

/** The first difference that counts, as a place in the whole of `actual`. */
export function differenceIgnoring(
  ignoring: string | undefined,
  expected: string,
  actual: string,
  policy: Whitespace,
): NonNullable<Failure["difference"]> {
  const kept = without(ignoring, actual);
  const difference = firstDifference(without(ignoring, expected), kept, policy);
  if (ignoring === undefined) return difference;

  const lines = kept.split("\n", difference.line);
  const lastLine = [...(lines[difference.line - 1] ?? "")].slice(0, difference.column - 1).join("");
  let offset = [...lines.slice(0, difference.line - 1), lastLine].join("\n").length;
  for (const match of actual.matchAll(patternOf(ignoring))) {
    if (match.index > offset) break;
    offset += match[0].length;
  }
  const before = actual.slice(0, offset).split("\n");
  return { ...difference, line: before.length, column: [...(before.at(-1) ?? "")].length + 1 };
}
