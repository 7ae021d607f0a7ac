import { basename } from "node:path";
import type { SyntaxNode } from "@lezer/common";
import type { Importer } from "../../authoring/import/import.ts";
import type { ImportedFile } from "../../authoring/import/imported-file.ts";
import type { CaseKeys } from "../../authoring/yaml/case-yaml.ts";
import type { Location } from "../../model/assignment.ts";
import type { Value } from "../../model/value.ts";
import type { Problem } from "../../suite/problem.ts";
import { counted } from "../../support/wording.ts";
import { literalOrError, PythonSyntaxError } from "../../syntax/statement.ts";
import { childrenOf, textOf } from "../../syntax/tree.ts";
import { judgedCase } from "../judged-case.ts";
import { shotTree, type Tree } from "../judges/bots/tree.ts";
import { type Fleet, showSquare } from "../rules/board.ts";
import { fleetProblems } from "../rules/fleet-problems.ts";
import { readSquare } from "../rules/read-square.ts";
import { type Found, type FoundTree, findTrees } from "./find-trees.ts";
import { fitTree } from "./fit-tree.ts";
import { treeSection } from "./tree-case.ts";

/** Imports each tree as a case. `fleet` takes the place of those beside them. */
export const treeImporter = (fleet?: Fleet): Importer => ({
  takes: "tree written as a Python dict",
  async drafts(sources, { course, assignment, section, report, notes }) {
    // Any other assignment may have dicts of this shape for reasons of its own.
    const hasBots = Object.values(assignment.imports).flat().includes("Outcome");
    const found = hasBots ? findTrees(sources) : [];
    const placeOf = ({ source: { path, text }, node }: Found, offset = node.from): Location => {
      const lines = text.slice(0, offset).split("\n");
      return { file: course.shown(path), line: lines.length, column: (lines.at(-1)?.length ?? 0) + 1 };
    };
    const drafts = found.flatMap((tree): ImportedFile[] => {
      const made = treeCase(tree, fleet, placeOf);
      if ("fix" in made) {
        report(made);
        return [];
      }
      const inFile = found.filter(({ source }) => source === tree.source);
      const namesakes = inFile.filter(({ name }) => name?.toLowerCase() === tree.name?.toLowerCase());
      const label = tree.name && namesakes.length === 1 ? tree.name : `tree-${inFile.indexOf(tree) + 1}`;
      const [at, file] = [placeOf(tree), basename(tree.source.path)];
      if (made.isCut)
        notes.push(
          `${at.file}:${at.line}: ${label} runs on past a shot that sinks a ship, so it was cut there.`,
        );
      const cases = [{ keys: { name: `${label} of ${file}`, ...made.keys }, at }];
      return [
        {
          stem: `${course.stemOf(tree.source.path)}-${label}`,
          comment: `Imported from ${file}. The keys under a shot are the shots allowed after it.`,
          documents: [{ section: treeSection(assignment, section), cases }],
        },
      ];
    });
    return { drafts, taken: found.map((tree) => [tree.source.path, placeOf(tree).line]) };
  },
});

/** The keys of a case for a tree, or the one problem that stands for all that is wrong with it. */
function treeCase(
  found: FoundTree,
  given: Fleet | undefined,
  placeOf: (found: Found, offset?: number) => Location,
): { keys: CaseKeys; isCut: boolean } | Problem {
  const { node, source } = found;
  const at = placeOf(found);
  const value = literalOrError(textOf(node, source.text));
  if (value instanceof PythonSyntaxError) {
    return {
      at: placeOf(found, node.from + value.offset),
      message: `This tree is no plain literal: ${value.message}.`,
      fix: "Write it out with only dicts and squares. Nothing is run.",
    };
  }
  const written = asTree(value);
  if (!written) {
    const message =
      "This tree has a key that is no square, a square twice in one dict, or a value that is no dict.";
    return { at, message, fix: "Write each level as {(x, y): {...}}, and end a branch with {}." };
  }
  const fleet = given ?? found.fleet?.ships;
  if (!fleet)
    return { at, message: "This tree has no fleet beside it.", fix: "Give its fleet with --fleet." };

  const { tree, isCut } =
    fleetProblems(fleet, []).length > 0 ? { tree: written, isCut: false } : fitTree(fleet, written);
  const [first, ...others] = shotTree.problems({ fleet, tree });
  if (!first) return { keys: judgedCase("shot-tree", { fleet, tree }), isCut };
  const fleetAt = given || !found.fleet ? undefined : placeOf(found.fleet);
  const elsewhere = fleetAt?.file === at.file ? "" : ` of ${basename(fleetAt?.file ?? "")}`;
  const origin = fleetAt ? `the fleet on line ${fleetAt.line}${elsewhere}` : "--fleet";
  const [part, ...keys] = first.path;
  const more = others.length > 0 ? ` It has ${counted(others.length, "more problem")}.` : "";
  return {
    at: part === "tree" ? placeOf(found, offsetOfKey(node, keys, source.text)) : (fleetAt ?? at),
    message: `Not imported, with ${origin}: ${first.message}${more}`,
    fix: `See that this is the tree's fleet. If it is: ${first.fix}`,
  };
}

function asTree(value: Value): Tree | undefined {
  if (value === null) return {};
  if (typeof value !== "object" || !("dict" in value)) return undefined;
  const tree: Tree = {};
  for (const [key, item] of value.dict) {
    const [square, branch] = [readSquare(key, "javascript"), asTree(item)];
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
