/** A square, as zero-indexed x and y. The origin is at the top left. */
export type Square = readonly [x: number, y: number];

/** The squares of one ship. */
export type Ship = readonly Square[];

/** The ships on one board. */
export type Fleet = readonly Ship[];

/** The handout's board has this many rows and columns. */
export const BOARD_SIZE = 8;

/** The lengths of the handout's ships. */
export const SHIP_SIZES: readonly number[] = [5, 4, 3, 3, 2];

/** Every square, row by row. */
export const ALL_SQUARES: readonly Square[] = Array.from({ length: BOARD_SIZE ** 2 }, (_, index) => [
  index % BOARD_SIZE,
  Math.floor(index / BOARD_SIZE),
]);

/** Where a square that is on the board stands in `ALL_SQUARES`. */
export const indexOf = (square: Square): number => square[1] * BOARD_SIZE + square[0];

/** Whether a square lies on the board. */
export function isOnBoard(square: Square): boolean {
  return square[0] >= 0 && square[0] < BOARD_SIZE && square[1] >= 0 && square[1] < BOARD_SIZE;
}

/** Whether a square is one of a list. */
export function includesSquare(squares: readonly Square[], square: Square): boolean {
  return squares.some((other) => other[0] === square[0] && other[1] === square[1]);
}

/** Where a ship lies: its top left square, its length and its direction. */
export interface Mooring {
  x: number;
  y: number;
  size: number;
  isVertical: boolean;
}

/** The squares of a ship that lies at a mooring. */
export function squaresAt({ x, y, size, isVertical }: Mooring): Ship {
  return Array.from({ length: size }, (_, step) => (isVertical ? [x, y + step] : [x + step, y]));
}

/** The mooring of a straight ship, whatever the order of its squares. */
export function mooringOf(ship: Ship): Mooring {
  const x = Math.min(...ship.map((square) => square[0]));
  const y = Math.min(...ship.map((square) => square[1]));
  return { x, y, size: ship.length, isVertical: ship.every((square) => square[0] === x) };
}

/** Whether squares, in any order, form one unbroken row or column. */
export const isStraight = (ship: Ship): boolean =>
  squaresAt(mooringOf(ship)).every((square) => includesSquare(ship, square));

/** A square as Python writes it: `(3, 4)`. */
export const showSquare = (square: Square): string => `(${square[0]}, ${square[1]})`;

/** Squares as a Python list. */
export const showSquares = (squares: readonly Square[]): string => `[${squares.map(showSquare).join(", ")}]`;

/** The first few of some squares, in a sentence: `(7, 0), (7, 1), (7, 2) or 5 others`. */
export function showSomeSquares(squares: readonly Square[]): string {
  const shown = squares.map(showSquare);
  const items = shown.length > 4 ? [...shown.slice(0, 3), `${shown.length - 3} others`] : shown;
  return items.length === 1 ? `${items[0]}` : `${items.slice(0, -1).join(", ")} or ${items.at(-1)}`;
}
