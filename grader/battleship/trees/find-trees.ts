// Finds trees and their fleets in a course's Python files, by their syntax alone.
import type { SyntaxNode } from "@lezer/common";
import type { PythonSource } from "../../authoring/import/python-file.ts";
import { groupBy } from "../../support/group-by.ts";
import { literalOrError, PythonSyntaxError } from "../../syntax/statement.ts";
import { childrenOf, parsePython, textOf } from "../../syntax/tree.ts";
import type { Fleet } from "../rules/board.ts";
import { asFleet } from "./squares.ts";

/** A literal, and where it stands. One with `ships` is a fleet, and any other is a tree. */
export interface Found {
  source: PythonSource;
  node: SyntaxNode;
  /** The variable that it is assigned to. */
  name?: string;
  ships?: Fleet;
}

/** A tree, and one fleet that it goes with. */
export type FoundTree = Found & { fleet?: Found };

/** One literal, or a list that holds only trees or only fleets. */
type Held = Found | Found[];

const COLLECTION = /^(Array|Tuple|Dictionary)Expression$/;
/** A tree is known by its first key, so that one with a slip further in is reported and not passed over. */
const TREE_START = /\{(\s|#.*\n)*\(\s*-?\d+\s*,\s*-?\d+\s*\)\s*:\s*(\{|None)/;

const isFleet = (held: Held): boolean => [held].flat().every(({ ships }) => ships);

/**
 * Each tree, once for every fleet that it is used with: in one tuple, list, dict or call, or else in one function.
 * Any other tree goes with the fleet of the same rank, as `zip` pairs them, or else with the last one before it.
 */
export function findTrees(sources: readonly PythonSource[]): FoundTree[] {
  if (!sources.some(({ text }) => TREE_START.test(text))) return [];
  const readers = sources.map(readerOf);
  // A file may import from a later one, so all are read twice.
  const exported = new Map(readers.flatMap((read) => [...read(new Map()).variables]));
  const files = readers.map((read) => read(exported));
  const literals = files.flatMap((file) => [...file.literals.values()]);
  const groups = (aroundOf: (node: SyntaxNode) => unknown[]): Held[][] =>
    files.flatMap(({ uses }) => {
      const members = uses.flatMap(([parent, held]) => aroundOf(parent).map((around) => ({ around, held })));
      return [...groupBy(members, ({ around }) => around).values()].map((all) => all.map(({ held }) => held));
    });
  const together = groups(({ name, from, to }) =>
    COLLECTION.test(name) || name === "ArgList" ? [`${from}-${to}`] : [],
  ).flatMap(pairsIn);
  const isOpen = (members: Held[]): boolean =>
    !together.some((pair) => pair.every((one) => members.flat().includes(one)));
  const pairs = [...together, ...groups(functionsAround).filter(isOpen).flatMap(pairsIn)];
  return literals
    .filter((one) => !one.ships)
    .flatMap((tree): FoundTree[] => {
      const own = pairs.filter(([one]) => one === tree);
      const fleets = new Map(own.map(([, fleet]) => [JSON.stringify(fleet.ships), fleet]));
      return fleets.size > 0
        ? [...fleets.values()].map((fleet) => ({ ...tree, fleet }))
        : [{ ...tree, fleet: fleetByRank(tree, literals, [...exported.values()]) }];
    });
}

function pairsIn(members: Held[]): [tree: Found, fleet: Found][] {
  const distinct = [...new Set(members)];
  const [trees, fleets] = [distinct.filter((one) => !isFleet(one)).flat(), distinct.filter(isFleet).flat()];
  const isZipped = trees.length > 1 && fleets.length > 1;
  if (isZipped && !distinct.some(Array.isArray) && trees.length !== fleets.length) return [];
  return trees.flatMap((tree, rank) =>
    (isZipped ? fleets.slice(rank, rank + 1) : fleets).map((fleet): [Found, Found] => [tree, fleet]),
  );
}

function fleetByRank(tree: Found, literals: Found[], variables: Held[]): Found | undefined {
  const isNear = ({ source }: Found): boolean => source === tree.source;
  const lists = variables.filter((held) => Array.isArray(held));
  const [trees, rivals] = [lists.find((list) => list.includes(tree)), lists.filter(isFleet)];
  const zipped = rivals.find((list) => list.some(isNear)) ?? rivals[0];
  if (trees && zipped) return zipped[trees.indexOf(tree)];
  const scope = literals.some((one) => one.ships && isNear(one)) ? literals.filter(isNear) : literals;
  const [fleets, ranked] = [scope.filter(isFleet), scope.filter((one) => !one.ships)];
  if (fleets.length === ranked.length) return fleets[ranked.indexOf(tree)];
  return fleets.findLast((one) => isNear(one) && one.node.from < tree.node.from) ?? fleets[0];
}

/** Where each function around a node ends. A decorator belongs to its function. */
function functionsAround(node: SyntaxNode | null): number[] {
  if (!node) return [];
  return [
    ...(/^(FunctionDefinition|DecoratedStatement)$/.test(node.name) ? [node.to] : []),
    ...functionsAround(node.parent),
  ];
}

/** Reads one file from top to bottom, given the names that it may import. Each of `uses` is a literal, and what it stands in. */
function readerOf(source: PythonSource) {
  const root = parsePython(source.text).topNode;
  const [literals, variables, texts] = [
    new Map<number, Found>(),
    new Map<string, Held>(),
    new Map<string, string>(),
  ];

  const literalAt = (node: SyntaxNode, text: string): Found | undefined => {
    if (text.search(TREE_START) === 0) return { source, node };
    // A fleet may list ships that have names of their own.
    const value = literalOrError(text.replaceAll(/\b[A-Za-z_]\w*/g, (name) => texts.get(name) ?? name));
    const ships = value instanceof PythonSyntaxError ? undefined : asFleet(value);
    return ships && { source, node, ships };
  };
  const heldAt = (node: SyntaxNode): Held | undefined => {
    if (node.name === "VariableName" || node.name === "MemberExpression") {
      const [, name = "", index] = /^(?:\w+\.)*(\w+)(?:\[(\d+)\])?$/.exec(textOf(node, source.text)) ?? [];
      const held = variables.get(name);
      return index === undefined ? held : Array.isArray(held) ? held[Number(index)] : undefined;
    }
    if (!COLLECTION.test(node.name)) return undefined;
    const found = literals.get(node.from) ?? literalAt(node, textOf(node, source.text));
    if (found) return literals.set(node.from, found).get(node.from);
    const parts = childrenOf(node).filter(({ name }) => /^[A-Z]/.test(name));
    const items = node.name === "DictionaryExpression" ? [] : parts.map(heldAt);
    const singles = items.filter((one): one is Found => one !== undefined && !Array.isArray(one));
    return singles.length === items.length && new Set(singles.map(isFleet)).size === 1 ? singles : undefined;
  };

  return (exported: ReadonlyMap<string, Held>) => {
    for (const [name, held] of exported) if (!variables.has(name)) variables.set(name, held);
    for (const [, name = "", alias = ""] of source.text.matchAll(/(\w+) as (\w+)/g))
      if (exported.has(name)) variables.set(alias, exported.get(name) as Held);
    const uses: [parent: SyntaxNode, held: Held][] = [];
    root.cursor().iterate(({ node, node: { parent } }) => {
      const target = parent?.name === "AssignStatement" ? parent.firstChild : null;
      if (node.name === "ImportStatement" || target?.from === node.from) return false;
      const name = target?.name === "VariableName" ? textOf(target, source.text) : undefined;
      if (name && COLLECTION.test(node.name)) texts.set(name, textOf(node, source.text));
      const held = heldAt(node);
      if (!held || !parent) return true;
      if (name) variables.set(name, held);
      if (name && !Array.isArray(held)) held.name ??= name;
      uses.push([parent, held]);
      return false;
    });
    return { literals, variables, uses };
  };
}
