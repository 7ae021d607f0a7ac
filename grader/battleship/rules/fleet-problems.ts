import type { OptionProblem } from "../../model/judge.ts";
import {
  BOARD_SIZE,
  type Fleet,
  includesSquare,
  isOnBoard,
  isStraight,
  type Square,
  showSquare,
} from "./board.ts";

type Path = OptionProblem["path"];

/** What is wrong with a fleet that a case gives at `path`. */
export function fleetProblems(fleet: Fleet, path: Path): OptionProblem[] {
  return fleet.flatMap((ship, index) => {
    const at = [...path, index];
    const problems = squareProblems(ship, at);
    if (problems.length > 0) return problems;
    if (!isStraight(ship)) {
      const fix = "List every square of the ship, along one row or one column.";
      return { path: at, message: "This ship is not one unbroken line.", fix };
    }
    const shared = ship.find((square) => includesSquare(fleet.slice(0, index).flat(), square));
    if (!shared) return [];
    const fix = "Move one of them. Ships may touch, but not overlap.";
    return { path: at, message: `Two ships lie on ${showSquare(shared)}.`, fix };
  });
}

/** The squares in a list that are off the board or repeated. */
export const squareProblems = (squares: readonly Square[], path: Path): OptionProblem[] =>
  squares.flatMap((square, index) => squareProblem(square, squares.slice(0, index), [...path, index]) ?? []);

/** The same for one square, after some earlier ones. */
export function squareProblem(square: Square, earlier: Square[], path: Path): OptionProblem | undefined {
  const problem = (what: string, fix: string) => ({ path, message: `${showSquare(square)} ${what}.`, fix });
  if (!isOnBoard(square)) return problem("is off the board", `Both x and y run from 0 to ${BOARD_SIZE - 1}.`);
  return includesSquare(earlier, square) ? problem("is listed twice", "Remove one.") : undefined;
}
