import { expect, test } from "vitest";
import { loadAssignment } from "../../library/assignments.ts";
import { SHIP_SIZES } from "../rules/board.ts";
import { legalTopLefts } from "./placement/check-location.ts";
import { LEAST_CHANCE_OF_SQUARE } from "./placement/fleet.ts";
import { LEAST_SHARE_IN_FLEET, placesFor } from "./placement/fleet-variety.ts";
import { drawsToCover, drawsToSee, RISK_PER_CHECK, rounds, searched } from "./sampling.ts";

test.each([1, 2, 16, 64, 112])("the draws for %i choices are the fewest that keep the risk", (choices) => {
  const risk = (draws) => choices * (1 - 1 / (2 * choices)) ** draws;
  expect(risk(drawsToCover(choices))).toBeLessThanOrEqual(RISK_PER_CHECK);
  expect(risk(drawsToCover(choices) - 1)).toBeGreaterThan(RISK_PER_CHECK);
});

test("the bundled suite's random checks stay within 1 in 10^9 together", async () => {
  const { sections } = await loadAssignment("computer-opponent");
  const checks = sections
    .flatMap(({ cases }) => cases.map(({ options }) => options ?? {}))
    .filter(({ check }) => check === "coverage" || check === "variety")
    // Variety can fail in two ways: on its first round, and later.
    .reduce((sum, { check, sizes }) => sum + (check === "variety" ? 2 : (sizes?.length ?? 1)), 0);
  expect(checks).toBe(15);
  expect(checks * RISK_PER_CHECK).toBeLessThan(1e-9);
});

test("the figures in docs/methods.md are those of the code", () => {
  expect([112, 64].map(drawsToCover)).toEqual([6716, 3760]);
  expect(drawsToSee(64, LEAST_CHANCE_OF_SQUARE)).toBe(3288);
  expect(Math.ceil(1 / LEAST_SHARE_IN_FLEET)).toBe(446);
});

test("the count of a ship's places agrees with listing them", () => {
  const listed = (size) => legalTopLefts(size, true).length + legalTopLefts(size, false).length;
  expect(SHIP_SIZES.map(placesFor)).toEqual(SHIP_SIZES.map(listed));
});

test("rounds add up to the draws", () => {
  expect([...rounds(250)]).toEqual([100, 100, 50]);
});

/** The rounds of each trip, if the last result comes up in this round. */
async function tripsOf(choices, lastRound) {
  const trips = [];
  let [seen, promised] = [0, 0];
  const subject = {
    async call(_name, _args, _times, next) {
      if (promised-- > 0) return [];
      promised = next.length;
      trips.push(1 + next.length);
      return [];
    },
  };
  const search = {
    args: [[]],
    draws: drawsToCover(choices),
    missing: () => (seen < lastRound ? choices : 0),
  };
  for await (const _ of searched(subject, "f", search)) seen += 1;
  expect(promised).toBe(0);
  return trips;
}

test("a search keeps its promises, stops once all has come up, and otherwise makes every draw", async () => {
  expect(await tripsOf(112, 1)).toEqual([5]);
  expect(await tripsOf(112, 7)).toEqual([5, 1, 2]);
  expect(await tripsOf(1, 1)).toEqual([1]);
  expect(await tripsOf(112, Infinity)).toEqual([5, 1, 2, 2, 3, 4, 5, 7, 9, 12, 16, 2]);
});
