import fc from "fast-check";
import type { Line, Probe, Watch } from "../../authoring/generate/sketch.ts";
import { counted } from "../../support/wording.ts";
import { type Namer, newShip, PRINT_FIRST, played, SHAPES, shoot } from "./board-lines.ts";
import { situation } from "./board-probes.ts";
import { games, oneOf, type Shape } from "./games.ts";

const shapes = oneOf(SHAPES);
const turns = fc.nat(3);
const add = (a: number, b: number): number => a + b;
const rotated = (shape: Shape, amount: number): Shape =>
  amount === 0 ? shape : rotated(shape, amount - 1).map(([x, y]) => [y, -x]);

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
