import { parsedJson } from "../../../support/json.ts";
import { checkFleet } from "../../judges/placement/check-fleet.ts";
import { BOARD_SIZE, type Square } from "../../rules/board.ts";
import { squareProblems } from "../../rules/fleet-problems.ts";
import { historyAfter, isWon } from "../../rules/history.ts";
import type { Position } from "../duel/opponent.ts";

const isSquare = (value: unknown): boolean =>
  Array.isArray(value) && value.length === 2 && value.every(Number.isInteger);

const isSquares = (value: unknown): value is Square[] =>
  Array.isArray(value) && value.length <= BOARD_SIZE ** 2 && value.every(isSquare);

/** The position in a request's body, if it is one that a game can reach. */
export function readPosition(json: string): Position | undefined {
  const { bot, fleet: ships, shots } = Object(parsedJson(json));
  if (bot !== "easy" && bot !== "harder") return undefined;
  if (!Array.isArray(ships) || !ships.every((ship) => isSquares(ship))) return undefined;
  const { fleet } = checkFleet(ships as unknown as number[][][], "javascript");
  if (!fleet || !isSquares(shots) || squareProblems(shots, []).length > 0) return undefined;
  return isWon(fleet, historyAfter(fleet, shots)) ? undefined : { bot, fleet, shots };
}
