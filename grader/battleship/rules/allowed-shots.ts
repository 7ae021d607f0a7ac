import { ALL_SQUARES, indexOf, isOnBoard, type Square } from "./board.ts";
import type { History, Outcome } from "./history.ts";

/** One of the handout's two opponents. */
export type Bot = "easy" | "harder";

/** The squares that the handout allows next, row by row, and the part of its rule that gives them. */
export interface Allowed {
  because: "line" | "neighbour" | "random";
  squares: readonly Square[];
}

/** What each part of the rule allows, in words that complete "the bot must shoot ...". */
export const RULE_WORDING: Readonly<Record<Allowed["because"], string>> = {
  line: "a square that continues a line of hits",
  neighbour: "a square next to a hit",
  random: "any square that has not been shot",
};

const STEPS = [
  { dx: 1, dy: 0 },
  { dx: -1, dy: 0 },
  { dx: 0, dy: 1 },
  { dx: 0, dy: -1 },
];

/** The squares that the handout allows a bot to shoot after this history. */
export function allowedShots(bot: Bot, history: History): Allowed {
  // This runs thousands of times before it is compiled, so it works on indexes and builds few objects.
  const outcomes = new Array<Outcome | undefined>(ALL_SQUARES.length);
  for (const entry of history) outcomes[indexOf(entry[0])] = entry[1];
  const lines: number[] = [];
  const neighbours: number[] = [];
  for (const [square, outcome] of history) {
    if (bot === "easy" || outcome !== "HIT") continue;
    for (const { dx, dy } of STEPS) {
      const next: Square = [square[0] + dx, square[1] + dy];
      if (!isOnBoard(next) || outcomes[indexOf(next)]) continue;
      const behind: Square = [square[0] - dx, square[1] - dy];
      const group = isOnBoard(behind) && outcomes[indexOf(behind)] === "HIT" ? lines : neighbours;
      if (!group.includes(indexOf(next))) group.push(indexOf(next));
    }
  }
  if (lines.length > 0) return { because: "line", squares: squaresAt(lines) };
  if (neighbours.length > 0) return { because: "neighbour", squares: squaresAt(neighbours) };
  return { because: "random", squares: ALL_SQUARES.filter((_, index) => !outcomes[index]) };
}

function squaresAt(indexes: number[]): Square[] {
  return indexes.sort((a, b) => a - b).map((index) => ALL_SQUARES[index] as Square);
}
