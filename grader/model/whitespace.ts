import { WHITESPACE_POLICIES, type Whitespace } from "./assignment.ts";
import type { Failure } from "./failure.ts";

/**
 * The policy for one case. The flag replaces the assignment's, and a case can loosen either.
 * Only a case that says `exact` is stricter than its assignment, and the flag overrules even that.
 */
export function whitespaceFor(
  own: Whitespace | undefined,
  assignment: Whitespace,
  flag?: Whitespace,
): Whitespace {
  const general = flag ?? (own === "exact" ? own : assignment);
  return own && WHITESPACE_POLICIES.indexOf(own) > WHITESPACE_POLICIES.indexOf(general) ? own : general;
}

/** Output without the whitespace that a policy ignores. */
export function normalized(output: string, policy: Whitespace): string {
  if (policy === "exact") return output;
  if (policy === "all") return output.replaceAll(/\s+/g, "");
  const lines = output.split("\n").map((line) => line.trimEnd());
  return lines.join("\n").trimEnd();
}

/** Whether two outputs agree under a policy. */
export function sameOutput(expected: string, actual: string, policy: Whitespace): boolean {
  return expected === actual || normalized(expected, policy) === normalized(actual, policy);
}

/** Whether output holds a piece of text, under a policy. */
export function containsOutput(fragment: string, actual: string, policy: Whitespace): boolean {
  if (actual.includes(fragment)) return true;
  if (policy !== "trailing") return normalized(actual, policy).includes(normalized(fragment, policy));
  // A fragment that ends with its line must still end a line.
  const lineEnd = /\n\s*$/.test(fragment) ? "\n" : "";
  return `${normalized(actual, policy)}\n`.includes(normalized(fragment, policy) + lineEnd);
}

/** The first place in `actual` where it departs from `expected` in a way that the policy counts. */
export function firstDifference(
  expected: string,
  actual: string,
  policy: Whitespace,
): NonNullable<Failure["difference"]> {
  const [due, given] = [normalized(expected, policy), normalized(actual, policy)];
  let index = 0;
  while (index < given.length && due[index] === given[index]) index += 1;
  // Under `trailing`, lines and columns stay as they are; under `all`, they must be found again.
  const before = policy === "all" ? actual.slice(0, offsetOfVisible(actual, index)) : given.slice(0, index);
  const lines = before.split("\n");
  const whitespaceOnly = sameOutput(expected, actual, "all");
  // An output that ends where a line ends lacks the next line, not the newline that the policy ignores.
  const atEndOfLines =
    policy === "trailing" && index > 0 && [due, given].every((text) => /^\n?$/.test(text.charAt(index)));
  if (atEndOfLines) return { line: lines.length + 1, column: 1, whitespaceOnly };
  return { line: lines.length, column: [...(lines.at(-1) ?? "")].length + 1, whitespaceOnly };
}

function offsetOfVisible(text: string, count: number): number {
  let seen = 0;
  for (const { index } of text.matchAll(/\S/g)) {
    if (seen === count) return index;
    seen += 1;
  }
  return text.length;
}
