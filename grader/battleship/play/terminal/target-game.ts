// The game of main.py as the steps of a case. The reference plays along, and says what each step must give.
import { GAME_SIZE, LAYOUTS, standardGame, tetrisGame } from "../../../../reference/layouts.ts";
import type { Position } from "../../../../reference/ship.ts";
import { showValue } from "../../../model/show-value.ts";
import { showSquare, showSquares } from "../../rules/board.ts";

/** One call to the student's code. */
export interface Call {
  source: string;
  /** What it calls, as a section's `covers` would name it. */
  calls: string;
  returns?: string | boolean;
  prints?: string;
}

/** Whether a call leaves the game as it was, so that a short case can do without it. */
export const onlyLooks = ({ calls }: Call): boolean => /\.(print|is_sunk|has_been_used)$/.test(calls);

const onBoard = (method: string, args = ""): Call => ({
  source: `board.${method}(${args})`,
  calls: `Board.${method}`,
});

const onShip = (index: number, method: string, args = ""): Call => ({
  source: `ship${index + 1}.${method}(${args})`,
  calls: `Ship.${method}`,
});

/** The calls that make up one game on one board. */
export function targetGame(layout: keyof typeof LAYOUTS) {
  const { board, ships } = layout === "standard" ? standardGame() : tetrisGame();
  const placings = LAYOUTS[layout].flatMap(([build, turns, position], index): Call[] => {
    const [{ name, shape }, ship] = [build(0), `ship${index + 1}`];
    return [
      { source: `${ship} = Ship(${showValue(name)}, ${showSquares(shape)})`, calls: "Ship" },
      onShip(index, "rotate", `${turns}`),
      onBoard("add_ship", `${ship}, ${showSquare(position)}`),
    ];
  });
  return {
    layOut: [{ source: `board = Board(${GAME_SIZE})`, calls: "Board" }, ...placings],
    isOver: () => ships.every((ship) => ship.isSunk()),
    printBoard: (): Call[] => [{ ...onBoard("print"), prints: `${board}\n` }],
    printShips: (): Call[] =>
      ships.map((ship, index) => ({ ...onShip(index, "print"), prints: `${ship}\n` })),
    askSunk: (): Call[] =>
      ships.map((ship, index) => ({ ...onShip(index, "is_sunk"), returns: ship.isSunk() })),
    askUsed: (at: Position): Call => ({
      ...onBoard("has_been_used", showSquare(at)),
      returns: board.hasBeenUsed(at),
    }),
    fire: (at: Position): Call => ({
      ...onBoard("attempt_move", showSquare(at)),
      returns: board.attemptMove(at),
    }),
  };
}
