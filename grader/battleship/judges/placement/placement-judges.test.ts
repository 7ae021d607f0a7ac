import { describe, expect, test } from "vitest";
import {
  chooseOrientationAndLocation,
  generateShipCoordinates,
  isConflict,
  placeShips,
  SHIP_SIZES,
  seededRandom,
} from "../../../../reference/src/index.ts";
import { tuple } from "../../../model/value.ts";
import { fleetValue, judge, lopsided, squares } from "../fixtures/subject.ts";
import { legalTopLefts } from "./check-location.ts";

const placesOf = (size) =>
  [false, true].flatMap((vertical) => legalTopLefts(size, vertical).map((topLeft) => [vertical, topLeft]));
const PLACES = Array.from({ length: 9 }, (_, size) => placesOf(size));

async function failedChecks(name, checks, options, answer) {
  const failed = [];
  for (const check of checks)
    if ((await judge(name, { ...options, check }, answer)).failure) failed.push(check);
  return failed;
}

describe("ship-location", () => {
  const asTuple = (vertical, topLeft) => tuple(vertical, topLeft && tuple(...topLeft));
  const changed = (change) => (size, random) => change(...chooseOrientationAndLocation(size, random), size);

  test.each([
    ["the reference", changed(asTuple), []],
    ["a half-uniform choice", (size, random) => asTuple(...lopsided(PLACES[size], random)), []],
    ["never turning a one-square ship", changed((way, at, size) => asTuple(way && size > 1, at)), []],
    ["1 for True", changed((way, at) => asTuple(Number(way), at)), ["types"]],
    ["a list for a tuple", changed((way, at) => tuple(way, at)), ["types"]],
    ["a swapped axis", changed((way, [x, y]) => asTuple(way, [y, x])), ["fits", "coverage"]],
    ["never the last column", changed((way, [x, y]) => asTuple(way, [Math.min(x, 6), y])), ["coverage"]],
    ["None for size 8", changed((way, at, size) => asTuple(way, size < 8 ? at : null)), ["fits", "coverage"]],
    ["always None", () => asTuple(true, null), ["types", "fits", "coverage"]],
    ["a stub", () => ({ object: "ellipsis" }), ["types", "fits", "coverage"]],
  ])("%s fails its own checks", async (_, answer, expected) => {
    const checks = ["types", "fits", "coverage"];
    expect(await failedChecks("ship-location", checks, { sizes: [1, 2, 8] }, answer)).toEqual(expected);
  });

  test.each([
    [9, tuple(true, tuple(0, 0)), /gave a location for a ship of size 9/],
    [0, tuple(true, tuple(0, 0)), /gave a location for a ship of size 0/],
    [8, tuple(true, null), /gave no location for a ship of size 8/],
    [3, tuple(false, tuple(6, 7)), /horizontal \(False\) ship of size 3 at \(6, 7\) does not fit/],
    [3, tuple(true, tuple(-1, 0)), /at \(-1, 0\) does not fit/],
    [9, null, /did not return a pair/],
  ])("size %i may not give %j", async (size, answer, reason) => {
    const { failure } = await judge("ship-location", { check: "fits", sizes: [size] }, () => answer);
    expect(failure.reason).toMatch(reason);
  });
});

describe("fleet", () => {
  const CHECKS = ["types", "sizes", "straight", "on-board", "no-overlap", "variety", "coverage"];
  const changed = (change) => (_, random) => fleetValue(change(placeShips(random), random));
  const placedBy = (pick) => (_, random) => {
    const ships = [];
    for (const size of SHIP_SIZES) {
      let ship = null;
      while (isConflict(ship, ships)) {
        const [vertical, topLeft] = pick(PLACES[size], random, size);
        ship = generateShipCoordinates(topLeft, size, vertical);
      }
      ships.push(ship);
    }
    return fleetValue(ships);
  };
  const anyOf = (choices, random) => choices[Math.floor(random() * choices.length)];
  const layouts = Array.from({ length: 20 }, (_, seed) => placeShips(seededRandom(seed)));

  test.each([
    ["the reference", changed((ships) => ships), []],
    ["any order of ships and squares", changed((ships) => ships.map((ship) => ship.reverse()).reverse()), []],
    ["half-uniform choices", placedBy(lopsided), []],
    ["lists for tuples", (_, random) => placeShips(random), ["types"]],
    ["a missing ship", changed((ships) => ships.slice(1)), ["sizes"]],
    ["a gap", changed(([a, b, c, d, e]) => [[...a.slice(1), e[0]], b, c, d, [a[0], e[1]]]), ["straight"]],
    [
      "a rare overlap",
      changed(([a, b, c, d, e], random) => [a, b, c, random() < 0.05 ? c : d, e]),
      ["no-overlap"],
    ],
    [
      "a rare ship off the board",
      changed((ships, random) => (random() < 0.05 ? ships.with(4, squares("(8, 0) (8, 1)")) : ships)),
      ["on-board"],
    ],
    [
      "a carrier that never turns",
      placedBy((places, random, size) => anyOf(size === 5 ? places.slice(0, 32) : places, random)),
      ["variety"],
    ],
    [
      "a single ship",
      changed((ships) => ships.slice(0, 1)),
      ["types", "sizes", "straight", "on-board", "no-overlap"],
    ],
    ["an empty list", () => [], CHECKS],
    ["a stub", () => ({ object: "ellipsis" }), CHECKS],
  ])("%s fails its own checks", async (_, answer, expected) => {
    expect(await failedChecks("fleet", CHECKS, {}, answer)).toEqual(expected);
  });

  test("a fixed layout is named after one round", async () => {
    const { failure, calls } = await judge("fleet", { check: "variety" }, () => fleetValue(layouts[0]));
    expect([failure.reason, calls]).toEqual([
      "place_ships returned the same layout 100 times in a row.",
      100,
    ]);
  });

  test("a choice among twenty fixed layouts is not enough", async () => {
    const answer = (_, random) => fleetValue(anyOf(layouts, random));
    expect((await judge("fleet", { check: "variety" }, answer)).failure.reason).toMatch(
      /size 5 lay in only \d\d places/,
    );
  });
});
