// The course's walker never marks a ship as sunk, and stays at the same level after a miss. Its trees rely on both.

import { endsBranch, parseTreeKey, type Tree, treeProblems } from "../judges/bots/tree.ts";
import { type Fleet, isOnBoard, showSquare } from "../rules/board.ts";
import { fire, type History } from "../rules/history.ts";
import { MAX_TREE_SHOTS } from "./tree-case.ts";

/** A course's tree as a tree case reads it. `isCut` says that it ran on past a shot that sinks a ship. */
export function fitTree(fleet: Fleet, written: Tree): { tree: Tree; isCut: boolean } {
  let [isCut, shots] = [false, 0];
  const fit = (level: Tree, history: History): Tree => {
    const fired = history.map(([square]) => showSquare(square));
    const open = Object.entries(level).filter(([key]) => !fired.includes(key));
    return Object.fromEntries(open.map(([key, branch]) => [key, under(key, branch, level, history)]));
  };
  const ifAllowed = (level: Tree | null, history: History): Tree | null => {
    const tree = level && shots < MAX_TREE_SHOTS ? fit(level, history) : null;
    return endsBranch(tree) || treeProblems(fleet, tree, [], history).length > 0 ? null : tree;
  };
  const under = (key: string, branch: Tree | null, level: Tree, before: History): Tree | null => {
    const square = parseTreeKey(key);
    if (!square || !isOnBoard(square)) return branch;
    shots += 1;
    const history = fire(fleet, before, square);
    const outcome = history.at(-1)?.[1];
    // A first shot that misses shows the wrong fleet, which the tree's check must see.
    if (outcome === "HIT" || (outcome === "MISS" && before.length === 0))
      return branch && fit(branch, history);
    const own = ifAllowed(branch, history);
    if (outcome === "MISS") return own ?? ifAllowed(level, history);
    isCut ||= !own && !endsBranch(branch);
    return own;
  };
  return { tree: fit(written, []), isCut };
}
