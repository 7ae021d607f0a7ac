// A game of board-ship as lines of Python.

import type { Line } from "../../authoring/generate/sketch.ts";
import { type Square, showSquare, showSquares } from "../rules/board.ts";
import { type Game, line, pick, type Shape, shapeOf } from "./games.ts";

/** From the simplest up, since that is the way they shrink. */
export const SHAPES: readonly Shape[] = [
  line(1),
  line(2),
  line(2, true),
  line(3),
  shapeOf([0, 1, 0, -1], [0, 0, 1, 0]),
  shapeOf([0, 0, 1, 1], [0, -1, -1, -2]),
  shapeOf([1, 0, 2], [0, 0, 0]),
  line(4, true),
  line(5),
  [0, 1, 2].flatMap((y) => [0, 1, 2].map((x): Square => [x, y])),
];

/** Names with a first letter each. The handout leaves lower-case names open. */
const NAMES: readonly string[] = ["Destroyer", "Submarine", "Aircraft Carrier", "Cruiser", "Battleship"];

/** Their first letters look like the marks for a sunk ship and a miss, or are a whole word. */
const AWKWARD_NAMES: readonly string[] = ["Xebec", "Oiler", "L Boot"];

/** Names the ships of a game. */
export type Namer = (game: Game, index: number) => string;

/** The everyday names, in order. */
export const plain: Namer = (_, index) => pick(NAMES, index) ?? "";

/** Any names, but no two ships share a letter. */
export const apart: Namer = ({ ships }, index) => {
  const variant = ships[0]?.variant ?? 0;
  return (variant < 4 ? pick(NAMES, index) : pick(AWKWARD_NAMES, index + Math.max(variant - 5, 0))) ?? "";
};

/** Ships may share a first letter or a whole name, but shrink towards not doing so. */
export const alike: Namer = ({ ships }, index) => {
  const variant = ships[index]?.variant ?? 0;
  return variant < 2 ? (pick(NAMES, index) ?? "") : variant < 5 ? "Dinghy" : "Destroyer";
};

/** A call of the constructor. */
export const newShip = (name: string, shape: Shape): string => `Ship("${name}", ${showSquares(shape)})`;

/** A call of `attempt_move`. */
export const shoot = (square: Square): string => `board.attempt_move(${showSquare(square)})`;

/** Some students fill their grid only when it is printed. Only `attempt-move` should charge for that. */
export const PRINT_FIRST: Line = { try: "board.print()" };

/** That print, if a shot follows. */
export const printBefore = (shots: readonly Square[]): Line[] => (shots.length > 0 ? [PRINT_FIRST] : []);

/** The lines that make the board and place its ships. With `keepsFirst`, the first one is called `ship`. */
export function setUp(game: Game, name: Namer, keepsFirst = false): string[] {
  const placing = game.ships.flatMap(({ shape, anchor }, index) => {
    const ship = newShip(name(game, index), shape);
    const add = (what: string): string => `board.add_ship(${what}, ${showSquare(anchor)})`;
    return keepsFirst && index === 0 ? [`ship = ${ship}`, add("ship")] : [add(ship)];
  });
  return [`board = Board(${game.size})`, ...placing];
}

/** The lines that set a game up and fire its shots. */
export function played(game: Game, name: Namer, keepsFirst = false): Line[] {
  const isPrintNeeded = game.ships.length > 0 || game.shots.length > 0;
  return [
    ...setUp(game, name, keepsFirst),
    ...(isPrintNeeded ? [PRINT_FIRST] : []),
    ...game.shots.map(shoot),
  ];
}
