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
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
] as const;

/** The squares that the handout allows a bot to shoot after this history. */
export function allowedShots(bot: Bot, history: History): Allowed {
  const outcomes = new Map<number, Outcome>(history.map(([square, outcome]) => [indexOf(square), outcome]));
  const isHit = (square: Square): boolean => isOnBoard(square) && outcomes.get(indexOf(square)) === "HIT";
  const lines = new Set<number>();
  const neighbours = new Set<number>();
  for (const [[x, y], outcome] of history) {
    if (bot === "easy" || outcome !== "HIT") continue;
    for (const [dx, dy] of STEPS) {
      const next: Square = [x + dx, y + dy];
      if (!isOnBoard(next) || outcomes.has(indexOf(next))) continue;
      (isHit([x - dx, y - dy]) ? lines : neighbours).add(indexOf(next));
    }
  }
  const among = (indexes: Set<number>): Square[] => ALL_SQUARES.filter((_, index) => indexes.has(index));
  if (lines.size > 0) return { because: "line", squares: among(lines) };
  if (neighbours.size > 0) return { because: "neighbour", squares: among(neighbours) };
  return { because: "random", squares: ALL_SQUARES.filter((_, index) => !outcomes.has(index)) };
}
