import { describe, expect, test } from "vitest";
import { easyComputer, harderComputer } from "../../../../reference/src/index.ts";
import { tuple } from "../../../model/value.ts";
import { allowedShots } from "../../rules/allowed-shots.ts";
import { fire, historyAfter } from "../../rules/history.ts";
import { asPython, judge, lopsided, rowsOf, squares } from "../fixtures/subject.ts";
import { foulIn } from "../foul.ts";
import { checkShot } from "./shot.ts";
import { reachableStates } from "./states.ts";

const fleet = ["(2, 2) (3, 2) (4, 2)", "(2, 3) (3, 3)", "(0, 0) (0, 1) (0, 2)"].map(squares);

describe("one shot", () => {
  const history = historyAfter(fleet, squares("(2, 3) (3, 3) (3, 2) (4, 2) (5, 2)"));
  const findingOn = (answer) => foulIn(() => checkShot("harder", history, answer, "python"));

  test("a forbidden one is drawn and can be reproduced", async () => {
    const failure = await findingOn(tuple(4, 1));
    expect(failure).toMatchObject({ expected: "(2, 2)", actual: "(4, 1)" });
    expect(failure.reason).toMatch(/chose \(4, 1\), but .* continues a line of hits/);
    expect(failure.advice).toMatch(/rewrites all of its entries in previous_shots to SUNK/);
    expect(rowsOf(failure.figure).slice(1, 4)).toEqual(["....!...", "..+XXo..", "..##...."]);
    expect(failure.code.join("")).toContain("((2, 3), SUNK), ((3, 3), SUNK), ((3, 2), HIT), ((4, 2), HIT),");
  });

  test.each([
    [tuple(8, 2), /off the board/],
    [tuple(-6, 3), /off the board/],
    [tuple(5, 2), /already been shot \(MISS\)/],
    [tuple(2, 3), /already been shot \(SUNK\)/],
    [[2, 2], /round brackets/],
    [tuple({ float: "2.0" }, 2), /Use \/\/ to divide/],
    [tuple(true, 2), /two ints/],
    [tuple(tuple(2, 2), { enum: "Outcome", member: "HIT" }), /without an outcome/],
    [null, /printing is not returning/],
    [{ object: "ellipsis" }, /starter's/],
  ])("%j is named for what it is", async (answer, message) => {
    const { reason, advice } = await findingOn(answer);
    expect(`${reason} ${advice}`).toMatch(message);
  });

  test("in JavaScript an array is a tuple", () => {
    expect(checkShot("harder", history, [2, 2], "javascript")).toEqual([2, 2]);
  });
});

describe("shot-position", () => {
  const coverage = { bot: "easy", fleet, check: "coverage" };

  test("coverage passes a half-uniform bot, and stops once it is complete", async () => {
    const bot = asPython((history, random) => lopsided(allowedShots("easy", history).squares, random));
    for (let seed = 0; seed < 10; seed++) {
      const { failure, calls } = await judge("shot-position", coverage, bot, { seed });
      expect(failure).toBeUndefined();
      expect(calls).toBeLessThan(2000);
    }
  });

  test("coverage names the one square that never comes up", async () => {
    const bot = asPython((history, random) => easyComputer([...history, [[7, 6], "MISS"]], random));
    const { failure } = await judge("shot-position", coverage, bot);
    expect(failure.reason).toBe("In 3,760 calls, easy_computer never chose (7, 6).");
    expect(rowsOf(failure.figure)[6]).toBe("+++++++?");
  });

  test("unshot leaves only those squares", async () => {
    const options = { bot: "easy", fleet, unshot: squares("(0, 1) (5, 5)") };
    const { failure } = await judge("shot-position", options, () => tuple(1, 0));
    expect(failure.expected).toBe("one of (0, 1), (5, 5)");
  });

  test("asks as often as draws says, in batches that are kind to slow code", async () => {
    const { batches } = await judge("shot-position", { bot: "easy", fleet, draws: 250 }, () => tuple(1, 0));
    expect(batches).toEqual([100, 100, 50]);
  });
});

describe("shot-states", () => {
  test("finds every set of shots that a search without shortcuts finds", () => {
    const keyOf = (history) => history.map(String).sort().join(" ");
    const expected = new Set();
    const walk = (history) => {
      expected.add(keyOf(history));
      const { because, squares: next } = allowedShots("harder", history);
      if (because !== "random") for (const square of next) walk(fire(fleet, history, square));
    };
    for (const first of fleet.flat()) walk(fire(fleet, [], first));
    expect(new Set(reachableStates({ fleet }).map(({ history }) => keyOf(history)))).toEqual(expected);
  });

  test("a situation is failed only by a bug that it is about", async () => {
    const sunkAsHit = asPython((history, random) =>
      harderComputer(
        history.map(([square, outcome]) => [square, outcome === "SUNK" ? "HIT" : outcome]),
        random,
      ),
    );
    const situations = new Set(reachableStates({ fleet }).map(({ situation }) => situation));
    const failed = [];
    for (const situation of situations) {
      if ((await judge("shot-states", { layouts: [{ fleet }], situation }, sunkAsHit)).failure) {
        failed.push(situation);
      }
    }
    expect(situations.size).toBe(9);
    expect(failed).toEqual(["sunk-and-hit"]);
  });

  test("the failure shown is the shortest", async () => {
    const { failure } = await judge("shot-states", { layouts: [{ fleet }] }, () => tuple(7, 7));
    expect(failure.code[0]).toBe("previous_shots = [((2, 2), HIT)]");
  });
});

describe("whole-games", () => {
  const options = { bot: "harder", fleets: [fleet] };
  const reasonOf = async (bot) => (await judge("whole-games", options, asPython(bot))).failure?.reason;

  test("passes the reference", async () => {
    expect(await reasonOf(harderComputer)).toBeUndefined();
  });

  test("catches a bot that goes wrong only late in a game", async () => {
    const tires = (history, random) => (history.length < 8 ? harderComputer(history, random) : history[0][0]);
    expect(await reasonOf(tires)).toMatch(/already been shot/);
  });

  test("catches a bot that goes wrong on one first turn in twenty", async () => {
    const bot = (history, random) =>
      !history[0] && random() < 0.05 ? [8, 0] : harderComputer(history, random);
    expect(await reasonOf(bot)).toMatch(/off the board/);
  });
});
