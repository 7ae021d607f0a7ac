import fc from "fast-check";
import type { Line, Probe, Watch } from "../../authoring/generate/sketch.ts";
import { counted } from "../../support/wording.ts";
import { includesSquare, type Square, showSquare } from "../rules/board.ts";
import {
  alike,
  apart,
  type Namer,
  newShip,
  PRINT_FIRST,
  plain,
  played,
  printBefore,
  SHAPES,
  setUp,
  shoot,
} from "./board-lines.ts";
import { type Game, games, oneOf, type Shape } from "./games.ts";

/** Larger boards are charged in a section of their own. */
const smallGames = games(SHAPES, [1, 9], [0, 3], [0, 6]);

/** A line that is checked only for not raising. */
const succeeding = (run: string): Line => ({ run, watch: "success" });

/** A game in a few words, to end a case's name. */
export function situation({ size, ships, shots }: Game): string {
  const parts = [
    ships.length > 0 && counted(ships.length, "ship"),
    shots.length > 0 && counted(shots.length, "shot"),
  ];
  const contents = parts.filter(Boolean).join(" and ");
  return `a board of size ${size}${contents && ` with ${contents}`}`;
}

/** One more ship, which may stick out or overlap. */
export function placing(shapes: readonly Shape[]): Probe {
  const more = fc.tuple(games(SHAPES, [1, 9], [0, 3], [0, 0]), oneOf(shapes), fc.nat(7));
  return {
    subject: "Board.add_ship",
    sketches: more
      .filter(([game, shape]) => game.ships.length > 0 || freeCorner(game, shape) !== undefined)
      .map(([game, shape, variant]) => {
        const corner = game.ships.length === 0 ? freeCorner(game, shape) : undefined;
        const last = { shape, variant, anchor: game.target, squares: [] };
        const [first = "", ...placings] = setUp({ ...game, ships: [...game.ships, last] }, alike);
        return {
          name: `a ship of ${counted(shape.length, "part")} at ${showSquare(game.target)}, on ${situation(game)}`,
          lines: [first, ...placings.map(succeeding)],
          legal: corner && `board.add_ship(${newShip("Raft", [[0, 0]])}, ${showSquare(corner)})`,
        };
      }),
  };
}

/** A corner that a ship at the target leaves free, so that a legal ship there is no second reason to refuse it. */
function freeCorner({ size, target: [x, y] }: Game, shape: Shape): Square | undefined {
  const covered = shape.map(([dx, dy]): Square => [x + dx, y + dy]);
  const corners = [0, size - 1].flatMap((row) => [0, size - 1].map((column): Square => [column, row]));
  return corners.find((corner) => !includesSquare(covered, corner));
}

/** Whether a square has been shot at. */
export const usedSquares = (name: Namer, minShips: number): Probe => ({
  subject: "Board.has_been_used",
  sketches: smallGames
    .filter(({ ships }) => ships.length >= minShips)
    .map((game) => ({
      name: `the square ${showSquare(game.target)}, on ${situation(game)}`,
      lines: [
        ...played(game, name),
        { run: `board.has_been_used(${showSquare(game.target)})`, watch: "result" },
      ],
      legal: "board.has_been_used((0, 0))",
    })),
});

/** One more shot, which may be off the board or a repeat. `before` comes between the ships and the shots. */
export const shooting = (name: Namer, watch: Watch, before: readonly Line[] = [PRINT_FIRST]): Probe => ({
  subject: "Board.attempt_move",
  sketches: smallGames.map((game) => ({
    name: `${watch === "output" ? "the output of " : ""}a shot at ${showSquare(game.target)}, on ${situation(game)}`,
    lines: [
      ...setUp(game, name),
      ...before,
      ...game.shots.map(shoot).map(succeeding),
      { run: shoot(game.target), watch },
    ],
    legal: game.shots.length === 0 ? shoot([0, 0]) : undefined,
  })),
});

/** A second board knows nothing of the first. */
export const twoBoards: Probe = {
  subject: "Board",
  runs: 50,
  sketches: smallGames.map((game) => {
    const [first = "", ...placings] = setUp(game, apart);
    const asked = game.shots
      .slice(0, 1)
      .map((shot): Line => ({ run: `board.has_been_used(${showSquare(shot)})`, watch: "result" }));
    const again = [first, ...placings].map(succeeding);
    return {
      name: `a second board after ${situation(game)}`,
      lines: [...played(game, apart), ...again, ...asked],
    };
  }),
};

/** The printed board, at sizes up to 9. */
export const printing = (name: Namer): Probe => ({
  subject: "Board.print",
  isPrinted: true,
  sketches: smallGames.map((game) => ({
    name: situation(game),
    lines: [
      ...setUp(game, name),
      ...printBefore(game.shots),
      ...game.shots.map(shoot),
      { run: "board.print()", watch: "output" },
    ],
  })),
});

/** The printed board from size 10 up. No other section makes such a board, so here every line counts. */
export const printingLarge: Probe = {
  subject: "board-print-large",
  isPrinted: true,
  runs: 100,
  sketches: fc
    .oneof(
      { withCrossShrink: true },
      { weight: 3, arbitrary: games(SHAPES, [10, 11], [0, 2], [0, 2]) },
      { weight: 2, arbitrary: games(SHAPES, [12, 22], [0, 2], [0, 2]) },
      { weight: 1, arbitrary: games(SHAPES, [23, 99], [0, 2], [0, 2]) },
    )
    .map((game) => ({
      name: situation(game),
      lines: [
        ...setUp(game, plain).map(succeeding),
        ...printBefore(game.shots),
        ...game.shots.map(shoot).map(succeeding),
        { run: "board.print()", watch: "output" },
      ],
    })),
};
