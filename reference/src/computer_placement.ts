import { type Random, randomBelow } from "./random.ts";
import type { Coords } from "./shot.ts";
import { containsSquare } from "./squares.ts";

/** The board has this many rows, and as many columns. */
export const BOARD_SIZE = 8;

/** The length of each ship in a fleet. */
export const SHIP_SIZES: readonly number[] = [5, 4, 3, 3, 2];

/** A random orientation (true is vertical) and a top-left square where the ship fits, or null if none does. */
export function chooseOrientationAndLocation(
  size: number,
  random: Random = Math.random,
): [vertical: boolean, location: Coords | null] {
  const vertical = random() < 0.5;
  if (size < 1 || size > BOARD_SIZE) return [vertical, null];
  const along = randomBelow(BOARD_SIZE - size + 1, random);
  const across = randomBelow(BOARD_SIZE, random);
  return [vertical, vertical ? [across, along] : [along, across]];
}

/** The squares of a ship, in order from its top-left one. */
export function generateShipCoordinates([x, y]: Coords, size: number, vertical: boolean): Coords[] {
  return Array.from({ length: size }, (_, step) => (vertical ? [x, y + step] : [x + step, y]));
}

/** The squares of a ship at a random place on the board, or null if it cannot fit. */
export function placeShip(size: number, random: Random = Math.random): Coords[] | null {
  const [vertical, location] = chooseOrientationAndLocation(size, random);
  return location === null ? null : generateShipCoordinates(location, size, vertical);
}

/** Whether a ship is null or shares a square with one of `ships`. */
export function isConflict(ship: readonly Coords[] | null, ships: readonly (readonly Coords[])[]): boolean {
  return ship === null || ships.some((other) => ship.some((square) => containsSquare(other, square)));
}

/** A random fleet in which no two ships overlap. */
export function placeShips(random: Random = Math.random): Coords[][] {
  const ships: Coords[][] = [];
  for (const size of SHIP_SIZES) {
    let ship = placeShip(size, random);
    while (ship === null || isConflict(ship, ships)) ship = placeShip(size, random);
    ships.push(ship);
  }
  return ships;
}
