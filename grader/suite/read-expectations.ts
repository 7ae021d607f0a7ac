// Which keys of a step or a program go together. What each key's text means is in read-expected.ts.
import {
  type Aspect,
  EXPECTATIONS,
  type Expectation,
  type Expectations,
  type ExpectedValue,
  exceptionDue,
  expectationsOn,
  type Form,
  keyOf,
} from "../model/expectations.ts";
import type { Report } from "./problem.ts";
import {
  readFragment,
  readLines,
  readPattern,
  readReturns,
  readReturnsPython,
  readText,
} from "./read-expected.ts";
import { child, locate, textOf, type YamlNode, type YamlScalar } from "./yaml/tree.ts";

/** The keys, in every spelling, of the expectations on some aspects, or on all. */
export const keysOn = (...aspects: Aspect[]): string[] =>
  expectationsOn(...aspects).flatMap((name) =>
    EXPECTATIONS[name].form === "literal" ? [keyOf(name), `${keyOf(name)}-python`] : keyOf(name),
  );

/** The keys that say what a step gives or raises. It can have one of them. */
export const RESULT_KEYS: readonly string[] = keysOn("value", "exception");

type Reader = (step: YamlNode, key: string, report: Report) => Expectations[Expectation];

/** Makes a reader of the text under a key. */
export const ofScalar =
  (read: (node: YamlScalar, report: Report) => string) =>
  (step: YamlNode, key: string, report: Report): string | undefined => {
    const node = child(step, key);
    return node?.kind === "scalar" ? read(node, report) : undefined;
  };

const READERS: Record<Form, Reader> = {
  // A runner knows `json.JSONDecodeError` by its own name.
  name: ofScalar(({ text }) => text.replace(/.*\./, "")),
  literal: readLiteral,
  text: ofScalar(readText),
  lines: ofScalar(readLines),
  fragment: ofScalar(readFragment),
  pattern: ofScalar(readPattern),
};

/** What a step or a program must do. */
export function readExpectations(node: YamlNode, report: Report): Expectations {
  reportClash(node, RESULT_KEYS, report);
  // An exact text leaves nothing for a part or a pattern to add.
  for (const aspect of ["output", "stderr", "message"] as const) {
    const [exact = "", ...partial] = keysOn(aspect);
    for (const key of partial) reportClash(node, [exact, key], report);
  }
  const read = expectationsOn().map((name) => [
    name,
    READERS[EXPECTATIONS[name].form](node, keyOf(name), report),
  ]);
  const found: Expectations = Object.fromEntries(read.filter(([, expected]) => expected !== undefined));
  reportIdleKeys(node, found, report);
  const matchCase = child(node, "match-case");
  return matchCase?.kind === "scalar" && matchCase.value === true ? { ...found, matchCase: true } : found;
}

/** Reports a key that would have no effect. */
function reportIdleKeys(node: YamlNode, found: Expectations, report: Report): void {
  const needs = (key: string, isMet: boolean, what: string): void => {
    if (!isMet && child(node, key))
      report({
        at: locate(node, [key]).at,
        message: `"${key}" needs ${what}.`,
        fix: `Add one, or remove "${key}".`,
      });
  };
  const expected = found.returns ?? found.equals;
  needs("order", Array.isArray(expected?.value), 'a "returns" or "equals" that is a list');
  // `cases record` fills in the value of a step that says only how exact it must be.
  needs("within", !!expected || !RESULT_KEYS.some((key) => child(node, key)), 'a "returns" or "equals"');
  for (const key of keysOn("message"))
    needs(key, exceptionDue(found) !== undefined, 'a "raises" that names an exception');
}

function readLiteral(step: YamlNode, key: string, report: Report): ExpectedValue | undefined {
  const [bare, quoted] = [child(step, key), child(step, `${key}-python`)];
  const fromQuotes = quoted?.kind === "scalar" ? readReturnsPython(quoted, report) : undefined;
  const value = bare ? readReturns(bare, report, key) : fromQuotes;
  if (value === undefined) return undefined;
  const within = child(step, "within");
  return {
    value,
    anyOrder: textOf(child(step, "order")) === "any",
    ...(within?.kind === "scalar" && { within: Number(within.value) }),
  };
}

/** Reports the second of some keys, of which a step or a case can have only one. */
export function reportClash(node: YamlNode, keys: readonly string[], report: Report): void {
  const [first, second] = keys.filter((key) => child(node, key));
  const at = second && child(node, second)?.at;
  const holder = child(node, "script") || child(node, "files") ? "A case" : "A step";
  if (at)
    report({
      at,
      message: `${holder} cannot have both "${first}" and "${second}".`,
      fix: "Keep one of them.",
    });
}
