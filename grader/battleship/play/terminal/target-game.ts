// The game of main.py as the steps of a case. The reference plays along, and says what each step must give.
import type { Board } from "../../../../reference/board.ts";
import { GAME_SIZE, LAYOUTS, standardGame, tetrisGame } from "../../../../reference/layouts.ts";
import type { Position, Ship } from "../../../../reference/ship.ts";
import { showValue } from "../../../model/show-value.ts";
import { showSquare, showSquares } from "../../rules/board.ts";

/** One call to the student's code. */
export interface Call {
  source: string;
  /** What it calls, as a section's `covers` would name it. */
  calls: string;
  /** It leaves the game as it was, so a short case can do without it. */
  onlyLooks?: true;
  returns?: string | boolean;
  prints?: string;
}

/** The name of a layout. */
export type LayoutName = keyof typeof LAYOUTS;

/** One game on one board. */
export class TargetGame {
  readonly #layout: LayoutName;
  readonly #board: Board;
  readonly #ships: Ship[];

  constructor(layout: LayoutName) {
    this.#layout = layout;
    ({ board: this.#board, ships: this.#ships } = layout === "standard" ? standardGame() : tetrisGame());
  }

  /** Whether every ship has sunk. */
  get isOver(): boolean {
    return this.#ships.every((ship) => ship.isSunk());
  }

  /** The calls that build the board and its ships. */
  layOut(): Call[] {
    const ships = LAYOUTS[this.#layout].flatMap(([build, turns, position], index): Call[] => {
      const { name, shape } = build(0);
      return [
        { source: `${nameOf(index)} = Ship(${showValue(name)}, ${showSquares(shape)})`, calls: "Ship" },
        { source: `${nameOf(index)}.rotate(${turns})`, calls: "Ship.rotate" },
        { source: `board.add_ship(${nameOf(index)}, ${showSquare(position)})`, calls: "Board.add_ship" },
      ];
    });
    return [{ source: `board = Board(${GAME_SIZE})`, calls: "Board" }, ...ships];
  }

  /** The call that draws the board. */
  printBoard(): Call {
    return { source: "board.print()", calls: "Board.print", onlyLooks: true, prints: `${this.#board}\n` };
  }

  /** The calls that print the ships' lines. */
  printShips(): Call[] {
    return this.#ships.map((ship, index) => ({
      source: `${nameOf(index)}.print()`,
      calls: "Ship.print",
      onlyLooks: true,
      prints: `${ship}\n`,
    }));
  }

  /** The calls that ask which ships have sunk. */
  askSunk(): Call[] {
    return this.#ships.map((ship, index) => ({
      source: `${nameOf(index)}.is_sunk()`,
      calls: "Ship.is_sunk",
      onlyLooks: true,
      returns: ship.isSunk(),
    }));
  }

  /** The call that asks whether a square has been shot at. */
  askUsed(move: Position): Call {
    const source = `board.has_been_used(${showSquare(move)})`;
    return { source, calls: "Board.has_been_used", onlyLooks: true, returns: this.#board.hasBeenUsed(move) };
  }

  /** Fires, and gives the call that does so on the student's board. */
  fire(move: Position): Call {
    const source = `board.attempt_move(${showSquare(move)})`;
    return { source, calls: "Board.attempt_move", returns: this.#board.attemptMove(move) };
  }
}

const nameOf = (index: number): string => `ship${index + 1}`;
