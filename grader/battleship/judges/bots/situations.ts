import type { Allowed } from "../../rules/allowed-shots.ts";
import { BOARD_SIZE, type Fleet, includesSquare, type Square } from "../../rules/board.ts";
import type { History } from "../../rules/history.ts";

/** The kinds of position that follow a first hit. Each position is of just one kind, so a bug costs only its own. */
export type Situation =
  | "one-hit"
  | "hit-on-edge"
  | "open-line"
  | "blocked-line"
  | "line-to-edge"
  | "touching-ships"
  | "dead-end"
  | "sunk-and-hit"
  | "after-sinking";

const isOnEdge = (square: Square): boolean => square.some((place) => place === 0 || place === BOARD_SIZE - 1);

/** The kind of a position in which at least one shot has struck a ship. */
export function situationOf(fleet: Fleet, history: History, allowed: Allowed): Situation {
  if (allowed.because === "random") return "after-sinking";
  if (history.some((entry) => entry[1] === "SUNK")) return "sunk-and-hit";
  const hits = history.filter((entry) => entry[1] === "HIT").map((entry) => entry[0]);
  if (hits.length === 1) return hits.some(isOnEdge) ? "hit-on-edge" : "one-hit";
  if (allowed.because === "neighbour") return "dead-end";
  if (!fleet.some((ship) => hits.every((hit) => includesSquare(ship, hit)))) return "touching-ships";
  if (allowed.squares.length > 1) return "open-line";
  return runsToEdge(hits) ? "line-to-edge" : "blocked-line";
}

function runsToEdge(line: readonly Square[]): boolean {
  const along = line[0]?.[0] === line[1]?.[0] ? 1 : 0;
  return line.some((square) => square[along] === 0 || square[along] === BOARD_SIZE - 1);
}
