import { escapeCharacter } from "../support/wording.ts";
import { arrayContent, type TimeKind, type Value } from "./value.ts";

const ESCAPES: Record<string, string> = { "\\": "\\\\", '"': '\\"', "\n": "\\n", "\r": "\\r", "\t": "\\t" };

/** A value as Python source, with nothing invisible in it. */
export function showValue(value: Value): string {
  if (value === null) return "None";
  if (typeof value === "boolean") return value ? "True" : "False";
  if (typeof value === "number") return String(value);
  if (typeof value === "string") return showString(value);
  if (Array.isArray(value)) return `[${showItems(value)}]`;
  if ("tuple" in value) return `(${showItems(value.tuple)}${value.tuple.length === 1 ? "," : ""})`;
  if ("int" in value) return value.int;
  if ("float" in value) return /\d/.test(value.float) ? value.float : `float("${value.float}")`;
  if ("bytes" in value) return `b${showString(value.bytes).replaceAll(/[^ -~]/g, escapeCharacter)}`;
  if ("time" in value) return showTime(value.time, value.parts);
  if ("set" in value) return value.set.length === 0 ? "set()" : `{${showItems(value.set)}}`;
  if ("enum" in value) return `${value.enum}.${value.member}`;
  if ("object" in value) {
    const content = arrayContent(value);
    if (content !== undefined) return `${value.object.replace("ndarray", "array")}(${showValue(content)})`;
    return value.object === "ellipsis" ? "..." : `<${value.object} object>`;
  }
  return `{${value.dict.map(([key, item]) => `${showValue(key)}: ${showValue(item)}`).join(", ")}}`;
}

function showTime(kind: TimeKind, parts: readonly number[]): string {
  if (kind === "timedelta") {
    const named = ["days", "seconds", "microseconds"].flatMap((unit, index) =>
      parts[index] ? `${unit}=${parts[index]}` : [],
    );
    return `datetime.timedelta(${named.join(", ") || 0})`;
  }
  // As in Python, seconds and microseconds are left off where they are 0.
  const length = Math.max(parts.findLastIndex(Boolean) + 1, parts.length - 2);
  return `datetime.${kind}(${parts.slice(0, length).join(", ")})`;
}

function showItems(items: readonly Value[]): string {
  return items.map(showValue).join(", ");
}

function showString(text: string): string {
  const special = /[\\"]|(?! )[\p{C}\p{Z}]/gu;
  return `"${text.replaceAll(special, (character) => ESCAPES[character] ?? escapeCharacter(character))}"`;
}
