import fc, { type Arbitrary } from "fast-check";
import type { Family, Line, Probe, Watch } from "../../authoring/generate/sketch.ts";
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
  setUp,
  shoot,
  situation,
  succeeding,
} from "./board-lines.ts";
import { distinct, type Game, games, line, oneOf, type Shape, shapeOf } from "./games.ts";

/** From the simplest up, since that is the way they shrink. */
const SHAPES: readonly Shape[] = [
  line(1),
  line(2),
  line(2, true),
  line(3),
  shapeOf([0, 1, 0, -1], [0, 0, 1, 0]),
  shapeOf([0, 0, 1, 1], [0, -1, -1, -2]),
  shapeOf([1, 0, 2], [0, 0, 0]),
  line(4, true),
  line(5),
  [0, 1, 2].flatMap((y) => [0, 1, 2].map((x): Square => [x, y])),
];

/** Larger boards are charged in a section of their own. */
const smallGames = games(SHAPES, [1, 9], [0, 3], [0, 6]);

const largeGames = fc.oneof(
  { withCrossShrink: true },
  { weight: 3, arbitrary: games(SHAPES, [10, 11], [0, 2], [0, 2]) },
  { weight: 2, arbitrary: games(SHAPES, [12, 22], [0, 2], [0, 2]) },
  { weight: 1, arbitrary: games(SHAPES, [23, 99], [0, 2], [0, 2]) },
);

const PRINT_BOARD: Line = { run: "board.print()", watch: "output" };
const PRINT_SHIP: Line = { run: "ship.print()", watch: "output" };
const IS_SUNK: Line = { run: "ship.is_sunk()", watch: "result" };
const isUsed = (at: Square): Line => ({ run: `board.has_been_used(${showSquare(at)})`, watch: "result" });
const aShip = (shape: Shape = []): string => `a ship of ${counted(shape.length, "part")}`;

/** The lines that set a game up, of which every placing counts. */
const checkedSetUp = (game: Game, name: Namer): Line[] =>
  setUp(game, name).map((run, index) => (index === 0 ? run : succeeding(run)));

/** One more ship, which may stick out or overlap. */
const placing = (shapes: readonly Shape[]): Probe => ({
  subject: "Board.add_ship",
  sketches: fc
    .tuple(games(SHAPES, [1, 9], [0, 3], [0, 0]), oneOf(shapes), fc.nat(7))
    .filter(([game, shape]) => game.ships.length > 0 || freeCorner(game, shape) !== undefined)
    .map(([game, shape, variant]) => {
      const corner = game.ships.length === 0 ? freeCorner(game, shape) : undefined;
      const ships = [...game.ships, { shape, variant, anchor: game.target, squares: [] }];
      return {
        name: `${aShip(shape)} at ${showSquare(game.target)}, on ${situation(game)}`,
        lines: checkedSetUp({ ...game, ships }, alike),
        legal: corner && `board.add_ship(${newShip("Raft", [[0, 0]])}, ${showSquare(corner)})`,
      };
    }),
});

/** A corner that a ship at the target leaves free, so that a legal ship there is no second reason to refuse it. */
function freeCorner({ size, target: [x, y] }: Game, shape: Shape): Square | undefined {
  const covered = shape.map(([dx, dy]): Square => [x + dx, y + dy]);
  const corners = shapeOf([0, size - 1, 0, size - 1], [0, 0, size - 1, size - 1]);
  return corners.find((corner) => !includesSquare(covered, corner));
}

/** Whether a square has been shot at. */
const usedSquares = (name: Namer, minShips: number): Probe => ({
  subject: "Board.has_been_used",
  sketches: smallGames
    .filter(({ ships }) => ships.length >= minShips)
    .map((game) => ({
      name: `the square ${showSquare(game.target)}, on ${situation(game)}`,
      lines: [...played(game, name), isUsed(game.target)],
      legal: "board.has_been_used((0, 0))",
    })),
});

