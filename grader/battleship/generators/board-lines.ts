// A game of board-ship as lines of Python.
import type { Line } from "../../authoring/generate/sketch.ts";
import { counted } from "../../support/wording.ts";
import { type Square, showSquare, showSquares } from "../rules/board.ts";
import { type Game, pick, type Shape } from "./games.ts";

/** Names with a first letter each. The handout leaves lower-case names open. */
const NAMES = ["Destroyer", "Submarine", "Aircraft Carrier", "Cruiser", "Battleship"];

/** Their first letters look like the marks for a sunk ship and a miss, or are a whole word. */
const AWKWARD_NAMES = ["Xebec", "Oiler", "L Boot"];

/** Names a ship of a game, given each ship's spare number. */
export type Namer = (variants: number[], index: number) => string | undefined;

/** The everyday names, in order. */
export const plain: Namer = (_, index) => pick(NAMES, index);

/** Any names, but no two ships share a letter. */
export const apart: Namer = ([variant = 0], index) =>
  variant < 4 ? pick(NAMES, index) : pick(AWKWARD_NAMES, index + Math.max(variant - 5, 0));

/** Ships may share a first letter or a whole name, but shrink towards not doing so. */
export const alike: Namer = (variants, index) => {
  const variant = variants[index] ?? 0;
  return variant < 2 ? pick(NAMES, index) : variant < 5 ? "Dinghy" : "Destroyer";
};

/** A call of the constructor. */
export const newShip = (name: string | undefined, shape: Shape): string =>
  `Ship("${name}", ${showSquares(shape)})`;

/** A call of `attempt_move`. */
export const shoot = (square: Square): string => `board.attempt_move(${showSquare(square)})`;

/** A line that is checked only for not raising. */
export const succeeding = (run: string): Line => ({ run, watch: "success" });

/** Some students fill their grid only when it is printed. Only `attempt-move` should charge for that. */
export const PRINT_FIRST: Line = { try: "board.print()" };

/** The lines that make the board and place its ships. With `keepsFirst`, the first one is called `ship`. */
export function setUp({ size, ships }: Game, name: Namer, keepsFirst = false): string[] {
  const variants = ships.map(({ variant }) => variant);
  const placing = ships.flatMap(({ shape, anchor }, index) => {
    const ship = newShip(name(variants, index), shape);
    const add = (what: string): string => `board.add_ship(${what}, ${showSquare(anchor)})`;
    return keepsFirst && index === 0 ? [`ship = ${ship}`, add("ship")] : [add(ship)];
  });
  return [`board = Board(${size})`, ...placing];
}

/** The lines that set a game up and fire its shots. */
export function played(game: Game, name: Namer, keepsFirst = false): Line[] {
  const print = game.ships.length > 0 || game.shots.length > 0 ? [PRINT_FIRST] : [];
  return [...setUp(game, name, keepsFirst), ...print, ...game.shots.map(shoot)];
}

/** A game in a few words, to end a case's name. */
export function situation({ size, ships, shots }: Game): string {
  const parts = [
    ships.length > 0 && counted(ships.length, "ship"),
    shots.length > 0 && counted(shots.length, "shot"),
  ];
  const contents = parts.filter(Boolean).join(" and ");
  return `a board of size ${size}${contents && ` with ${contents}`}`;
}
