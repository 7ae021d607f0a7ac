// Turns wishes into edits of a case file's text. Nothing is ever written out afresh, so comments and layout stay.

import { isDeepStrictEqual } from "node:util";
import {
  isScalar,
  LineCounter,
  type Pair,
  type ParsedNode,
  parseAllDocuments,
  visit,
  type YAMLMap,
} from "yaml";
import { type Edit, lineStart } from "../../edits/edit.ts";
import { RESULT_KEYS } from "../../suite/read-expectations.ts";
import { expectationKeys } from "../yaml/case-keys.ts";
import type { CaseKeys } from "../yaml/case-yaml.ts";
import { entryOf } from "../yaml/entries.ts";
import type { Wish } from "./plan.ts";

type KeyAndValue = Pair<ParsedNode, ParsedNode | null>;

/** Makes a function that gives the edits for one wish, or nothing if its step is written in a way that cannot take them. */
export function editorOf(text: string): (wish: Wish) => Edit[] | undefined {
  const lineCounter = new LineCounter();
  const maps = new Map<string, YAMLMap.Parsed>();
  for (const document of parseAllDocuments(text, { lineCounter, uniqueKeys: false })) {
    visit(document, {
      Map(_, map) {
        const { line, col } = lineCounter.linePos(map.range?.[0] ?? 0);
        maps.set(`${line}:${col}`, map as YAMLMap.Parsed);
      },
    });
  }
  return (wish) => {
    const map = maps.get(`${wish.at.line}:${wish.at.column}`);
    return map && stepEdits(text, map, wish);
  };
}

function stepEdits(text: string, map: YAMLMap.Parsed, { now, wanted, within }: Wish): Edit[] | undefined {
  const entries = map.items as KeyAndValue[];
  const last = entries.at(-1);
  if (!last) return undefined;
  const indent = last.key.range[0] - lineStart(text, last.key.range[0]);
  const before: CaseKeys = { ...expectationKeys(now), within };
  const due = Object.entries(expectationKeys(wanted)).filter(
    ([key, value]) => value !== undefined && !isDeepStrictEqual(before[key], value),
  );
  const edits = due.map(([name, value]) => {
    const rivals = RESULT_KEYS.includes(name) ? RESULT_KEYS : [name];
    const old = entries.find(({ key }) => isScalar(key) && rivals.includes(key.source));
    const end = endOf(text, old ?? last);
    const after = map.flow ? end : endOfComments(text, end, indent);
    const following = /^(?:[ \t]*(?:#.*)?\n)*/.exec(text.slice(after + 1))?.[0];
    const entry = entryOf(name, value, { indent: Math.max(indent, 1), flow: map.flow, following });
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
