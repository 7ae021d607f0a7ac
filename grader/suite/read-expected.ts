// What a step's expectations mean. They are read from the source text, as a Python TA means them.

import { compilePattern } from "../model/patterns.ts";
import type { Value } from "../model/value.ts";
import { literalOrError, PythonSyntaxError } from "../syntax/statement.ts";
import type { Report } from "./problem.ts";
import { isBlank, type YamlNode, type YamlScalar } from "./yaml/tree.ts";

const YAML_WORDS = new Map([
  ["true", "True"],
  ["false", "False"],
  ["null", "None"],
  ["~", "None"],
]);

/** The value of a `returns`. After a problem, it is of no meaning. */
export function readReturns(node: YamlNode, report: Report, key = "returns"): Value {
  const refuse = (message: string, fix: string): null => {
    report({ at: node.at, message, fix });
    return null;
  };
  if (isBlank(node)) return refuse(`"${key}" is empty.`, 'Write the value: None, or "" for an empty string.');
  if (node.kind === "scalar" && node.style !== "plain") return node.text;
  if (node.kind === "list" && !node.flow) return node.items.map((item) => readReturns(item, report, key));
  const source = node.kind === "scalar" ? node.text : node.flow;
  if (source === undefined) return refuse(`"${key}" cannot hold keys.`, 'Write a dict in braces: {"a": 1}');

  const parsed = literalOrError(source);
  if (!(parsed instanceof PythonSyntaxError)) return parsed;
  if (
    key !== "returns" &&
    /^(datetime\.)?(date|time|datetime|timedelta|set|frozenset|float|Decimal|Fraction)\(/.test(source)
  ) {
    return refuse(
      `${source} is no value that can be expected: ${parsed.message}.`,
      'Correct it, or check it with "assert". If it is a string, quote it.',
    );
  }
  if (node.kind !== "scalar" || source.startsWith("(")) {
    const fix =
      "Correct the literal, with its strings in quotes. If all of it is one string, quote the line.";
    return refuse(`${source} opens a bracket but is no Python literal: ${parsed.message}.`, fix);
  }
  const meant = YAML_WORDS.get(source.toLowerCase());
  if (meant)
    return refuse(`${source} is not how Python spells it.`, `Write ${meant}, or "${source}" for the string.`);
  reportCutText(node, report);
  return source;
}

/** The value of a `returns-python`. */
export function readReturnsPython(node: YamlScalar, report: Report): Value {
  const parsed = literalOrError(node.text);
  if (!(parsed instanceof PythonSyntaxError)) return parsed;
  const message = `${node.text} is no Python literal: ${parsed.message}.`;
  report({ at: node.at, message, fix: `Write a literal inside the quotes: '[(1, "a")]'` });
  return null;
}

/** Text that is no line of output, so that a `|` block adds no newline to it. */
export function readText(node: YamlScalar, report: Report): string {
  reportCutText(node, report);
  return node.style === "block" ? node.text.replace(/\n$/, "") : node.text;
}

/** The text of a `prints-containing`, which may start and end in the middle of a line. */
export function readFragment(node: YamlScalar, report: Report): string {
  readLines(node, report);
  return node.text;
}

/** The text of a `prints` or a `stdin`. One line implies its newline; a `|-` block leaves it off. */
export function readLines(node: YamlScalar, report: Report): string {
  if (node.isJoined) {
    report({
      at: node.at,
      message: "Written like this, YAML joins the lines into one.",
      fix: "Put the text under |2.",
    });
  }
  reportCutText(node, report);
  const isOneLine = node.style !== "block" && node.text !== "" && !node.text.includes("\n");
  return isOneLine ? `${node.text}\n` : node.text;
}

/** The text of a regular expression, once it is known to compile. */
export function readPattern(node: YamlScalar, report: Report): string {
  reportCutText(node, report);
  try {
    compilePattern(node.text);
  } catch (error) {
    const fix = "Correct it. To match a bracket or a star itself, put \\ before it.";
    report({ at: node.at, message: `${(error as Error).message}.`, fix });
  }
  return node.text;
}

/** `Ship #1` is most likely text, while `Ship # the first` is most likely a comment. */
function reportCutText(node: YamlScalar, report: Report): void {
  if (node.style !== "plain" || !/^\S/.test(node.comment ?? "")) return;
  const message = `YAML cut this text at "#", and reads it as "${node.text}".`;
  report({ at: node.at, message, fix: 'Quote the line. If the rest is a comment, put a space after "#".' });
}
