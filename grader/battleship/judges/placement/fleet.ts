import type { Subject } from "../../../model/judge.ts";
import type { Value } from "../../../model/value.ts";
import { ALL_SQUARES, SHIP_SIZES, showSomeSquares } from "../../rules/board.ts";
import { drawBoard } from "../../rules/draw-board.ts";
import { Foul, type GameJudge } from "../foul.ts";
import { answered, drawsToSee, FAIR_SHARE, rounds, showCount, Unseen } from "../sampling.ts";
import { checkFleet, type FleetRule } from "./check-fleet.ts";
import { checkVariety, drawFleets, NO_ARGUMENTS, placesFor } from "./fleet-variety.ts";

/** The least chance that a fleet covers a given square: the first ship placed has two ways onto even a corner. */
export const LEAST_CHANCE_OF_SQUARE: number = (2 * FAIR_SHARE) / placesFor(Math.min(...SHIP_SIZES));

/** For a call that raises or is stopped. */
export const REPEATED_CALLS = {
  advice:
    "place_ships is called many times, so each call must start from its own empty list and leave SHIP_SIZES whole.",
};

/** Checks the fleets that `place_ships` returns. Each check looks for one kind of fault, and overlooks the others. */
export const fleet: GameJudge<{ check: FleetRule | "variety" | "coverage"; draws?: number }> = {
  question(subject, { check, draws }) {
    subject.illustrate(() => REPEATED_CALLS);
    if (check === "variety") return checkVariety(subject);
    return check === "coverage" ? checkCoverage(subject) : checkEach(subject, check, draws);
  },
};

async function checkEach(subject: Subject, rule: FleetRule, draws?: number): Promise<void> {
  const all = rounds(draws).map((times) => ({ args: NO_ARGUMENTS, times }));
  let [first, hadSeveral]: [Value, boolean] = [null, false];
  for await (const [, answers] of answered(subject, "place_ships", all)) {
    for (const answer of answers) {
      if (checkFleet(answer, subject.language, rule).length > 1) hadSeveral = true;
      first ??= answer;
    }
  }
  // One ship can overlap nothing, so a function that never places a second has shown nothing.
  if (!hadSeveral) checkFleet(first, subject.language, "sizes");
}

/** Every square must hold a ship at some time. */
async function checkCoverage(subject: Subject): Promise<void> {
  const unseen = new Unseen(ALL_SQUARES);
  const draws = drawsToSee(ALL_SQUARES.length, LEAST_CHANCE_OF_SQUARE);
  for (const times of rounds(draws)) {
    for (const square of (await drawFleets(subject, times)).flat().flat()) unseen.see(square);
    if (unseen.size === 0) return;
  }
  const never = [...unseen.values()];
  throw new Foul({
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
  });
}
