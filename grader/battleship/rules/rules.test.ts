import { expect, test } from "vitest";
import { squares } from "../judges/fixtures/subject.ts";
import { allowedShots } from "./allowed-shots.ts";
import { isStraight } from "./board.ts";
import { historyAfter, historyOfValue, historyValue, isWon } from "./history.ts";

const fleet = ["(2, 2) (3, 2) (4, 2)", "(2, 3) (3, 3)", "(0, 0) (0, 1) (0, 2)"].map(squares);
const after = (shots) => historyAfter(fleet, squares(shots));

test("a sinking shot rewrites that ship's entries, and no others", () => {
  const outcomes = (shots) => after(shots).map(([, outcome]) => outcome);
  expect(outcomes("(2, 3) (2, 2) (2, 4)")).toEqual(["HIT", "HIT", "MISS"]);
  expect(outcomes("(2, 3) (2, 2) (2, 4) (3, 3)")).toEqual(["SUNK", "HIT", "MISS", "SUNK"]);
});

test("the game is won on the last ship's last square", () => {
  expect(isWon(fleet, historyAfter(fleet, fleet.flat().slice(1)))).toBe(false);
  expect(isWon(fleet, historyAfter(fleet, fleet.flat()))).toBe(true);
});

test("a history survives the trip to a Python value", () => {
  const history = after("(2, 3) (2, 2) (2, 4) (3, 3)");
  expect(historyOfValue(historyValue(history))).toEqual(history);
});

test.each([
  ["one hit", "(3, 2)", "neighbour", "(3, 1) (2, 2) (4, 2) (3, 3)"],
  ["a hit in a corner", "(0, 0)", "neighbour", "(1, 0) (0, 1)"],
  ["a hit beside a miss", "(3, 2) (3, 1)", "neighbour", "(2, 2) (4, 2) (3, 3)"],
  ["an open line", "(3, 2) (2, 2)", "line", "(1, 2) (4, 2)"],
  ["a blocked line", "(3, 2) (2, 2) (1, 2)", "line", "(4, 2)"],
  ["a line to the edge", "(0, 0) (0, 1)", "line", "(0, 2)"],
  ["a dead end", "(2, 2) (2, 3) (2, 1) (2, 4)", "neighbour", "(1, 2) (3, 2) (1, 3) (3, 3)"],
  ["a hit beside a sunk ship", "(2, 2) (2, 3) (3, 3)", "neighbour", "(2, 1) (1, 2) (3, 2)"],
])("the harder bot after %s", (_, shots, because, allowed) => {
  expect(allowedShots("harder", after(shots))).toEqual({ because, squares: squares(allowed) });
});

test.each([
  ["harder", "", 64],
  ["harder", "(2, 3) (3, 3) (7, 7)", 61],
  ["easy", "(3, 2) (2, 2)", 62],
])("the %s bot after [%s] may shoot any of %i squares", (bot, shots, count) => {
  const { because, squares: allowed } = allowedShots(bot, after(shots));
  expect([because, allowed.length]).toEqual(["random", count]);
});

test.each([
  ["(4, 4)", true],
  ["(1, 3) (1, 1) (1, 2)", true],
  ["(1, 1) (1, 3)", false],
  ["(1, 1) (2, 2)", false],
  ["(1, 1) (1, 1) (1, 3)", false],
])("%s is a straight ship: %s", (ship, expected) => {
  expect(isStraight(squares(ship))).toBe(expected);
});
