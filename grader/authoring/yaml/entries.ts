// Writes one `key: value`. Each form is tried on the loader's own readers, so what is written reads back the same.
import { showValue } from "../../model/show-value.ts";
import type { Value } from "../../model/value.ts";
import type { Report } from "../../suite/problem.ts";
import { readLines, readReturns, readReturnsPython, readText } from "../../suite/read-expected.ts";
import { readDocuments } from "../../suite/yaml/read-documents.ts";
import { child, textOf, type YamlNode, type YamlScalar } from "../../suite/yaml/tree.ts";
import { toBytes } from "../../support/files.ts";

/** Where an entry will stand. */
export interface Slot {
  /** The spaces before its key, at least one. */
  indent: number;
  /** It stands inside braces. */
  flow?: boolean;
  /** The blank and comment lines after it, which a block must not swallow. */
  following?: string;
}

/** `returns` or `equals` for a value, with `-python` if YAML cannot hold it bare, or nothing if it has no literal. */
export function valueEntry(key: "returns" | "equals", value: Value, slot: Slot): string | undefined {
  const literal = showValue(value);
  const forms = typeof value === "string" ? oneLineForms(value) : [literal];
  return (
    firstReadBack(key, forms, slot, value, (node, report) => readReturns(node, report, key)) ??
    firstReadBack(`${key}-python`, quotedForms(literal), slot, value, ofScalar(readReturnsPython))
  );
}

/** `prints`, `stderr` or `stdin` for some lines. Half a line needs a block, so inside braces it has no form. */
export function linesEntry(key: "prints" | "stderr" | "stdin", text: string, slot: Slot): string | undefined {
  const line = /^([^\n]+)\n$/.exec(text)?.[1];
  const forms = [...(line ? oneLineForms(line) : blockForms(text, slot)), doubleQuoted(text)];
  return firstReadBack(key, forms, slot, text, ofScalar(readLines));
}

/** Any one entry of a step, or nothing if its value has no form there. */
export function entryOf(key: string, value: unknown, slot: Slot): string | undefined {
  if (key === "returns" || key === "equals") return valueEntry(key, value as Value, slot);
  if (key === "prints" || key === "stderr" || key === "stdin") return linesEntry(key, `${value}`, slot);
  if (key === "writes") return filesEntry(value as Record<string, string>, slot);
  return typeof value === "string"
    ? firstReadBack(key, oneLineForms(value), slot, value, ofScalar(readText))
    : `${key}: ${value}`;
}

type Read = (node: YamlNode, report: Report) => Value | undefined;

const ofScalar =
  (read: (node: YamlScalar, report: Report) => Value): Read =>
  (node, report) =>
    node.kind === "scalar" ? read(node, report) : undefined;

/** `writes` for the text of some files, which implies no newline. */
function filesEntry(files: Readonly<Record<string, string>>, slot: Slot): string {
  const inner = { ...slot, indent: slot.indent + 2 };
  const entries = Object.entries(files).map(([path, text]) => {
    const key = /^[\w./-]+\.[a-z]+$/i.test(path) ? path : doubleQuoted(path);
    const block = firstReadBack(key, blockForms(text, inner), inner, text, textOf);
    return block ?? `${key}: ${doubleQuoted(text)}`;
  });
  if (slot.flow) return `writes: { ${entries.join(", ")} }`;
  return ["writes:", ...entries].join(`\n${" ".repeat(inner.indent)}`);
}

const INVISIBLE = /(?! )[\p{C}\p{Z}]/u;

function oneLineForms(text: string): string[] {
  return text === "" || INVISIBLE.test(text) ? [doubleQuoted(text)] : [text, ...quotedForms(text)];
}

function quotedForms(text: string): string[] {
  const needsNoEscapes = /["\\]/.test(text) && !INVISIBLE.test(text);
  return [needsNoEscapes ? `'${text.replaceAll("'", "''")}'` : doubleQuoted(text)];
}

function doubleQuoted(text: string): string {
  const unit = (half: string): string => `\\u${half.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(text).replaceAll(new RegExp(INVISIBLE, "gu"), (found) =>
    found.split("").map(unit).join(""),
  );
}

/** Always `|2`, which stays right if someone later indents the first line. */
function blockForms(text: string, { indent, flow }: Slot): string[] {
  if (flow || text === "" || INVISIBLE.test(text.replaceAll(/[\n\t]/g, ""))) return [];
  const lines = text.replace(/\n$/, "").split("\n");
  const body = lines.map((line) => (line === "" ? "" : " ".repeat(indent + 2) + line)).join("\n");
  return ["|2", "|2-", "|2+"].map((header) => `${header}\n${body}`);
}

function firstReadBack(
  key: string,
  forms: readonly string[],
  { indent, flow, following = "" }: Slot,
  wanted: Value,
  read: Read,
): string | undefined {
  return forms
    .map((form) => `${key}: ${form}`)
    .find((entry) => {
      let isSound = true;
      const report = (): void => {
        isSound = false;
      };
      const trial = flow ? `in: { ${entry} }\n` : `in:\n${" ".repeat(indent)}${entry}\n${following}`;
      const map = child(readDocuments("", toBytes(trial), report)?.[0], "in");
      const node = map?.kind === "map" && map.entries.length === 1 ? child(map, key) : undefined;
      return node !== undefined && JSON.stringify(read(node, report)) === JSON.stringify(wanted) && isSound;
    });
}
