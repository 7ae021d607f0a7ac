import { expect, test } from "vitest";
import { loadAssignment } from "../../library/assignments.ts";
import { SHIP_SIZES } from "../rules/board.ts";
import { LEAST_CHANCE_OF_SQUARE, LEAST_SHARE_IN_FLEET, placesFor } from "./placement/fleet-odds.ts";
import { legalTopLefts } from "./placement/read-location.ts";
import { drawsToCover, drawsToSee, RISK_PER_CHECK, rounds } from "./sampling.ts";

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
