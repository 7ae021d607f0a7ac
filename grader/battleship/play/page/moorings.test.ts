import { expect, test } from "vitest";
import { seededRandom } from "../../../../reference/src/index.ts";
import { checkFleet } from "../../judges/placement/check-fleet.ts";
import { mooringOf, squaresAt } from "../../rules/board.ts";
import { fits, nearestFree, nextFree, scattered } from "./moorings.ts";

const across = (x, y, size) => ({ x, y, size, isVertical: false });
const down = (x, y, size) => ({ x, y, size, isVertical: true });

test("random fleets are legal, and between them reach every square", () => {
  const random = seededRandom(1);
  const fleets = Array.from({ length: 100 }, () => scattered(random).map(squaresAt));
  expect(fleets.flatMap((fleet) => checkFleet(fleet, "javascript").failure ?? [])).toEqual([]);
  expect(new Set(fleets.flat(2).map(String)).size).toBe(64);
});

test("a ship may touch another or its own old place, but not cross one or an edge", () => {
  const moorings = [across(0, 0, 5), across(0, 1, 4)];
  expect(fits(moorings, 1, across(1, 1, 4))).toBe(true);
  expect(fits(moorings, 1, down(4, 0, 4))).toBe(false);
  expect(fits(moorings, 1, across(5, 1, 4))).toBe(false);
  expect(fits(moorings, 1, down(0, 5, 4))).toBe(false);
});

test("a step passes over a ship in the way, and stops at the edge", () => {
  const moorings = [across(0, 0, 5), across(0, 1, 4)];
  expect(nextFree(moorings, 0, 0, 1)).toEqual(across(0, 2, 5));
  expect(nextFree(moorings, 1, 0, -1)).toBeUndefined();
});

test("a ship that is turned at the edge moves just far enough to fit", () => {
  expect(nearestFree([across(2, 7, 5)], 0, down(2, 7, 5))).toEqual(down(2, 3, 5));
});

test("a ship's squares may come in any order", () => {
  expect(mooringOf(squaresAt(down(3, 2, 3)).toReversed())).toEqual(down(3, 2, 3));
});
