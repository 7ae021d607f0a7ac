// A step with a `table` stands for one step for each row. They are written out before anything else reads them.
import { showValue } from "../model/show-value.ts";
import { literalOrError, PythonSyntaxError } from "../syntax/statement.ts";
import { type Usage, usageOf } from "../syntax/usage.ts";
import type { Report } from "./problem.ts";
import { keysOn, RESULT_KEYS } from "./read-expectations.ts";
import { readReturns } from "./read-expected.ts";
import { child, isBlank, itemsOf, type YamlMap, type YamlNode, type YamlScalar } from "./yaml/tree.ts";

type KeyAndValue = YamlMap["entries"][number];

/** A case file's document with every table written out. */
export function withoutTables(node: YamlNode, report: Report, key = ""): YamlNode {
  if (node.kind === "map" && (key === "" || key === "cases" || key === "steps")) {
    const entries = node.entries.map((entry) => ({
      ...entry,
      node: withoutTables(entry.node, report, entry.key),
    }));
    return { ...node, entries };
  }
  if (node.kind !== "list" || !["cases", "steps", "either"].includes(key)) return node;
  const items = node.items.flatMap((item) =>
    key === "steps" && item.kind === "map" && child(item, "table")
      ? stepsOf(item, report)
      : withoutTables(item, report, key === "either" ? "steps" : key),
  );
  return { ...node, items };
}

function stepsOf(step: YamlMap, report: Report): YamlNode[] {
  const rows = itemsOf(child(step, "table"));
  const code = step.entries.find(({ key }) => key === "run" || key === "assert");
  const line = code?.node;
  // The schema says what is wrong with any other shape.
  if (line?.kind !== "scalar" || rows.length === 0 || !rows.every((row) => row.kind === "map")) return [step];
  const usage = usageOf(line.text);
  const isInput = ({ key }: KeyAndValue): boolean => usage.uses.some(({ name }) => name === key);
  const columns = [...new Set(rows.flatMap((row) => row.entries.filter(isInput).map(({ key }) => key)))];

  return rows.flatMap((row) => {
    const cells = rejoined(row.entries);
    for (const name of columns.filter((column) => !cells.some(({ key }) => key === column))) {
      report({ at: row.at, message: `This row has no "${name}".`, fix: "Give every row the same names." });
    }
    const inputs = new Map(cells.filter(isInput).map(({ key, node }) => [key, sourceOf(key, node, report)]));
    const own = cells.filter((cell) => !isInput(cell));
    const plain = (text: string): YamlScalar => ({
      kind: "scalar",
      at: row.at,
      value: text,
      text,
      style: "quoted",
    });
    const text = substituted(line.text, usage, inputs);
    const assignments =
      text === undefined ? [...inputs].map(([name, value]) => plain(`${name} = ${value}`)) : [];
    const inherited = step.entries
      .filter((entry) => entry.key !== "table" && isInherited(entry.key, own))
      .map((entry) => (entry === code && text !== undefined ? { ...entry, node: plain(text) } : entry));
    return [...assignments, { kind: "map", at: row.at, entries: [...inherited, ...own], isRow: true }];
  });
}

/** The step's own keys hold for each row, unless the row has another outcome. */
function isInherited(key: string, own: readonly KeyAndValue[]): boolean {
  const has = (keys: readonly string[]): boolean => own.some((entry) => keys.includes(entry.key));
  if (RESULT_KEYS.includes(key)) return !has(RESULT_KEYS);
  if (key.startsWith("message"))
    return !has(keysOn("value")) && !own.some((entry) => entry.key.startsWith("message"));
  const isForValues = key === "within" || key === "order";
  return !has([key]) && !(isForValues && has(keysOn("exception")));
}

/** Inside braces YAML cuts `square: (1, 2)` at the comma, and takes the rest for keys with no value. */
function rejoined(entries: readonly KeyAndValue[]): KeyAndValue[] {
  const whole: KeyAndValue[] = [];
  for (const entry of entries) {
    const last = whole.at(-1);
    const cut = last?.node.kind === "scalar" && last.node.style === "plain" ? last.node : undefined;
    const isOpen = cut && cut.text.split("(").length > cut.text.split(")").length;
    if (!last || !isOpen || !isBlank(entry.node)) whole.push(entry);
    else
      whole.splice(-1, 1, {
        ...last,
        node: { ...cut, text: `${cut.text}, ${entry.isQuoted ? showValue(entry.key) : entry.key}` },
      });
  }
  return whole;
}

/** A cell as Python source. It is read as `returns` is, so that a bare word is a string. */
function sourceOf(key: string, node: YamlNode, report: Report): string {
  const value = readReturns(node, report, key);
  const written = node.kind === "scalar" && node.style === "plain" ? node.text : "";
  return literalOrError(written) instanceof PythonSyntaxError ? showValue(value) : written;
}

/** The code with the values in place of their names, which reads best, unless that could change what it means. */
function substituted(
  source: string,
  { uses, bound }: Usage,
  inputs: ReadonlyMap<string, string>,
): string | undefined {
  const places = uses.filter(({ name }) => inputs.has(name));
  const isSafe = places.length === inputs.size && bound.size === 0 && !/\n.|\bf["']|\blambda\b/.test(source);
  if (!isSafe) return undefined;
  return places.reduceRight((text, { name, from, to, parent }) => {
    const value = inputs.get(name) ?? "";
    const isTuple = !value.startsWith("(") && /^(?![[{"']).*,/.test(value);
    const needsBrackets =
      isTuple ||
      (parent === "MemberExpression" && /^[-+\d.]/.test(value)) ||
      (parent === "BinaryExpression" && value.startsWith("-"));
    return text.slice(0, from) + (needsBrackets ? `(${value})` : value) + text.slice(to);
  }, source);
}
