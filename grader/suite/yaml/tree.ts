// YAML as the case readers see it: aliases resolved, and every node with its place and its source text.
import type { Location } from "../../model/assignment.ts";

/** One scalar. */
export interface YamlScalar {
  kind: "scalar";
  at: Location;
  /** What YAML makes of it: `007` is 7. */
  value: unknown;
  /** What was written, less quotes and escapes: `007` is "007". */
  text: string;
  style: "plain" | "quoted" | "block";
  /** YAML joined several lines of the file into one. */
  isJoined?: boolean;
  /** The comment that follows it on its line, from after the `#`. */
  comment?: string;
}

/** A sequence. `flow` is its source if it was written in brackets. */
export interface YamlList {
  kind: "list";
  at: Location;
  items: YamlNode[];
  flow?: string;
}

/** A mapping, in order and with any repeated keys. `flow` is its source if it was written in braces. */
export interface YamlMap {
  kind: "map";
  at: Location;
  entries: { key: string; at: Location; node: YamlNode; isQuoted?: boolean }[];
  flow?: string;
  /** It is a step that stands for one row of a table. */
  isRow?: true;
}

/** Any node. */
export type YamlNode = YamlScalar | YamlList | YamlMap;

/** The node under a key, if this is a mapping that has it. */
export function child(node: YamlNode | undefined, key: string): YamlNode | undefined {
  return node?.kind === "map" ? node.entries.find((entry) => entry.key === key)?.node : undefined;
}

/** The items of a sequence; none for anything else. */
export function itemsOf(node: YamlNode | undefined): YamlNode[] {
  return node?.kind === "list" ? node.items : [];
}

/** The text of a scalar. */
export function textOf(node: YamlNode | undefined): string | undefined {
  return node?.kind === "scalar" ? node.text : undefined;
}

/** Whether nothing at all was written for this node. */
export function isBlank(node: YamlNode): boolean {
  return node.kind === "scalar" && node.style === "plain" && node.text === "";
}

/** Where a path of keys and indexes leads, as far as it can be followed: the last key, or the list item. */
export function locate(root: YamlNode, path: readonly (string | number)[]): { at: Location; node: YamlNode } {
  let found = { at: root.at, node: root };
  for (const part of path) {
    const { node } = found;
    const item = itemsOf(node)[Number(part)];
    const entry = node.kind === "map" ? node.entries.find(({ key }) => key === String(part)) : undefined;
    const next = entry ?? (item && { at: item.at, node: item });
    if (!next) break;
    found = next;
  }
  return found;
}
