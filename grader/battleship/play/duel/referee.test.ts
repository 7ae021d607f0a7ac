import { cpSync } from "node:fs";
import { expect, test } from "vitest";
import { sampleFolder } from "../../../testing/samples.ts";
import { allowedShots } from "../../rules/allowed-shots.ts";
import { squaresAt } from "../../rules/board.ts";
import { historyAfter } from "../../rules/history.ts";
import { solutionWith, stageFor, tryOffer } from "../testing/stages.ts";
import { Referee } from "./referee.ts";

const ID = "computer-opponent";
const fleet = [5, 4, 3, 3, 2].map((size, y) => squaresAt({ x: 1, y, size, isVertical: false }));
const twoHits = { bot: "harder", fleet, shots: fleet[0].slice(1, 3) };

const refereeOf = async (path) => new Referee(await stageFor(ID, path));
const harderBot = (body) =>
  solutionWith(ID, "src/harder_computer.py", `def harder_computer(previous_shots):\n    ${body}`);

test.each([`cases/${ID}/solution`, "reference"])("%s lays a fleet and continues a line", async (path) => {
  const referee = await refereeOf(path);
  expect((await referee.placeShips()).move.map((ship) => ship.length)).toEqual([5, 4, 3, 3, 2]);
  const { squares } = allowedShots("harder", historyAfter(fleet, twoHits.shots));
  expect(squares).toHaveLength(2);
  expect(squares).toContainEqual((await referee.shoot(twoHits)).move);
});

test.each([
  [
    "a forbidden shot",
    "return (7, 7)",
    /chose \(7, 7\), but here it must shoot a square that continues a line/,
  ],
  ["a repeated shot", "return previous_shots[0][0]", /already been shot/],
  ["a list for a tuple", "return [1, 0]", /did not return an \(x, y\) tuple/],
  ["a crash", "return previous_shots[9]", /raised IndexError/],
  ["a hang", "while True: pass", /CPU|time/],
])("%s is explained as check explains the case that it offers", async (_, body, reason) => {
  const path = harderBot(body);
  const { bug } = await (await refereeOf(path)).shoot(twoHits);
  expect(bug.failure.reason).toMatch(reason);
  expect(bug.failure.figure.rows[0].cells.join("")).toMatch(/^\.\+[X!]X\+\.{3}$/);
  const { submission, model } = await tryOffer(ID, bug.offer, path);
  expect(submission.failure).toEqual(bug.failure);
  expect(model.status).toBe("passed");
});

test.each([
  ["overlapping ships", "return [[(x, 0) for x in range(size)] for size in SHIP_SIZES]"],
  ["a crash", "return 1 / 0"],
])("%s in place_ships is explained as check explains the case that it offers", async (_, body) => {
  const path = solutionWith(ID, "src/computer_placement.py", `def place_ships():\n    ${body}`);
  const { bug } = await (await refereeOf(path)).placeShips();
  const { submission, model } = await tryOffer(ID, bug.offer, path);
  expect(submission.failure).toEqual(bug.failure);
  expect(model.status).toBe("passed");
});

test.each(["syntax-error", "missing-file"])(
  "%s stops the harder bot alone, and offers no case",
  async (sample) => {
    const referee = await refereeOf(await sampleFolder(`${ID}/${sample}`));
    const { bug } = await referee.shoot(twoHits);
    expect([bug.failure.kind, bug.offer]).toEqual(["load", undefined]);
    expect(await referee.shoot({ ...twoHits, bot: "easy" })).toHaveProperty("move");
  },
);

test("after a bug, the move is asked of the files as they are now", async () => {
  const path = harderBot("return None");
  const referee = await refereeOf(path);
  expect(await referee.shoot(twoHits)).toHaveProperty("bug");
  cpSync(harderBot('print("mended"); return (4, 0)'), path, { recursive: true });
  expect(await referee.shoot(twoHits)).toEqual({ move: [4, 0], printed: "mended\n" });
});

test("a module keeps its state through a game, and loses it with the next", async () => {
  const code = "left = [(0, 7), (1, 7)]\ndef easy_computer(previous_shots):\n    return left.pop()";
  const referee = await refereeOf(solutionWith(ID, "src/easy_computer.py", code));
  const shoot = () => referee.shoot({ bot: "easy", fleet, shots: [] });
  const turns = await Promise.all([shoot(), shoot(), referee.placeShips(), shoot()]);
  expect([0, 1, 3].map((index) => String(turns[index].move))).toEqual(["1,7", "0,7", "1,7"]);
});

test("a seed fixes the games, and each game differs from the one before", async () => {
  const twoFleets = async () => {
    const referee = await refereeOf(`cases/${ID}/solution`);
    return [await referee.placeShips(), await referee.placeShips()];
  };
  const fleets = await twoFleets();
  expect(await twoFleets()).toEqual(fleets);
  expect(fleets[0]).not.toEqual(fleets[1]);
});
