// Lower bounds on what a correct place_ships does in one call. docs/methods.md derives them.
import { BOARD_SIZE, SHIP_SIZES } from "../../rules/board.ts";
import { FAIR_SHARE } from "../sampling.ts";

/** The places where a ship of two or more squares fits on an empty board. */
export const placesFor = (size: number): number => 2 * BOARD_SIZE * (BOARD_SIZE - size + 1);

/** The most places that a ship on the board can take from a new one: those in its own line, and those across it. */
function placesBlocked(placed: number, size: number): number {
  const starts = BOARD_SIZE - size + 1;
  return Math.min(placed + size - 1, starts) + placed * Math.min(size, starts);
}

/** The least chance that ships dropped at random miss one another, wherever the first of them lies. */
function chanceOfNoConflict(sizes: readonly number[]): number {
  return sizes.reduce((chance, size, index) => {
    const blocked = sizes.slice(0, index).reduce((sum, placed) => sum + placesBlocked(placed, size), 0);
    return chance * (1 - blocked / placesFor(size));
  }, 1);
}

/** The least share of its uniform probability that any place of any one ship has in a finished fleet. */
export const LEAST_SHARE_IN_FLEET: number =
  FAIR_SHARE ** SHIP_SIZES.length *
  Math.min(...SHIP_SIZES.map((size, index) => chanceOfNoConflict([size, ...SHIP_SIZES.toSpliced(index, 1)])));

/** The least chance that a fleet covers a given square: the first ship placed has two ways onto even a corner. */
export const LEAST_CHANCE_OF_SQUARE: number = (2 * FAIR_SHARE) / placesFor(Math.min(...SHIP_SIZES));
