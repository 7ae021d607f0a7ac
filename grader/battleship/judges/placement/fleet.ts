import type { Judge, JudgeFailure, Subject } from "../../../model/judge.ts";
import { answered, DEFAULT_DRAWS, rounds } from "../sampling.ts";
import { checkFleet, type FleetRule, NO_ARGUMENTS } from "./check-fleet.ts";
import { findUnusedSquares } from "./fleet-coverage.ts";
import { findLackOfVariety } from "./fleet-variety.ts";

/** Each check looks for one kind of fault, and overlooks the others. */
export interface FleetOptions {
  check: FleetRule | "variety" | "coverage";
  draws?: number;
}

const REPEATED_CALLS =
  "place_ships is called many times, so each call must start from its own empty list and leave SHIP_SIZES whole.";

/** Checks the fleets that `place_ships` returns. */
export const fleet: Judge<FleetOptions> = {
  run(subject, { check, draws = DEFAULT_DRAWS }) {
    subject.illustrate(() => ({ advice: REPEATED_CALLS }));
    if (check === "variety") return findLackOfVariety(subject);
    if (check === "coverage") return findUnusedSquares(subject);
    return findIllegalFleet(subject, check, draws);
  },
};

async function findIllegalFleet(
  subject: Subject,
  rule: FleetRule,
  draws: number,
): Promise<JudgeFailure | undefined> {
  let loneShips: JudgeFailure | undefined;
  let hadSeveral = false;
  const all = [...rounds(draws)].map((times) => ({ args: NO_ARGUMENTS, times }));
  for await (const [, answers] of answered(subject, "place_ships", all)) {
    for (const answer of answers) {
      const checked = checkFleet(answer, subject.language, [rule]);
      if (checked.failure) return checked.failure;
      if (checked.fleet.length > 1) hadSeveral = true;
      else loneShips ??= checkFleet(answer, subject.language, ["sizes"]).failure;
    }
  }
  // One ship can overlap nothing, so a function that never places a second has shown nothing.
  return hadSeveral ? undefined : loneShips;
}
