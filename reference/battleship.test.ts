// The handout's rules are tested by grading the reference. These tests are about what the library adds.
import { describe, expect, test } from "vitest";
import { AssertionError, Board, standardFleet, standardGame, tetrisFleet, tetrisGame } from "./index.ts";

describe("Board", () => {
  test("is unchanged by a ship that it refuses", () => {
    const board = new Board(3);
    expect(() => board.addShip(standardFleet.cruiser(), [1, 0])).toThrow(
      "(3, 0) is not on a board of size 3.",
    );
    expect(String(board)).toBe(String(new Board(3)));
  });

  test.each([1.5, Number.NaN])("refuses %d as a size, a square or an amount", (number) => {
    expect(() => new Board(number)).toThrow(AssertionError);
    expect(() => new Board(3).attemptMove([number, 0])).toThrow(AssertionError);
    expect(() => standardFleet.cruiser(number)).toThrow(AssertionError);
  });
});

describe("fleets", () => {
  test.each([
    [0, "0,0 0,1 1,1 1,2"],
    [1, "0,0 1,0 1,-1 2,-1"],
    [2, "0,0 0,-1 -1,-1 -1,-2"],
    [3, "0,0 -1,0 -1,1 -2,1"],
  ])("the zig-zag after %d turns is %s, with no -0", (turns, offsets) => {
    const expected = offsets.split(" ").map((pair) => pair.split(",").map(Number));
    expect(tetrisFleet.rightZigZag(turns).shape).toEqual(expected);
  });

  test("each game has ships of its own", () => {
    const [played, fresh] = [standardGame(), standardGame()];
    expect([played.board.attemptMove([9, 3]), played.board.attemptMove([9, 2])]).toEqual([
      "Hit",
      "Sunk (Destroyer)",
    ]);
    expect(String(played.ships.at(-1))).toBe("**        Destroyer");
    expect(String(fresh.ships.at(-1))).toBe("DD        Destroyer");
  });

  test("the Tetris game has every piece, and some of them twice", () => {
    const names = tetrisGame().ships.map(({ name }) => name);
    expect(new Set(names)).toEqual(new Set(Object.values(tetrisFleet).map((build) => build().name)));
    expect(names).toHaveLength(11);
  });
});
