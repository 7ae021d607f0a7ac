import { Board } from "./board.ts";
import { standardFleet, tetrisFleet } from "./fleets.ts";
import type { Position, Ship } from "./ship.ts";

/** A board that is ready to be shot at, and its ships in the order that the game lists them. */
export interface Game {
  board: Board;
  ships: Ship[];
}

const GAME_SIZE = 10;

function layOut(placements: [Ship, Position][]): Game {
  const board = new Board(GAME_SIZE);
  for (const [ship, position] of placements) board.addShip(ship, position);
  return { board, ships: placements.map(([ship]) => ship) };
}

/** The `standard` game of `main.py`. */
export function standardGame(): Game {
  const { battleship, carrier, cruiser, destroyer, submarine } = standardFleet;
  return layOut([
    [battleship(3), [1, 5]],
    [cruiser(0), [1, 2]],
    [carrier(0), [4, 5]],
    [submarine(0), [5, 8]],
    [destroyer(3), [9, 2]],
  ]);
}

/** The `tetris` game of `main.py`: a crowded board on which several ships share a name. */
export function tetrisGame(): Game {
  const { bar, leftBoot, leftZigZag, rightBoot, rightZigZag, square, tee } = tetrisFleet;
  return layOut([
    [bar(0), [0, 9]],
    [tee(2), [6, 9]],
    [square(0), [8, 7]],
    [leftBoot(0), [0, 5]],
    [rightZigZag(1), [2, 7]],
    [leftZigZag(0), [7, 4]],
    [bar(1), [9, 5]],
    [tee(0), [4, 3]],
    [square(0), [0, 2]],
    [rightBoot(1), [1, 0]],
    [leftBoot(3), [7, 0]],
  ]);
}
