import { basename, parse } from "node:path";
import type { SyntaxNode } from "@lezer/common";
import type { Importer } from "../../authoring/import/import.ts";
import type { CaseKeys } from "../../authoring/yaml/case-yaml.ts";
import { textOf } from "../../edits/syntax.ts";
import type { Location } from "../../model/assignment.ts";
import type { Value } from "../../model/value.ts";
import { literalOrError, PythonSyntaxError } from "../../suite/parse-statement.ts";
import type { Report } from "../../suite/problem.ts";
import { childrenOf } from "../../support/python-syntax.ts";
import { judgedCase } from "../judged-case.ts";
import type { Tree } from "../judges/bots/tree.ts";
import { judges } from "../judges/registry.ts";
import { type Fleet, showSquare } from "../rules/board.ts";
import { type FoundTree, findTrees } from "./find-trees.ts";
import { asSquare } from "./squares.ts";
import { treeSection } from "./tree-case.ts";

/** Imports each tree of a file as a case. `fleet` takes the place of those beside them. */
export const treeImporter = (fleet?: Fleet): Importer => ({
  takes: "tree written as a Python dict",
  drafts({ file, text }, assignment, section, report) {
    const found = findTrees(text);
    if (found.length === 0) return undefined;
    return found.flatMap((tree, index) => {
      const keys = treeKeys(file, text, tree, fleet, report);
      if (!keys) return [];
      const namesakes = found.filter(({ name }) => name?.toLowerCase() === tree.name?.toLowerCase());
      const label = tree.name && namesakes.length === 1 ? tree.name : `tree-${index + 1}`;
      return {
        source: file,
        stem: `${parse(file).name}-${label}`,
        comment: `Imported from ${basename(file)}. The keys under a shot are the shots allowed after it.`,
        section: treeSection(assignment, section),
        cases: [{ name: `${label} of ${basename(file)}`, ...keys }],
      };
    });
  },
});

/** The keys of a case for one of a file's trees. One that is unreadable, or breaks the rule, is reported. */
function treeKeys(
  file: string,
  source: string,
  found: FoundTree,
  given: Fleet | undefined,
  report: Report,
): CaseKeys | undefined {
  const refuse = (offset: number, message: string, fix: string): undefined =>
    void report({ at: placeOf(file, source, offset), message, fix });
  const { node } = found;
  const value = literalOrError(textOf(node, source));
  if (value instanceof PythonSyntaxError) {
    return refuse(
      node.from + value.offset,
      `This tree is no plain literal: ${value.message}.`,
      "Write it out with only dicts and squares. Nothing is run.",
    );
  }
  const tree = asTree(value);
  if (!tree)
    return refuse(
      node.from,
      "This tree has a key that is no square, a square twice in one dict, or a value that is no dict.",
      "Write each level as {(x, y): {...}}, and end a branch with {}.",
    );
  const fleet = given ?? found.fleet?.ships;
  if (!fleet) return refuse(node.from, "This tree has no fleet beside it.", "Give its fleet with --fleet.");

  const problems = judges["shot-tree"]?.problems?.({ fleet, tree }) ?? [];
  const fleetStart = given ? undefined : found.fleet?.node.from;
  const origin =
    fleetStart === undefined ? "--fleet" : `the fleet on line ${placeOf(file, source, fleetStart).line}`;
  for (const {
    path: [part, ...keys],
    message,
    fix,
  } of problems) {
    const offset = part === "tree" ? offsetOfKey(node, keys, source) : (fleetStart ?? node.from);
    refuse(offset, `Not imported, with ${origin}: ${message}`, fix);
  }
  return problems.length === 0 ? judgedCase("shot-tree", { fleet, tree }) : undefined;
}

/** The line and column of an offset. */
export function placeOf(file: string, source: string, offset: number): Location {
  const lines = source.slice(0, offset).split("\n");
  return { file, line: lines.length, column: (lines.at(-1)?.length ?? 0) + 1 };
}

function asTree(value: Value): Tree | undefined {
  if (value === null) return {};
  if (typeof value !== "object" || !("dict" in value)) return undefined;
  const tree: Tree = {};
  for (const [key, item] of value.dict) {
    const [square, branch] = [asSquare(key), asTree(item)];
    if (!square || !branch || showSquare(square) in tree) return undefined;
    tree[showSquare(square)] = branch;
  }
  return tree;
}

/** Where a path of keys leads in a nested dict, as far as it can be followed. */
function offsetOfKey(dict: SyntaxNode, keys: readonly (string | number)[], source: string): number {
  const bare = (text: string | number): string => String(text).replaceAll(/\s/g, "");
  let [offset, level] = [dict.from, childrenOf(dict)];
  for (const key of keys) {
    const index = level.findIndex((child) => bare(textOf(child, source)) === bare(key));
    const [keyNode, branch] = [level[index], level[index + 2]];
    if (!keyNode || !branch) break;
    [offset, level] = [keyNode.from, childrenOf(branch)];
  }
  return offset;
}
