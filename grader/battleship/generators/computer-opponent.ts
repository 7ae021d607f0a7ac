import fc, { type Arbitrary } from "fast-check";
import { placeShips, seededRandom } from "../../../reference/index.ts";
import type { Family, JudgeSketch, Probe, Watch } from "../../authoring/generate/sketch.ts";
import { counted } from "../../support/wording.ts";
import { judgedCase } from "../judged-case.ts";
import { FLEET_RULES } from "../judges/placement/check-fleet.ts";
import { allowedShots, type Bot } from "../rules/allowed-shots.ts";
import { BOARD_SIZE, includesSquare, type Square, showSquare, showSquares } from "../rules/board.ts";
import { fire, type History, historyAfter, isWon, showEntry } from "../rules/history.ts";
import { games, line, pick } from "./games.ts";

const STRAIGHT = [2, 3, 4, 5].flatMap((length) => [line(length), line(length, true)]);

/** Games in progress on the handout's board, with so many ships. */
const positions = (least: number, most: number) =>
  games(STRAIGHT, [BOARD_SIZE, BOARD_SIZE], [least, most], [0, 10]).map((game) => ({
    ...game,
    fleet: game.ships.map(({ squares }) => squares),
  }));

const squares = fc.tuple(fc.nat(BOARD_SIZE - 1), fc.nat(BOARD_SIZE - 1));

/** A function that has one right answer. Each of `calls` is a case's name, and then the arguments. */
const calling = (subject: string, calls: Arbitrary<string[]>, watch: Watch = "result"): Probe => ({
  subject,
  sketches: calls.map(([name = "", ...args]) => ({
    name,
    lines: [{ run: `${subject}(${args.join(", ")})`, watch }],
  })),
});

const ships = fc
  .tuple(squares, fc.integer({ min: 1, max: BOARD_SIZE }), fc.boolean())
  .map(([[x, y], size, isVertical]) => {
    const room = BOARD_SIZE - size + 1;
    const corner = showSquare(isVertical ? [x, y % room] : [x % room, y]);
    const name = `a ${isVertical ? "vertical" : "horizontal"} ship of size ${size} at ${corner}`;
    return [name, corner, `${size}`, isVertical ? "True" : "False"];
  });

/** One more ship, or None, against those that are placed. */
const conflicts = fc.tuple(positions(0, 5), positions(0, 4)).map(([{ fleet }, other]) => {
  const [ship] = other.fleet;
  const name = ship?.[0] ? `a ship of size ${ship.length} at ${showSquare(ship[0])}` : "None";
  const placed = `[${fleet.map(showSquares).join(", ")}]`;
  return [`${name} against ${counted(fleet.length, "ship")}`, ship ? showSquares(ship) : "None", placed];
});

const histories = positions(0, 3).map(({ fleet, shots }) => {
  const history = historyAfter(fleet, shots);
  const name = `a history of ${history.map(([, outcome]) => outcome).join(", ") || "no shots"}`;
  return [name, `[${history.map(showEntry).join(", ")}]`];
});

/** A square that may be off the board or shot already. */
const targets = positions(0, 0).map(({ target, shots }) => {
  const name = `${showSquare(target)} after ${counted(shots.length, "shot")}`;
  return [name, showSquare(target), showSquares(shots)];
});

const steps = fc.tuple(squares, fc.constantFrom<Square>([1, 0], [0, 1], [-1, 0], [0, -1])).map((pair) => {
  const args = pair.map(showSquare);
  return [args.join(" with the direction "), ...args];
});

/** `inSearch` are options for the search alone, which the written case leaves out. */
function judged(name: string, judge: string, options: Record<string, unknown>, inSearch = {}): JudgeSketch {
  return { name, judge, options: { ...options, ...inSearch }, keys: judgedCase(judge, options) };
}

const locations = (check: string, min: number, max: number, runs: number): Probe => ({
  subject: "choose_orientation_and_location",
  runs,
  sketches: fc
    .integer({ min, max })
    .map((size) => judged(`a ship of size ${size}: ${check}`, "ship-location", { check, sizes: [size] })),
});

/** `place_ships` takes no arguments, so all that a search can vary is how long it looks. */
const fleets = (check: string, draws?: number): Probe => ({
  subject: "place_ships",
  runs: 1,
  sketches: fc.constant(judged(`${draws ?? "many"} fleets: ${check}`, "fleet", { check, draws })),
});

/** A search asks each position only this often. The written case asks as often as any other. */
const SEARCH_DRAWS = 12;

const nextShots = (bot: Bot, runs: number, check?: "coverage"): Probe => ({
  subject: `${bot}_computer`,
  runs,
  sketches: positions(1, 5)
    .map(({ fleet, shots }) => {
      // Each shot that the bot could not have chosen becomes one that it could.
      const history = shots.reduce<History>((before, wish) => {
        const allowed = allowedShots(bot, before).squares;
        const shot = includesSquare(allowed, wish) ? wish : pick(allowed, wish[0] + wish[1]);
        return shot ? fire(fleet, before, shot) : before;
      }, []);
      return { fleet, history };
    })
    .filter(
      ({ fleet, history }) =>
        !isWon(fleet, history) && (!check || allowedShots(bot, history).because === "random"),
    )
    .map(({ fleet, history }) => {
      const past = history.map(([square, outcome]) => `${outcome} ${showSquare(square)}`).join(", ");
      const name = `${check ? "every free square can come up" : "the next shot"} after ${past || "no shots"}`;
      const shots = history.map(([square]) => square);
      return judged(name, "shot-position", { bot, fleet, shots, check }, { draws: SEARCH_DRAWS });
    }),
});

const wholeGames = (bot: Bot): Probe => ({
  subject: `${bot}_computer`,
  runs: 10,
  sketches: fc.noShrink(fc.nat(99_999)).map((seed) => {
    const fleets = [placeShips(seededRandom(seed))];
    return judged(`a whole game against random fleet ${seed}`, "whole-games", { bot, fleets });
  }),
});

const botProbes = (bot: Bot): Probe[] => [
  nextShots(bot, 300),
  wholeGames(bot),
  nextShots(bot, 3, "coverage"),
];

/** Random cases for the placement functions and both bots. */
export const computerOpponent: Family = {
  games: [wholeGames("harder"), wholeGames("easy")],
  probes: [
    locations("types", 1, BOARD_SIZE, 10),
    locations("fits", -2, BOARD_SIZE + 2, 50),
    locations("coverage", 1, BOARD_SIZE, 8),
    calling("generate_ship_coordinates", ships),
    calling("is_conflict", conflicts),
    ...FLEET_RULES.map((check) => fleets(check, 2000)),
    fleets("variety"),
    fleets("coverage"),
    // The handout gives no order for the squares that these pick out of a history.
    calling("get_all_shots", histories, "items"),
    ...botProbes("easy"),
    calling("get_hits", histories, "items"),
    calling("is_valid_shot", targets),
    calling("apply_direction", steps),
    calling("find_opposite_shot", steps),
    ...botProbes("harder"),
  ],
};
