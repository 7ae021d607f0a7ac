import fc from "fast-check";
import { placeShips, seededRandom } from "../../../reference/index.ts";
import type { Family, Probe } from "../../authoring/generate/sketch.ts";
import { judgedCase } from "../judged-case.ts";
import { allowedShots, type Bot } from "../rules/allowed-shots.ts";
import { BOARD_SIZE, includesSquare, showSquare } from "../rules/board.ts";
import { fire, type History, historyAfter, isWon } from "../rules/history.ts";
import { type Game, pick } from "./games.ts";
import {
  conflicts,
  fleetOf,
  fromHistory,
  positions,
  shipSquares,
  stepping,
  validShots,
} from "./helper-probes.ts";

/** A search asks each position only this often. The written case asks as often as any other. */
const SEARCH_DRAWS = 12;

const locations = (check: string, min: number, max: number, runs: number): Probe => ({
  subject: "choose_orientation_and_location",
  runs,
  sketches: fc.integer({ min, max }).map((size) => ({
    name: `a ship of size ${size}: ${check}`,
    judge: "ship-location",
    options: { check, sizes: [size] },
    keys: judgedCase("ship-location", { check, sizes: [size] }),
  })),
});

const DRAWS_FOR_FLEETS = 2000;

/** `place_ships` takes no arguments, so all that a search can vary is how long it looks. */
const fleets = (check: string, isLong = false): Probe => ({
  subject: "place_ships",
  runs: 1,
  sketches: fc.constant({
    name: `${isLong ? DRAWS_FOR_FLEETS : "many"} fleets: ${check}`,
    judge: "fleet",
    options: isLong ? { check, draws: DRAWS_FOR_FLEETS } : { check },
    keys: judgedCase("fleet", { check, draws: isLong ? DRAWS_FOR_FLEETS : undefined }),
  }),
});

/** The game with each shot that the bot could not have chosen changed to one that it could. */
function byTheRule(bot: Bot, game: Game): Game {
  const fleet = fleetOf(game);
  let history: History = [];
  for (const wish of game.shots) {
    const { squares } = allowedShots(bot, history);
    const shot = includesSquare(squares, wish) ? wish : pick(squares, wish[0] + wish[1]);
    if (shot) history = fire(fleet, history, shot);
  }
  return { ...game, shots: history.map(([square]) => square) };
}

const nextShots = (bot: Bot, check: "allowed" | "coverage", runs: number): Probe => ({
  subject: `${bot}_computer`,
  runs,
  sketches: positions([1, 5])
    .map((game) => byTheRule(bot, game))
    .filter((game) => {
      const history = historyAfter(fleetOf(game), game.shots);
      const isFree = bot === "easy" || history.every(([, outcome]) => outcome !== "HIT");
      return !isWon(fleetOf(game), history) && (check === "allowed" || isFree);
    })
    .map((game) => {
      const [fleet, { shots }] = [fleetOf(game), game];
      const history = historyAfter(fleet, shots).map(
        ([square, outcome]) => `${outcome} ${showSquare(square)}`,
      );
      return {
        name: `${check === "allowed" ? "the next shot" : "every free square can come up"} after ${history.join(", ") || "no shots"}`,
        judge: "shot-position",
        options: { bot, fleet, shots, check, draws: SEARCH_DRAWS },
        keys: judgedCase("shot-position", {
          bot,
          fleet,
          shots,
          check: check === "allowed" ? undefined : check,
        }),
      };
    }),
});

const wholeGames = (bot: Bot): Probe => ({
  subject: `${bot}_computer`,
  runs: 10,
  sketches: fc.noShrink(fc.nat(99_999)).map((seed) => {
    const fleet = placeShips(seededRandom(seed));
    return {
      name: `a whole game against random fleet ${seed}`,
      judge: "whole-games",
      options: { bot, fleets: [fleet] },
      keys: judgedCase("whole-games", { bot, fleets: [fleet] }),
    };
  }),
});

const botProbes = (bot: Bot): Probe[] => [
  nextShots(bot, "allowed", 300),
  wholeGames(bot),
  nextShots(bot, "coverage", 3),
];

const FLEET_RULES = ["types", "sizes", "straight", "on-board", "no-overlap"];

/** Random cases for the placement functions and both bots. */
export const computerOpponent: Family = {
  games: [wholeGames("harder"), wholeGames("easy")],
  probes: [
    locations("types", 1, BOARD_SIZE, 10),
    locations("fits", -2, BOARD_SIZE + 2, 50),
    locations("coverage", 1, BOARD_SIZE, 8),
    shipSquares,
    conflicts,
    ...FLEET_RULES.map((check) => fleets(check, true)),
    fleets("variety"),
    fleets("coverage"),
    fromHistory("get_all_shots"),
    ...botProbes("easy"),
    fromHistory("get_hits"),
    validShots,
    stepping("apply_direction"),
    stepping("find_opposite_shot"),
    ...botProbes("harder"),
  ],
};
