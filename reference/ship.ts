import { assert } from "./assert.ts";

/** A square, or an offset from one. x grows to the right and y grows upward. */
export type Position = readonly [x: number, y: number];

const STATUS_WIDTH = 10;

/** One ship: its name, its shape, and which of its parts have been hit. */
export class Ship {
  readonly name: string;
  #shape: readonly Position[];
  readonly #hitParts = new Set<number>();

  constructor(name: string, shape: readonly Position[]) {
    this.name = name;
    this.#shape = shape;
  }

  /** Where each part lies, as an offset from the position at which the ship is added. */
  get shape(): readonly Position[] {
    return this.#shape;
  }

  /** Turns the ship about (0, 0) by 0 to 3 quarter turns, clockwise. Call it before adding the ship. */
  rotate(amount: number): void {
    assert([0, 1, 2, 3].includes(amount), `Expected 0 to 3 quarter turns, but got ${amount}.`);
    for (let turn = 0; turn < amount; turn++) {
      // `0 - x`, because `-x` would turn 0 into -0.
      this.#shape = this.#shape.map(([x, y]) => [y, 0 - x]);
    }
  }

  /** Records a hit on the part with this index in the shape. The board calls it. */
  hit(part: number): void {
    this.#hitParts.add(part);
  }

  /** Whether every part has been hit. */
  isSunk(): boolean {
    return this.#hitParts.size === this.#shape.length;
  }

  /** `*` for a part that has been hit, and otherwise the first letter of the name. */
  symbol(part: number): string {
    return this.#hitParts.has(part) ? "*" : this.name.charAt(0);
  }

  /** The ship's status line: `A*AAA     Aircraft Carrier`. */
  toString(): string {
    const status = this.#shape.map((_, part) => this.symbol(part)).join("");
    return status.padEnd(STATUS_WIDTH) + this.name;
  }

  /** Prints the status line. */
  print(): void {
    console.log(this.toString());
  }
}
