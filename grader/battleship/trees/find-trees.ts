// Finds trees and their fleets in a course's Python files, by their syntax alone.
import type { SyntaxNode } from "@lezer/common";
import type { PythonSource } from "../../authoring/import/python-file.ts";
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
  const files = sources.map((source) => new Scan(source));
  const exported = new Map(files.flatMap(({ variables }) => [...variables]));
  const scans = files.map((file) => file.again(exported));
  const literals = scans.flatMap((scan) => [...scan.literals.values()]);
  const together = scans.flatMap(({ groups }) => [...groups.values()].flatMap(pairsIn));
  const isSettled = (members: Held[]): boolean =>
    together.some((pair) => pair.every((one) => members.flat().includes(one)));
  const inFunctions = scans
    .flatMap(({ functions }) => [...functions.values()])
    .filter((members) => !isSettled(members));
  const pairs = [...together, ...inFunctions.flatMap(pairsIn)];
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

/** One file, read from top to bottom. */
class Scan {
  readonly literals = new Map<number, Found>();
  readonly variables = new Map<string, Held>();
  readonly groups = new Map<string, Held[]>();
  readonly functions = new Map<number, Held[]>();
  readonly #source: PythonSource;
  readonly #root: SyntaxNode;
  readonly #texts = new Map<string, string>();

  constructor(source: PythonSource) {
    this.#source = source;
    this.#root = parsePython(source.text).topNode;
    this.#read();
  }

  /** Reads it again, now that the names which it may import are known. */
  again(exported: ReadonlyMap<string, Held>): this {
    for (const [name, held] of exported) if (!this.variables.has(name)) this.variables.set(name, held);
    for (const [, name = "", alias = ""] of this.#source.text.matchAll(/(\w+) as (\w+)/g)) {
      const held = exported.get(name);
      if (held) this.variables.set(alias, held);
    }
    this.groups.clear();
    this.functions.clear();
    this.#read();
    return this;
  }

  #read(): void {
    this.#root.cursor().iterate(({ node }) => {
      const { parent } = node;
      const target = parent?.name === "AssignStatement" ? parent.firstChild : null;
      if (node.name === "ImportStatement" || (target && target.from === node.from)) return false;
      const name = target?.name === "VariableName" ? this.#text(target) : undefined;
      if (name && COLLECTION.test(node.name)) this.#texts.set(name, this.#text(node));
      const held = this.#held(node);
      if (!held || !parent) return true;
      if (name) this.variables.set(name, held);
      if (name && !Array.isArray(held)) held.name ??= name;
      if (COLLECTION.test(parent.name) || parent.name === "ArgList")
        add(this.groups, `${parent.from}-${parent.to}`, held);
      for (let around: SyntaxNode | null = parent; around; around = around.parent) {
        if (around.name === "FunctionDefinition" || around.name === "DecoratedStatement")
          add(this.functions, around.to, held);
      }
      return false;
    });
  }

  #text = (node: SyntaxNode): string => textOf(node, this.#source.text);

  #held(node: SyntaxNode): Held | undefined {
    if (node.name === "VariableName" || node.name === "MemberExpression") {
      const [, name = "", index] = /^(?:\w+\.)*(\w+)(?:\[(\d+)\])?$/.exec(this.#text(node)) ?? [];
      const held = this.variables.get(name);
      return index === undefined ? held : Array.isArray(held) ? held[Number(index)] : undefined;
    }
    if (!COLLECTION.test(node.name)) return undefined;
    const found = this.literals.get(node.from) ?? this.#literal(node);
    if (found) return this.literals.set(node.from, found).get(node.from);
    const parts = childrenOf(node).filter(({ name }) => /^[A-Z]/.test(name));
    const items = node.name === "DictionaryExpression" ? [] : parts.map((part) => this.#held(part));
    const singles = items.filter((one): one is Found => one !== undefined && !Array.isArray(one));
    const isUniform = singles.length === items.length && new Set(singles.map(isFleet)).size === 1;
    return isUniform ? singles : undefined;
  }

  #literal(node: SyntaxNode): Found | undefined {
    const text = this.#text(node);
    if (text.search(TREE_START) === 0) return { source: this.#source, node };
    // A fleet may list ships that have names of their own.
    const value = literalOrError(text.replaceAll(/\b[A-Za-z_]\w*/g, (name) => this.#texts.get(name) ?? name));
    const ships = value instanceof PythonSyntaxError ? undefined : asFleet(value);
    return ships && { source: this.#source, node, ships };
  }
}

function add<Key>(groups: Map<Key, Held[]>, key: Key, held: Held): void {
  groups.set(key, [...(groups.get(key) ?? []), held]);
}
