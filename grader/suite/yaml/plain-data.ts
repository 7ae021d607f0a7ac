import { expectationsOn, keyOf } from "../../model/expectations.ts";
import { showValue } from "../../model/show-value.ts";
import type { Value } from "../../model/value.ts";
import { literalOrError, PythonSyntaxError } from "../../syntax/statement.ts";
import type { Report } from "../problem.ts";
import { isBlank, type YamlNode } from "./tree.ts";

// Under these keys `42` and `True` are text, as their writer means them.
const TEXT_KEYS = new Set([
  ..."set-up from to packages assert args prompt prompt-matching reply equals-python id title description exclude rule ignoring either file tier tiers handout section name hint steps run try returns-python script code stdin".split(
    " ",
  ),
  ...expectationsOn().map(keyOf),
]);

/** A node as plain data, for a schema to check. It reports repeated keys, of which YAML would keep only the last. */
export function plainData(node: YamlNode, report: Report, key = "", isOption = false): unknown {
  // Its meaning comes from its source text, which read-expected.ts reads.
  if ((key === "returns" || key === "equals") && !isOption) return "";
  if (node.kind === "scalar")
    return TEXT_KEYS.has(key) && !isOption && !isBlank(node) ? node.text : node.value;
  if (isOption && node.flow && splitsATuple(node)) return literalData(node, node.flow, report);
  if (node.kind === "list") return node.items.map((item) => plainData(item, report, key, isOption));
  // The keys of these are the names of files.
  const holdsTexts = !isOption && (key === "files" || key === "writes");
  const data = new Map<string, unknown>();
  for (const entry of node.entries) {
    if (data.has(entry.key)) {
      const fix = 'Remove one of them. If this starts a new step or case, put "- " before it.';
      report({ at: entry.at, message: `The key "${entry.key}" appears twice here.`, fix });
    } else
      data.set(
        entry.key,
        plainData(entry.node, report, holdsTexts ? "code" : entry.key, isOption || entry.key === "with"),
      );
  }
  return Object.fromEntries(data);
}

/** YAML cuts `[(1, 2)]` at the comma, which leaves an unquoted item that opens a bracket. */
function splitsATuple(node: Exclude<YamlNode, { kind: "scalar" }>): boolean {
  const opens = (item: YamlNode): boolean =>
    item.kind === "scalar" && item.style === "plain" && item.text.startsWith("(");
  if (node.kind === "list") return node.items.some(opens);
  return node.entries.some(
    (entry) => opens(entry.node) || (entry.key.startsWith("(") && !entry.key.includes(")")),
  );
}

function literalData(node: YamlNode, source: string, report: Report): unknown {
  const parsed = literalOrError(source);
  if (!(parsed instanceof PythonSyntaxError)) return dataOfValue(parsed);
  const message = `This holds a tuple, so it is read as Python, but ${parsed.message}.`;
  report({
    at: node.at,
    message,
    fix: "Make all of it a Python literal, or write one key or item per line.",
  });
  return null;
}

function dataOfValue(value: Value): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map(dataOfValue);
  if ("tuple" in value) return value.tuple.map(dataOfValue);
  if ("set" in value) return value.set.map(dataOfValue);
  if (!("dict" in value)) return Number(showValue(value));
  const keyText = (key: Value): string => (typeof key === "string" ? key : showValue(key));
  return Object.fromEntries(value.dict.map(([key, item]) => [keyText(key), dataOfValue(item)]));
}
