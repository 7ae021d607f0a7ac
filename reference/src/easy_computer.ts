import { BOARD_SIZE } from "./computer_placement.ts";
import { type Random, randomChoice } from "./random.ts";
import type { Coords, Shot } from "./shot.ts";
import { containsSquare } from "./squares.ts";

/** The square of every shot so far. */
export function getAllShots(previousShots: readonly Shot[]): Coords[] {
  return previousShots.map(([coords]) => coords);
}

/** A random square that has not been shot yet. */
export function easyComputer(previousShots: readonly Shot[], random: Random = Math.random): Coords {
  const used = getAllShots(previousShots);
  const free: Coords[] = [];
  for (let x = 0; x < BOARD_SIZE; x++) {
    for (let y = 0; y < BOARD_SIZE; y++) {
      if (!containsSquare(used, [x, y])) free.push([x, y]);
    }
  }
  return randomChoice(free, random);
}
