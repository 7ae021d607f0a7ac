import fc from "fast-check";
import { expect, test } from "vitest";
import { allowedShots } from "../../grader/battleship/rules/allowed-shots.ts";
import { ALL_SQUARES } from "../../grader/battleship/rules/board.ts";
import { fire, historyAfter, isWon } from "../../grader/battleship/rules/history.ts";
import { gradeSample } from "../../grader/testing/grade-sample.ts";
import { easyComputer, harderComputer, placeShips, seededRandom } from "./index.ts";

function shotsToWin(bot, random) {
  const fleet = placeShips(random);
  let history = [];
  while (!isWon(fleet, history)) history = fire(fleet, history, bot(history, random));
  return history.length;
}

test("the reference gets full marks as an ordinary submission", async () => {
  expect(await gradeSample("computer-opponent", "reference")).toMatchObject({ score: 100, letter: "A" });
});

test.each([
  { name: "easy", bot: easyComputer, mean: 61.3, deviation: 3 },
  { name: "harder", bot: harderComputer, mean: 41.6, deviation: 8.5 },
])("the $name bot needs about $mean shots to win", ({ bot, mean, deviation }) => {
  const [games, random] = [400, seededRandom(1)];
  const total = Array.from({ length: games }, () => shotsToWin(bot, random)).reduce((a, b) => a + b);
  const standardError = deviation / Math.sqrt(games);
  expect(Math.abs(total / games - mean)).toBeLessThan(3 * standardError);
});

test("the harder bot's possible shots are exactly the squares that the judges allow", () => {
  const position = fc.tuple(fc.nat(), fc.shuffledSubarray([...ALL_SQUARES], { maxLength: 40 }));
  const property = fc.property(position, ([seed, shots]) => {
    const history = historyAfter(placeShips(seededRandom(seed)), shots);
    const picks = Array.from({ length: 64 }, (_, step) => harderComputer(history, () => (step + 0.5) / 64));
    expect(new Set(picks.map(String))).toEqual(new Set(allowedShots("harder", history).squares.map(String)));
  });
  fc.assert(property, { seed: 1, numRuns: 150 });
});

test("a seed fixes the numbers, and neighbouring seeds differ", () => {
  expect(placeShips(seededRandom(7))).toEqual(placeShips(seededRandom(7)));
  const fleets = Array.from({ length: 50 }, (_, seed) => String(placeShips(seededRandom(seed))));
  expect(new Set(fleets).size).toBe(50);
});

test("a bot on a full board throws instead of hanging", () => {
  expect(() => harderComputer(ALL_SQUARES.map((square) => [square, "MISS"]))).toThrow(/nothing left/);
});
