import { type Position, Ship } from "./ship.ts";

/** Builds a new ship, turned clockwise by 0 to 3 quarter turns. */
export type ShipFactory = (rotation?: number) => Ship;

function factory(name: string, ...shape: Position[]): ShipFactory {
  return (rotation = 0) => {
    const ship = new Ship(name, shape);
    ship.rotate(rotation);
    return ship;
  };
}

/** The five straight ships of the classic game, as in `standard_ships.py`. */
export const standardFleet = {
  carrier: factory("Aircraft Carrier", [0, 0], [1, 0], [2, 0], [3, 0], [4, 0]),
  battleship: factory("Battleship", [0, 0], [1, 0], [2, 0], [3, 0]),
  cruiser: factory("Cruiser", [0, 0], [1, 0], [2, 0]),
  submarine: factory("Submarine", [0, 0], [1, 0], [2, 0]),
  destroyer: factory("Destroyer", [0, 0], [1, 0]),
} as const;

/** The seven Tetris pieces, as in `tetris_ships.py`. */
export const tetrisFleet = {
  tee: factory("Tee", [0, 0], [1, 0], [0, 1], [-1, 0]),
  rightZigZag: factory("R Zig-Zag", [0, 0], [0, 1], [1, 1], [1, 2]),
  leftZigZag: factory("L Zig-Zag", [0, 0], [0, 1], [-1, 1], [-1, 2]),
  leftBoot: factory("L Boot", [0, 0], [1, 0], [0, 1], [0, 2]),
  rightBoot: factory("R Boot", [0, 0], [-1, 0], [0, 1], [0, 2]),
  square: factory("Square", [0, 0], [1, 0], [0, 1], [1, 1]),
  bar: factory("Bar", [0, 0], [1, 0], [2, 0], [3, 0]),
} as const;
