import type { JudgeFailure, Subject } from "../../../model/judge.ts";
import { ALL_SQUARES, indexOf, isOnBoard, showSomeSquares } from "../../rules/board.ts";
import { drawBoard } from "../../rules/draw-board.ts";
import { drawsToSee, rounds, showCount } from "../sampling.ts";
import { checkFleet, NO_ARGUMENTS } from "./check-fleet.ts";
import { LEAST_CHANCE_OF_SQUARE } from "./fleet-odds.ts";

/** The squares on which `place_ships` never puts a ship. */
export async function findUnusedSquares(subject: Subject): Promise<JudgeFailure | undefined> {
  const unused = new Map(ALL_SQUARES.entries());
  const draws = drawsToSee(ALL_SQUARES.length, LEAST_CHANCE_OF_SQUARE);
  for (const times of rounds(draws)) {
    for (const answer of await subject.call("place_ships", NO_ARGUMENTS, times)) {
      const { fleet, failure } = checkFleet(answer, subject.language, []);
      if (failure) return failure;
      for (const ship of fleet)
        for (const square of ship) if (isOnBoard(square)) unused.delete(indexOf(square));
    }
    if (unused.size === 0) return undefined;
  }

  const never = [...unused.values()];
  return {
    reason: `In ${showCount(draws)} calls, place_ships never put a ship on ${showSomeSquares(never)}.`,
    advice:
      "A ship may lie anywhere that it fits. If choose_orientation_and_location fails too, mend that first.",
    code: ["place_ships()"],
    expected: `each of the ${ALL_SQUARES.length} squares under a ship, sooner or later`,
    actual: `only ${ALL_SQUARES.length - never.length} of them`,
    figure: drawBoard([
      { symbol: "+", meaning: "held a ship", tone: "good", squares: ALL_SQUARES },
      { symbol: "?", meaning: "never held a ship", tone: "bad", squares: never },
    ]),
  };
}
