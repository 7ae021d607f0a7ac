import { Board } from "./board.ts";
import { type ShipFactory, standardFleet, tetrisFleet } from "./fleets.ts";
import type { Position, Ship } from "./ship.ts";

type Layout = readonly (readonly [build: ShipFactory, turns: number, position: Position])[];

const { battleship, carrier, cruiser, destroyer, submarine } = standardFleet;
const { bar, leftBoot, leftZigZag, rightBoot, rightZigZag, square, tee } = tetrisFleet;

/** The size of the board in both games. */
export const GAME_SIZE = 10;

/** Where the ships stand in the two games of `main.py`. In `tetris`, several ships share a name. */
export const LAYOUTS: Record<"standard" | "tetris", Layout> = {
  standard: [
    [battleship, 3, [1, 5]],
    [cruiser, 0, [1, 2]],
    [carrier, 0, [4, 5]],
    [submarine, 0, [5, 8]],
    [destroyer, 3, [9, 2]],
  ],
  tetris: [
    [bar, 0, [0, 9]],
    [tee, 2, [6, 9]],
    [square, 0, [8, 7]],
    [leftBoot, 0, [0, 5]],
    [rightZigZag, 1, [2, 7]],
    [leftZigZag, 0, [7, 4]],
    [bar, 1, [9, 5]],
    [tee, 0, [4, 3]],
    [square, 0, [0, 2]],
    [rightBoot, 1, [1, 0]],
    [leftBoot, 3, [7, 0]],
  ],
};

/** A board that is ready to be shot at, and its ships in the order that the game lists them. */
export interface Game {
  board: Board;
  ships: Ship[];
}

/** A new game with the five classic ships. */
export function standardGame(): Game {
  return layOut(LAYOUTS.standard);
}

/** A new game on a board crowded with Tetris pieces. */
export function tetrisGame(): Game {
  return layOut(LAYOUTS.tetris);
}

function layOut(layout: Layout): Game {
  const board = new Board(GAME_SIZE);
  const ships = layout.map(([build, turns, position]) => {
    const ship = build(turns);
    board.addShip(ship, position);
    return ship;
  });
  return { board, ships };
}
