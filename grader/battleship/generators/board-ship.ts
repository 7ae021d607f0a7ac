import type { Family, Line, Probe } from "../../authoring/generate/sketch.ts";
import { alike, apart, plain, SHAPES, setUp, shoot } from "./board-lines.ts";
import {
  placing,
  printing,
  printingLarge,
  shooting,
  situation,
  twoBoards,
  usedSquares,
} from "./board-probes.ts";
import { distinct, games, shapeOf } from "./games.ts";
import { asking, turning } from "./ship-probes.ts";

const SHOW: Line[] = ["board.print()", "ship.print()"].map((run) => ({ run, watch: "output" }));
const IS_SUNK: Line = { run: "ship.is_sunk()", watch: "result" };

/** From the first shot to the last. Spacing and the wording of results are charged in other sections. */
const wholeGames: Probe = {
  subject: "full-game",
  runs: 40,
  isLastResort: true,
  sketches: games(SHAPES.slice(0, -1), [5, 9], [3, 5], [4, 10]).map((game) => {
    const shots = distinct([...game.shots, ...game.ships.flatMap(({ squares }) => squares)]);
    const moves = shots.map((shot): Line => ({ run: shoot(shot), watch: "word" }));
    const half = Math.ceil(moves.length / 2);
    return {
      name: `a game on ${situation({ ...game, shots })}`,
      lines: [
        ...setUp(game, plain, true),
        ...SHOW,
        ...moves.slice(0, half),
        ...SHOW,
        IS_SUNK,
        ...moves.slice(half),
        ...SHOW,
        IS_SUNK,
      ],
    };
  }),
};

/** Random cases for Board and Ship. */
export const boardShip: Family = {
  games: [wholeGames],
  probes: [
    placing(SHAPES),
    usedSquares(apart, 1),
    asking("is_sunk", apart),
    shooting(apart, "result"),
    shooting(alike, "result"),
    shooting(apart, "result", []),
    usedSquares(alike, 0),
    asking("is_sunk", alike),
    twoBoards,
    turning,
    printing(apart),
    printing(alike),
    printingLarge,
    asking("print", apart),
    asking("print", alike),
    // What is easy to miss in the handout comes last, so that no other bug's case depends on it.
    placing([[[1, 1]], shapeOf([-1, -2], [-1, -1])]),
    shooting(apart, "output"),
    wholeGames,
  ],
};
