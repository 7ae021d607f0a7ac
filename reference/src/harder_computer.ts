import { BOARD_SIZE } from "./computer_placement.ts";
import { easyComputer, getAllShots } from "./easy_computer.ts";
import { type Random, randomChoice } from "./random.ts";
import { type Coords, HIT, type Shot } from "./shot.ts";
import { containsSquare } from "./squares.ts";

/** A step along each axis. */
export type Direction = readonly [dx: number, dy: number];

const DIRECTIONS: readonly Direction[] = [
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
];

/** The squares of the hits on ships that are still afloat. */
export function getHits(previousShots: readonly Shot[]): Coords[] {
  return previousShots.filter(([, outcome]) => outcome === HIT).map(([coords]) => coords);
}

/** Whether a square is on the board and has not been shot yet. */
export function isValidShot(shot: Coords, processedShots: readonly Coords[]): boolean {
  const onBoard = shot.every((coordinate) => coordinate >= 0 && coordinate < BOARD_SIZE);
  return onBoard && !containsSquare(processedShots, shot);
}

/** The square one step from `coords` in a direction. */
export function applyDirection([x, y]: Coords, [dx, dy]: Direction): Coords {
  return [x + dx, y + dy];
}

/** The square one step from `coords` against a direction. */
export function findOppositeShot(coords: Coords, [dx, dy]: Direction): Coords {
  return applyDirection(coords, [-dx, -dy]);
}

/** A shot that continues a line of hits, or else one beside a hit, or else a random one. */
export function harderComputer(previousShots: readonly Shot[], random: Random = Math.random): Coords {
  const hits = getHits(previousShots);
  const opposite: Coords[] = [];
  const regular: Coords[] = [];
  for (const hit of hits) {
    for (const direction of DIRECTIONS) {
      const newShot = applyDirection(hit, direction);
      regular.push(newShot);
      if (containsSquare(hits, newShot)) opposite.push(findOppositeShot(hit, direction));
    }
  }

  const used = getAllShots(previousShots);
  for (const candidates of [opposite, regular]) {
    const valid = candidates.filter((shot) => isValidShot(shot, used));
    if (valid.length > 0) return randomChoice(valid, random);
  }
  return easyComputer(previousShots, random);
}
