// Turns wishes into edits of a case file's text. Nothing is ever written out afresh, so comments and layout stay.

import { isDeepStrictEqual } from "node:util";
import {
  isMap,
  isScalar,
  LineCounter,
  type Pair,
  type ParsedNode,
  parseAllDocuments,
  visit,
  type YAMLMap,
} from "yaml";
import type { Edit } from "../../edits/edit.ts";
import type { Recorded } from "../../engine/recording/expectations.ts";
import type { Location } from "../../model/assignment.ts";
import { filesEntry, linesEntry, type Slot, textEntry, valueEntry } from "../yaml/entries.ts";
import type { Wish } from "./plan.ts";

type KeyAndValue = Pair<ParsedNode, ParsedNode | null>;

/** Gives the edits for one wish, or nothing if its step is written in a way that cannot take them. */
export type Editor = (wish: Wish) => Edit[] | undefined;

/** An editor for one case file, given as the loader reads it. */
export function editorOf(text: string): Editor {
  const lineCounter = new LineCounter();
  const maps = new Map<string, YAMLMap.Parsed>();
  const placeKey = ({ line, column }: Omit<Location, "file">): string => `${line}:${column}`;
  for (const document of parseAllDocuments(text, { lineCounter, uniqueKeys: false })) {
    visit(document, {
      Map(_, map) {
        const { line, col } = lineCounter.linePos(map.range?.[0] ?? 0);
        maps.set(placeKey({ line, column: col }), map as YAMLMap.Parsed);
      },
    });
  }
  return (wish) => {
    const map = maps.get(placeKey(wish.at));
    return isMap(map) ? stepEdits(text, map, wish) : undefined;
  };
}

/** One entry of a step, under any of its `keys`. */
interface Part {
  keys: string[];
  of(expected: Recorded): unknown;
  write(expected: Recorded, slot: Slot): string | undefined;
}

const linesPart = (key: "prints" | "stderr"): Part => ({
  keys: [key],
  of: (expected) => expected[key],
  write: (expected, slot) => linesEntry(key, expected[key] ?? "", slot),
});

const PARTS: Part[] = [
  {
    keys: ["returns", "returns-python", "equals", "equals-python", "raises", "raises-exactly"],
    of: ({ returns, equals, raises, raisesExactly }) => returns ?? equals ?? raises ?? raisesExactly,
    write: ({ returns, equals, raises, raisesExactly }, slot) => {
      const expected = returns ?? equals;
      if (expected) return valueEntry(returns ? "returns" : "equals", expected.value, slot);
      return raisesExactly ? `raises-exactly: ${raisesExactly}` : `raises: ${raises}`;
    },
  },
  { keys: ["within"], of: withinOf, write: (expected) => `within: ${withinOf(expected)}` },
  {
    keys: ["message"],
    of: ({ message }) => message,
    write: ({ message = "" }, slot) => textEntry("message", message, slot),
  },
  linesPart("prints"),
  linesPart("stderr"),
  {
    keys: ["writes"],
    of: ({ writes }) => writes,
    write: ({ writes = {} }, slot) => filesEntry(writes, slot),
  },
  { keys: ["exit"], of: ({ exit }) => exit, write: ({ exit }) => `exit: ${exit}` },
];

function withinOf({ returns, equals }: Recorded): number | undefined {
  return (returns ?? equals)?.within;
}

function stepEdits(text: string, map: YAMLMap.Parsed, { now, wanted, within }: Wish): Edit[] | undefined {
  const entries = map.items as KeyAndValue[];
  const last = entries.at(-1);
  if (!last) return undefined;
  const indent = last.key.range[0] - lineStart(text, last.key.range[0]);
  const isDue = ({ of }: Part): boolean =>
    of(wanted) !== undefined && !isDeepStrictEqual(of === withinOf ? within : of(now), of(wanted));
  const edits = PARTS.filter(isDue).map(({ keys, write }) => {
    const old = entries.find(({ key }) => isScalar(key) && keys.includes(key.source));
    const end = endOf(text, old ?? last);
    const after = map.flow ? end : endOfComments(text, end, indent);
    const following = /^(?:[ \t]*(?:#.*)?\n)*/.exec(text.slice(after + 1))?.[0];
    const entry = write(wanted, { indent: Math.max(indent, 1), flow: map.flow, following });
    if (entry === undefined) return undefined;
    if (old) return replacement(text, old, entry, after);
    return { from: after, to: after, text: map.flow ? `, ${entry}` : `\n${" ".repeat(indent)}${entry}` };
  });
  return edits.every((edit) => edit !== undefined) ? edits : undefined;
}

/** The old entry's anchor and comment move to the new one's first line. */
function replacement(text: string, old: KeyAndValue, entry: string, after: number): Edit {
  const [from, end] = [old.key.range[0], endOf(text, old)];
  const isBlock = isScalar(old.value) && old.value.type?.startsWith("BLOCK");
  const headerComment = isBlock
    ? (/^\S+([ \t]+#.*)/.exec(text.slice(old.value?.range[0], end))?.[1] ?? "")
    : "";
  const [comment, ...moreComments] = text.slice(end, after).split("\n");
  const [head = "", ...body] = entry.split("\n");
  const anchored = old.value?.anchor ? head.replace(": ", () => `: &${old.value?.anchor} `) : head;
  return { from, to: after, text: [anchored + headerComment + comment, ...body, ...moreComments].join("\n") };
}

const lineStart = (text: string, offset: number): number => text.lastIndexOf("\n", offset - 1) + 1;

/** Just past an entry's last character. A block's range takes in its last newline, which is left out here. */
function endOf(text: string, { key, value }: KeyAndValue): number {
  const end = (value ?? key).range[1];
  return text[end - 1] === "\n" ? end - 1 : end;
}

/** The end of the line, and of any comment lines that carry on under it. */
function endOfComments(text: string, offset: number, indent: number): number {
  const rest = new RegExp(`[^\\n]*(?:\\n {${indent + 1},}#[^\\n]*)*`, "y");
  rest.lastIndex = offset;
  return offset + (rest.exec(text)?.[0].length ?? 0);
}