/** One more shot, which may be off the board or a repeat. `before` comes between the ships and the shots. */
const shooting = (name: Namer, watch: Watch, before = [PRINT_FIRST]): Probe => ({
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
const twoBoards: Probe = {
  subject: "Board",
  runs: 50,
  sketches: smallGames.map((game) => ({
    name: `a second board after ${situation(game)}`,
    lines: [
      ...played(game, apart),
      ...setUp(game, apart).map(succeeding),
      ...game.shots.slice(0, 1).map(isUsed),
    ],
  })),
};

/** The printed board. `lead` gives each line on the way to it. */
const printing = (
  name: Namer,
  boards: Arbitrary<Game> = smallGames,
  lead = (run: string): Line => run,
): Probe => ({
  subject: "Board.print",
  isPrinted: true,
  sketches: boards.map((game) => {
    const shots = game.shots.length > 0 ? [PRINT_FIRST, ...game.shots.map(shoot).map(lead)] : [];
    return { name: situation(game), lines: [...setUp(game, name).map(lead), ...shots, PRINT_BOARD] };
  }),
});

/** What a placed ship says of itself, after some shots. */
const asking = (question: Line, name: Namer): Probe => ({
  ...(question === IS_SUNK ? { subject: "Ship.is_sunk" } : { subject: "Ship.print", isPrinted: true }),
  sketches: games(SHAPES, [1, 9], [1, 3], [0, 6])
    .filter((game) => game.ships.length > 0)
    .map((game) => ({
      name: `${aShip(game.ships[0]?.shape)}, on ${situation(game)}`,
      lines: [...played(game, name, true), question],
    })),
});

const rotated = (shape: Shape, amount: number): Shape =>
  amount === 0 ? shape : rotated(shape, amount - 1).map(([x, y]) => [y, -x]);

/** Where a turned ship lies. It is placed in the middle, and found by shooting at it. */
const turning: Probe = {
  subject: "Ship.rotate",
  sketches: fc
    .tuple(fc.array(fc.nat(3), { minLength: 1, maxLength: 2 }), oneOf(SHAPES))
    .map(([turns, shape]) => {
      const reach = Math.max(...shape.flat().map(Math.abs));
      const calls = turns.map((amount) => `rotate(${amount})`);
      const shots = turns.reduce(rotated, shape).map(([x, y]) => shoot([x + reach, y + reach]));
      const lines: Line[] = [
        `board = Board(${2 * reach + 1})`,
        `ship = ${newShip("Destroyer", shape)}`,
        ...calls.map((call) => `ship.${call}`),
        `board.add_ship(ship, (${reach}, ${reach}))`,
        PRINT_FIRST,
        ...shots.map((run): Line => ({ run, watch: "word", alike: ["hit", "sunk"] })),
      ];
      return { name: `where ${aShip(shape)} lies after ${calls.join(" and ")}`, lines };
    }),
};

/** From the first shot to the last. Spacing and the wording of results are charged in other sections. */
const wholeGames: Probe = {
  subject: "full-game",
  runs: 40,
  isLastResort: true,
  sketches: games(SHAPES.slice(0, -1), [5, 9], [3, 5], [4, 10]).map((game) => {
    const shots = distinct([...game.shots, ...game.ships.flatMap(({ squares }) => squares)]);
    const moves = shots.map((shot): Line => ({ run: shoot(shot), watch: "word" }));
    const halves = [moves.splice(0, Math.ceil(moves.length / 2)), moves];
    const play = halves.flatMap((half) => [...half, PRINT_BOARD, PRINT_SHIP, IS_SUNK]);
    return {
      name: `a game on ${situation({ ...game, shots })}`,
      lines: [...setUp(game, plain, true), PRINT_BOARD, PRINT_SHIP, ...play],
    };
  }),
};

/** Random cases for Board and Ship. */
export const boardShip: Family = {
  games: [wholeGames],
  probes: [
    placing(SHAPES),
    usedSquares(apart, 1),
    asking(IS_SUNK, apart),
    shooting(apart, "result"),
    shooting(alike, "result"),
    shooting(apart, "result", []),
    usedSquares(alike, 0),
    asking(IS_SUNK, alike),
    twoBoards,
    turning,
    printing(apart),
    printing(alike),
    // No other section makes such a board, so here every line counts.
    { ...printing(plain, largeGames, succeeding), subject: "board-print-large", runs: 100 },
    asking(PRINT_SHIP, apart),
    asking(PRINT_SHIP, alike),
    // What is easy to miss in the handout comes last, so that no other bug's case depends on it.
    placing([[[1, 1]], shapeOf([-1, -2], [-1, -1])]),
    shooting(apart, "output"),
    wholeGames,
  ],
};
