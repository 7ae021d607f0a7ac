// The `judge` and `with` lines of a case, for the tools that write cases. The caller indents them under a name.

import type { Bot } from "../rules/allowed-shots.ts";
import { type Fleet, type Square, showSquare, showSquares } from "../rules/board.ts";
import { fire, type History } from "../rules/history.ts";
import { parseTreeKey, type Tree } from "./bots/tree.ts";

const SHOTS_PER_LINE = 10;

const indented = (lines: readonly string[]): string[] => lines.map((line) => `  ${line}`);

const fleetLines = (fleet: Fleet): string[] => ["fleet:", ...fleet.map((ship) => `  - ${showSquares(ship)}`)];

/** A case that holds a tree, with each shot's outcome as a comment. */
export function treeCaseLines(fleet: Fleet, tree: Tree): string[] {
  const body = [...fleetLines(fleet), "tree:", ...indented(treeLines(fleet, tree, []))];
  return ["judge: shot-tree", "with:", ...indented(body)];
}

function treeLines(fleet: Fleet, tree: Tree, history: History): string[] {
  return Object.entries(tree).flatMap(([key, branch]) => {
    const square = parseTreeKey(key);
    if (!square) throw new TypeError(`A tree's key must be a square, not ${key}.`);
    const after = fire(fleet, history, square);
    const line = `${showSquare(square)}: # ${after.at(-1)?.[1].toLowerCase()}`;
    return [line, ...indented(treeLines(fleet, branch ?? {}, after))];
  });
}

/** A case that asks a bot for its next shot, after `shots` were fired at `fleet`. */
export function positionCaseLines(bot: Bot, fleet: Fleet, shots: readonly Square[]): string[] {
  const body = [`bot: ${bot}`, ...fleetLines(fleet), ...shotLines(shots)];
  return ["judge: shot-position", "with:", ...indented(body)];
}

function shotLines(shots: readonly Square[]): string[] {
  if (shots.length <= SHOTS_PER_LINE) return [`shots: ${showSquares(shots)}`];
  const lines: string[] = [];
  for (let start = 0; start < shots.length; start += SHOTS_PER_LINE) {
    const row = shots.slice(start, start + SHOTS_PER_LINE).map(showSquare);
    const isLast = start + SHOTS_PER_LINE >= shots.length;
    lines.push(`  ${start === 0 ? "[" : " "}${row.join(", ")}${isLast ? "]" : ","}`);
  }
  return ["shots:", ...lines];
}

/** A case that checks many results of `place_ships` for one kind of fault. */
export function fleetCaseLines(check: string): string[] {
  return ["judge: fleet", `with: { check: ${check} }`];
}
