import { assert } from "./assert.ts";
import { drawGrid } from "./board-drawing.ts";
import type { Position, Ship } from "./ship.ts";

/** What a shot did. Only the shot that sinks a ship gives its name. */
export type MoveResult = "Miss" | "Hit" | `Sunk (${string})`;

// Arrays are compared by identity, so squares are looked up by their text.
const keyOf = ([x, y]: Position): string => `(${x}, ${y})`;

/** One player's square grid, with its ships and the shots fired at it. (0, 0) is at the bottom left. */
export class Board {
  readonly size: number;
  readonly #parts = new Map<string, { ship: Ship; part: number }>();
  readonly #shots = new Set<string>();

  constructor(size: number) {
    assert(Number.isInteger(size) && size > 0, `Expected a positive whole size, but got ${size}.`);
    this.size = size;
  }

  /** Puts the ship's (0, 0) at this position. Every part must land on a free square of the board. */
  addShip(ship: Ship, [x, y]: Position): void {
    const squares = ship.shape.map(([dx, dy]): Position => [x + dx, y + dy]);
    for (const square of squares) {
      this.#assertOnBoard(square);
      assert(!this.#parts.has(keyOf(square)), `There is already a ship at ${keyOf(square)}.`);
    }
    for (const [part, square] of squares.entries()) this.#parts.set(keyOf(square), { ship, part });
  }

  /** Whether this square has been shot at. It must be on the board. */
  hasBeenUsed(position: Position): boolean {
    this.#assertOnBoard(position);
    return this.#shots.has(keyOf(position));
  }

  /** Fires at a square of the board that has not been shot at. */
  attemptMove(position: Position): MoveResult {
    assert(!this.hasBeenUsed(position), `${keyOf(position)} has already been shot at.`);
    this.#shots.add(keyOf(position));

    const target = this.#parts.get(keyOf(position));
    if (!target) return "Miss";
    target.ship.hit(target.part);
    return target.ship.isSunk() ? `Sunk (${target.ship.name})` : "Hit";
  }

  /** The grid, with its border and axes. */
  toString(): string {
    return drawGrid(this.size, (position) => this.#symbolAt(position));
  }

  /** Prints the grid. */
  print(): void {
    console.log(this.toString());
  }

  #symbolAt(position: Position): string {
    const target = this.#parts.get(keyOf(position));
    if (!target) return this.#shots.has(keyOf(position)) ? "o" : ".";
    return target.ship.isSunk() ? "X" : target.ship.symbol(target.part);
  }

  #assertOnBoard(position: Position): void {
    const fits = (index: number) => Number.isInteger(index) && index >= 0 && index < this.size;
    assert(position.every(fits), `${keyOf(position)} is not on a board of size ${this.size}.`);
  }
}
