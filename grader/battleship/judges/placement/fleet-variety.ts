// docs/methods.md derives the odds in this file.
import type { Round, Subject } from "../../../model/judge.ts";
import { counted } from "../../../support/wording.ts";
import { BOARD_SIZE, type Fleet, mooringOf, SHIP_SIZES, type Ship } from "../../rules/board.ts";
import { Foul } from "../foul.ts";
import { drawsToSee, FAIR_SHARE, ROUND, showCount } from "../sampling.ts";
import { checkFleet, drawFleet } from "./check-fleet.ts";

/** The places where a ship of two or more squares fits on an empty board. */
export const placesFor = (size: number): number => 2 * BOARD_SIZE * (BOARD_SIZE - size + 1);

/** The most places that a ship on the board can take from a new one: those in its own line, and those across it. */
function placesBlocked(placed: number, size: number): number {
  const starts = BOARD_SIZE - size + 1;
  return Math.min(placed + size - 1, starts) + placed * Math.min(size, starts);
}

/** The least chance that ships dropped at random miss one another, wherever the first of them lies. */
function chanceOfNoConflict(sizes: readonly number[]): number {
  return sizes.reduce((chance, size, index) => {
    const blocked = sizes.slice(0, index).reduce((sum, placed) => sum + placesBlocked(placed, size), 0);
    return chance * (1 - blocked / placesFor(size));
  }, 1);
}

/** The least share of its uniform probability that any place of any one ship has in a finished fleet. */
export const LEAST_SHARE_IN_FLEET: number =
  FAIR_SHARE ** SHIP_SIZES.length *
  Math.min(...SHIP_SIZES.map((size, index) => chanceOfNoConflict([size, ...SHIP_SIZES.toSpliced(index, 1)])));

/** The one list of arguments that `place_ships` is called with. */
export const NO_ARGUMENTS: Round["args"] = [[]];

/** One batch of fleets, which need not be legal. */
export const drawFleets = async (subject: Subject, times = ROUND): Promise<Fleet[]> =>
  (await subject.call("place_ships", NO_ARGUMENTS, times)).map((one) => checkFleet(one, subject.language));

/** Where the ships of one size have been. */
interface Sightings {
  size: number;
  places: Set<string>;
  orientations: Set<"vertical" | "horizontal">;
}

// Far fewer than all, so that a range which is too short in choose_orientation_and_location is charged only there.
const placesNeeded = (size: number): number => Math.ceil(placesFor(size) / 3);

const stepsLeft = ({ size, places, orientations }: Sightings): number =>
  Math.max(placesNeeded(size) - places.size, 0) + 2 - orientations.size;

/** The layout must change, and each size of ship must move and turn. */
export async function checkVariety(subject: Subject): Promise<void> {
  let fleets = await drawFleets(subject);
  const [first = []] = fleets;
  const foul = (reason: string, expected: string, actual: string): Foul => {
    const advice =
      "Every call must draw a new orientation and location for each ship, as place_ship(size) does.";
    const code = ["place_ships()", "place_ships()"];
    return new Foul({ reason, advice, code, expected, actual, figure: drawFleet(first) });
  };
  if (fleets.every((fleet) => `${fleet}` === `${first}`)) {
    const reason = `place_ships returned the same layout ${ROUND} times in a row.`;
    throw foul(reason, "a new random layout on each call", "always the one below");
  }

  // The sizes come from the fleet itself, since wrong sizes are another case's to charge.
  const own = first.map((ship) => ship.length).filter((size) => size > 1 && size <= BOARD_SIZE);
  const sizes = [...new Set(own.length > 0 ? own : SHIP_SIZES)];
  const all = sizes.map((size): Sightings => ({ size, places: new Set(), orientations: new Set() }));
  const allStepsLeft = (): number => all.reduce((sum, one) => sum + stepsLeft(one), 0);
  // While a ship has steps left, at least half of its places would take one.
  const patience = drawsToSee(allStepsLeft(), LEAST_SHARE_IN_FLEET / 2);
  for (let [drawn, drawnAtLastStep] = [ROUND, 0]; ; drawn += ROUND) {
    const before = allStepsLeft();
    for (const ship of fleets.flat()) note(all, ship);
    const behind = all.find((sightings) => stepsLeft(sightings) > 0);
    if (!behind) return;
    if (allStepsLeft() < before) drawnAtLastStep = drawn;
    if (drawn - drawnAtLastStep >= patience) throw foul(...narrowness(behind, drawn));
    fleets = await drawFleets(subject);
  }
}

function note(all: Sightings[], ship: Ship): void {
  const sightings = all.find(({ size }) => size === ship.length);
  if (!sightings || stepsLeft(sightings) === 0) return;
  const { x, y, isVertical } = mooringOf(ship);
  sightings.orientations.add(isVertical ? "vertical" : "horizontal");
  sightings.places.add(`${x} ${y} ${isVertical}`);
}

function narrowness({ size, places, orientations }: Sightings, drawn: number): [string, string, string] {
  const seen = counted(places.size, "place");
  const only = places.size > 1 && orientations.size === 1 && [...orientations].join();
  return [
    `In ${showCount(drawn)} calls of place_ships, a ship of size ${size} ${only ? `was always ${only}` : `lay in only ${seen}`}.`,
    `both orientations, and at least ${placesNeeded(size)} of the ${placesFor(size)} places where it fits`,
    only ? `${seen}, all ${only}` : seen,
  ];
}
