import { allowedShots } from "../../rules/allowed-shots.ts";
import { type Fleet, type Square, showSquare } from "../../rules/board.ts";
import { fire, type History } from "../../rules/history.ts";

/** Each key is a shot such as `(6, 1)`, and holds the shots allowed after it. An empty one ends its branch. */
export interface Tree {
  [shot: string]: Tree | null;
}

/** The square that a tree's key names. */
export function parseTreeKey(key: string): Square | undefined {
  const match = /^\(\s*(-?\d+)\s*,\s*(-?\d+)\s*\)$/.exec(key);
  return match ? [Number(match[1]), Number(match[2])] : undefined;
}

/** The most shots that a tree may hold. Touching ships multiply its branches. */
export const MAX_TREE_SHOTS = 20_000;

/**
 * Every way that the harder bot may go on from `first`, until no HIT is left to follow or `depth` shots are fired.
 * Gives nothing if that takes more than `MAX_TREE_SHOTS` shots.
 */
export function buildTree(fleet: Fleet, first: Square, depth = Number.POSITIVE_INFINITY): Tree | undefined {
  let shots = 0;
  const grow = (history: History, squares: readonly Square[]): Tree => {
    const tree: Tree = {};
    for (const square of squares) {
      if (++shots > MAX_TREE_SHOTS) break;
      const after = fire(fleet, history, square);
      const next = allowedShots("harder", after);
      const ends = next.because === "random" || after.length >= depth;
      tree[showSquare(square)] = ends ? null : grow(after, next.squares);
    }
    return tree;
  };
  const tree = grow([], [first]);
  return shots > MAX_TREE_SHOTS ? undefined : tree;
}
