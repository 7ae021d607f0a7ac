import fc from "fast-check";
import type { Line, Probe, Watch } from "../../authoring/generate/sketch.ts";
import { counted } from "../../support/wording.ts";
import { showSquares } from "../rules/board.ts";
import {
  AWKWARD_NAMES,
  NAMES,
  type Namer,
  newShip,
  PRINT_FIRST,
  played,
  SHAPES,
  shoot,
} from "./board-lines.ts";
import { situation } from "./board-probes.ts";
import { games, oneOf, type Shape } from "./games.ts";

const shapes = oneOf(SHAPES);
const ships = fc.tuple(fc.constantFrom(...NAMES, ...AWKWARD_NAMES), shapes);
const turns = fc.nat(3);
const add = (a: number, b: number): number => a + b;
const rotated = (shape: Shape, amount: number): Shape =>
  amount === 0 ? shape : rotated(shape, amount - 1).map(([x, y]) => [y, -x]);

/** Any ship can be made. */
export const making: Probe = {
  subject: "Ship",
  runs: 50,
  sketches: ships.map(([name, shape]) => ({
    name: `a ship named ${name}, with ${counted(shape.length, "part")}`,
    lines: [{ run: newShip(name, shape), watch: "success" }],
  })),
};

/** The shot that sinks a ship gives its name just as it was written. */
export const naming: Probe = {
  subject: "Board.attempt_move",
  runs: 20,
  sketches: oneOf(["Patrol of the Coast", "HMS Victory", "R Zig-Zag"]).map((name) => ({
    name: `the shot that sinks ${name}`,
    lines: [
      "board = Board(3)",
      `board.add_ship(${newShip(name, [[0, 0]])}, (1, 1))`,
      PRINT_FIRST,
      { run: shoot([1, 1]), watch: "result" },
    ],
  })),
};

/** A ship that is on no board. */
export const unplaced: Probe = {
  subject: "Ship",
  runs: 30,
  sketches: ships.map(([name, shape]) => ({
    name: `a ship of ${counted(shape.length, "part")} that is on no board`,
    lines: [
      `ship = ${newShip(name, shape)}`,
      { run: "ship.is_sunk()", watch: "result" },
      { run: "ship.print()", watch: "output" },
    ],
  })),
};

/** What a placed ship says of itself, after some shots. */
export const asking = (method: "is_sunk" | "print", name: Namer): Probe => {
  const watch: Watch = method === "print" ? "output" : "result";
  return {
    subject: `Ship.${method}`,
    isPrinted: method === "print" || undefined,
    sketches: games(SHAPES, [1, 9], [1, 3], [0, 6])
      .filter((game) => game.ships.length > 0)
      .map((game) => ({
        name: `a ship of ${counted(game.ships[0]?.shape.length ?? 0, "part")}, on ${situation(game)}`,
        lines: [...played(game, name, true), { run: `ship.${method}()`, watch }],
      })),
  };
};

/** Which amounts a ship may turn by. */
export const amounts: Probe = {
  subject: "Ship.rotate",
  runs: 60,
  sketches: fc.tuple(fc.integer({ min: -4, max: 8 }), shapes).map(([amount, shape]) => ({
    name: `rotate(${amount}) on a ship of ${counted(shape.length, "part")}`,
    lines: [`ship = ${newShip("Destroyer", shape)}`, { run: `ship.rotate(${amount})`, watch: "success" }],
    legal: `${newShip("Cruiser", shape)}.rotate(0)`,
  })),
};

/** Where a turned ship lies. It is placed in the middle, and found by shooting at it. */
export const turning: Probe = {
  subject: "Ship.rotate",
  sketches: fc.tuple(fc.array(turns, { minLength: 1, maxLength: 2 }), shapes).map(([each, shape]) => {
    const reach = Math.max(...shape.flat().map(Math.abs));
    const turned = rotated(shape, each.reduce(add));
    const calls = each.map((amount) => `rotate(${amount})`);
    const lines: Line[] = [
      `board = Board(${2 * reach + 1})`,
      `ship = ${newShip("Destroyer", shape)}`,
      ...calls.map((call) => `ship.${call}`),
      `board.add_ship(ship, (${reach}, ${reach}))`,
      PRINT_FIRST,
      ...turned.map(
        ([x, y]): Line => ({ run: shoot([x + reach, y + reach]), watch: "word", alike: ["hit", "sunk"] }),
      ),
    ];
    return {
      name: `where a ship of ${counted(shape.length, "part")} lies after ${calls.join(" and ")}`,
      lines,
    };
  }),
};

/** A turned ship lists its parts in the same order. Every shape covers (0, 0), and no turn moves it. */
export const partOrder: Probe = {
  subject: "Ship.rotate",
  runs: 30,
  sketches: fc.tuple(turns, shapes).map(([amount, shape]) => ({
    name: `the order of ${counted(shape.length, "part")} after rotate(${amount})`,
    lines: [
      "board = Board(9)",
      `ship = ${newShip("Destroyer", shape)}`,
      `ship.rotate(${amount})`,
      "board.add_ship(ship, (4, 4))",
      PRINT_FIRST,
      shoot([4, 4]),
      { run: "ship.print()", watch: "output" },
    ],
  })),
};

/** The caller's list stays as it was. */
export const sharing: Probe = {
  subject: "Ship.rotate",
  runs: 50,
  sketches: fc.tuple(turns, shapes).map(([amount, shape]) => ({
    name: `rotate(${amount}) leaves the caller's list of ${counted(shape.length, "part")} alone`,
    lines: [
      `shape = ${showSquares(shape)}`,
      'ship = Ship("Destroyer", shape)',
      `ship.rotate(${amount})`,
      { run: "shape", watch: "result" },
    ],
  })),
};
