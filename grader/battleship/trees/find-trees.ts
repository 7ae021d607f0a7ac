// Finds trees and their fleets in a Python file, by its syntax alone.
import type { SyntaxNode } from "@lezer/common";
import { parser } from "@lezer/python";
import { textOf } from "../../edits/syntax.ts";
import { literalOrError, PythonSyntaxError } from "../../suite/parse-statement.ts";
import type { Fleet } from "../rules/board.ts";
import { asFleet } from "./squares.ts";

/** A dict whose keys are squares, and the fleet that it goes with. */
export interface FoundTree {
  node: SyntaxNode;
  /** The variable that it is assigned to. */
  name?: string;
  fleet?: FoundFleet;
}

/** A fleet, and where it stands. */
export interface FoundFleet {
  node: SyntaxNode;
  ships: Fleet;
}

type Found = FoundTree | FoundFleet;

const isFleet = (found: Found): found is FoundFleet => "ships" in found;

const COLLECTION = /^(Array|Tuple|Dictionary)Expression$/;

/**
 * Each tree, once for every fleet that it is used with: in one tuple, list, dict or call, directly or by name.
 * Any other tree goes with the fleet of the same rank if there are as many of each, else with the last one before it.
 */
export function findTrees(source: string): FoundTree[] {
  const { literals, groups } = scan(source);
  const paired = groups.flatMap((group) => {
    const [fleet, rival] = group.filter(isFleet);
    return fleet && !rival
      ? group.filter((found) => !isFleet(found)).map((tree) => ({ ...tree, fleet }))
      : [];
  });
  const fleets = literals.filter(isFleet);
  const trees = literals.filter((found): found is FoundTree => !isFleet(found));
  return trees.flatMap((tree, rank): FoundTree | FoundTree[] => {
    const uses = new Map(paired.filter(({ node }) => node === tree.node).map((use) => [use.fleet, use]));
    if (uses.size > 0) return [...uses.values()];
    const before = fleets.findLast(({ node }) => node.from < tree.node.from);
    return { ...tree, fleet: fleets.length === trees.length ? fleets[rank] : (before ?? fleets[0]) };
  });
}

function scan(source: string): { literals: Found[]; groups: Found[][] } {
  const literals: Found[] = [];
  const variables = new Map<string, Found>();
  const groups = new Map<string, Found[]>();
  parser.parse(source).iterate({
    enter({ node }) {
      const { parent } = node;
      const isName = node.name === "VariableName";
      const found = isName ? variables.get(textOf(node, source)) : recognise(node, source);
      if (!found || !parent) return true;
      if (COLLECTION.test(parent.name) || parent.name === "ArgList") {
        const key = `${parent.from}-${parent.to}`;
        groups.set(key, [...(groups.get(key) ?? []), found]);
      }
      if (isName) return false;
      const target = parent.name === "AssignStatement" ? parent.getChild("VariableName") : null;
      if (target) variables.set(textOf(target, source), found);
      literals.push(Object.assign(found, { name: target ? textOf(target, source) : undefined }));
      return false;
    },
  });
  return { literals, groups: [...groups.values()] };
}

/** A tree is known by its first key, so that one with a slip further in is reported and not passed over. */
function recognise(node: SyntaxNode, source: string): Found | undefined {
  if (!COLLECTION.test(node.name)) return undefined;
  const text = textOf(node, source);
  if (/^\{(\s|#.*\n)*\(\s*-?\d+\s*,\s*-?\d+\s*\)\s*:\s*(\{|None)/.test(text)) return { node };
  const value = literalOrError(text);
  const ships = value instanceof PythonSyntaxError ? undefined : asFleet(value);
  return ships && { node, ships };
}
