// The functions of computer-opponent that have one right answer.
import fc, { type Arbitrary } from "fast-check";
import type { Probe, Watch } from "../../authoring/generate/sketch.ts";
import { counted } from "../../support/wording.ts";
import { BOARD_SIZE, type Square, showSquare, showSquares } from "../rules/board.ts";
import { historyAfter } from "../rules/history.ts";
import { type Game, games, line } from "./games.ts";

const STRAIGHT = [2, 3, 4, 5].flatMap((length) => [line(length), line(length, true)]);

/** Games in progress on the handout's board. */
export const positions = (ships: [number, number]): Arbitrary<Game> =>
  games(STRAIGHT, [BOARD_SIZE, BOARD_SIZE], ships, [0, 10]);

/** The squares of each ship. */
export const fleetOf = ({ ships }: Game): Square[][] => ships.map(({ squares }) => squares);

function calling(
  subject: string,
  calls: Arbitrary<[name: string, ...args: string[]]>,
  watch: Watch = "result",
): Probe {
  const sketches = calls.map(([name, ...args]) => ({
    name,
    lines: [{ run: `${subject}(${args.join(", ")})`, watch }],
  }));
  return { subject, sketches };
}

const coordinate = fc.nat(BOARD_SIZE - 1);
const squares: Arbitrary<Square> = fc.tuple(coordinate, coordinate);
const directions = fc.constantFrom<Square>([1, 0], [0, 1], [-1, 0], [0, -1]);

/** A ship's squares from its corner. */
export const shipSquares: Probe = calling(
  "generate_ship_coordinates",
  fc
    .tuple(squares, fc.integer({ min: 1, max: BOARD_SIZE }), fc.boolean())
    .map(([[x, y], size, isVertical]) => {
      const room = BOARD_SIZE - size + 1;
      const corner = showSquare(isVertical ? [x, y % room] : [x % room, y]);
      return [
        `a ${isVertical ? "vertical" : "horizontal"} ship of size ${size} at ${corner}`,
        corner,
        `${size}`,
        isVertical ? "True" : "False",
      ];
    }),
);

/** One more ship, or None, against those that are placed. */
export const conflicts: Probe = calling(
  "is_conflict",
  fc.tuple(positions([0, 5]), positions([0, 4])).map(([placed, other]) => {
    const [ship] = fleetOf(other);
    const name = `${ship?.[0] ? `a ship of size ${ship.length} at ${showSquare(ship[0])}` : "None"} against ${counted(placed.ships.length, "ship")}`;
    return [name, ship ? showSquares(ship) : "None", `[${fleetOf(placed).map(showSquares).join(", ")}]`];
  }),
);

/** A function that picks squares out of a history. The handout gives no order. */
export const fromHistory = (subject: string): Probe =>
  calling(
    subject,
    positions([0, 3]).map((game) => {
      const history = historyAfter(fleetOf(game), game.shots);
      const name = `a history of ${history.map(([, outcome]) => outcome).join(", ") || "no shots"}`;
      return [
        name,
        `[${history.map(([square, outcome]) => `(${showSquare(square)}, ${outcome})`).join(", ")}]`,
      ];
    }),
    "items",
  );

/** A square that may be off the board or shot already. */
export const validShots: Probe = calling(
  "is_valid_shot",
  positions([0, 0]).map(({ target, shots }) => [
    `${showSquare(target)} after ${counted(shots.length, "shot")}`,
    showSquare(target),
    showSquares(shots),
  ]),
);

/** A function of a square and a direction. */
export const stepping = (subject: string): Probe =>
  calling(
    subject,
    fc
      .tuple(squares, directions)
      .map(([from, step]) => [
        `${showSquare(from)} with the direction ${showSquare(step)}`,
        showSquare(from),
        showSquare(step),
      ]),
  );
