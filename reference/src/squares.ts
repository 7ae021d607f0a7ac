import type { Coords } from "./shot.ts";

/** Whether a square is in a list. Arrays compare by identity, so `includes` cannot tell. */
export function containsSquare(squares: readonly Coords[], [x, y]: Coords): boolean {
  return squares.some((square) => square[0] === x && square[1] === y);
}
