import { ALL_SQUARES, indexOf, isOnBoard, type Square } from "./board.ts";
import { type History, type Outcome, squaresWith } from "./history.ts";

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
  const outcomes = new Array<Outcome | undefined>(ALL_SQUARES.length);
  for (const entry of history) outcomes[indexOf(entry[0])] = entry[1];
  const groups = { line: new Set<number>(), neighbour: new Set<number>() };
  for (const [x, y] of bot === "easy" ? [] : squaresWith(history, "HIT")) {
    for (const { dx, dy } of STEPS) {
      const next: Square = [x + dx, y + dy];
      const behind: Square = [x - dx, y - dy];
      if (!isOnBoard(next) || outcomes[indexOf(next)]) continue;
      groups[isOnBoard(behind) && outcomes[indexOf(behind)] === "HIT" ? "line" : "neighbour"].add(
        indexOf(next),
      );
    }
  }
  const because = (["line", "neighbour"] as const).find((rule) => groups[rule].size > 0);
  const squares = ALL_SQUARES.filter((_, index) => (because ? groups[because].has(index) : !outcomes[index]));
  return { because: because ?? "random", squares };
}
