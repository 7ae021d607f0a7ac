import type { JudgeFailure, Subject } from "../../../model/judge.ts";
import { counted } from "../../../support/wording.ts";
import { BOARD_SIZE, type Fleet, SHIP_SIZES, type Ship } from "../../rules/board.ts";
import { drawsToSee, ROUND, showCount } from "../sampling.ts";
import { checkFleet, drawFleet, NO_ARGUMENTS } from "./check-fleet.ts";
import { LEAST_SHARE_IN_FLEET, placesFor } from "./fleet-odds.ts";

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

const totalStepsLeft = (all: Sightings[]): number => all.reduce((sum, one) => sum + stepsLeft(one), 0);

/** A layout that never changes, or a size of ship that hardly moves or never turns. */
export async function findLackOfVariety(subject: Subject): Promise<JudgeFailure | undefined> {
  let fleets = await drawFleets(subject);
  if (!Array.isArray(fleets)) return fleets;
  const [first = []] = fleets;
  if (new Set(fleets.map(String)).size === 1) return fixedFinding(first);

  const all = blankSightings(first);
  // While a ship has steps left, at least half of its places would take one.
  const patience = drawsToSee(totalStepsLeft(all), LEAST_SHARE_IN_FLEET / 2);
  let drawnAtLastStep = 0;
  for (let drawn = ROUND; Array.isArray(fleets); drawn += ROUND) {
    const before = totalStepsLeft(all);
    for (const fleet of fleets) for (const ship of fleet) note(all, ship);
    const behind = all.find((sightings) => stepsLeft(sightings) > 0);
    if (!behind) return undefined;
    if (totalStepsLeft(all) < before) drawnAtLastStep = drawn;
    if (drawn - drawnAtLastStep >= patience) return narrowFinding(behind, drawn, first);
    fleets = await drawFleets(subject);
  }
  return fleets;
}

async function drawFleets(subject: Subject): Promise<Fleet[] | JudgeFailure> {
  const fleets: Fleet[] = [];
  for (const answer of await subject.call("place_ships", NO_ARGUMENTS, ROUND)) {
    const { fleet, failure } = checkFleet(answer, subject.language, []);
    if (failure) return failure;
    fleets.push(fleet);
  }
  return fleets;
}

// The sizes come from the fleet itself, since wrong sizes are another case's to charge.
function blankSightings(fleet: Fleet): Sightings[] {
  const own = fleet.map((ship) => ship.length).filter((size) => size > 1 && size <= BOARD_SIZE);
  const sizes = new Set(own.length > 0 ? own : SHIP_SIZES);
  return [...sizes].map((size) => ({ size, places: new Set(), orientations: new Set() }));
}

function note(all: Sightings[], ship: Ship): void {
  const sightings = all.find(({ size }) => size === ship.length);
  if (!sightings || stepsLeft(sightings) === 0) return;
  const [xs, ys] = [ship.map((square) => square[0]), ship.map((square) => square[1])];
  const orientation = Math.min(...xs) === Math.max(...xs) ? "vertical" : "horizontal";
  sightings.orientations.add(orientation);
  sightings.places.add(`${Math.min(...xs)} ${Math.min(...ys)} ${orientation}`);
}

const ADVICE = "Every call must draw a new orientation and location for each ship, as place_ship(size) does.";

function fixedFinding(fleet: Fleet): JudgeFailure {
  return {
    reason: `place_ships returned the same layout ${ROUND} times in a row.`,
    advice: ADVICE,
    code: ["place_ships()", "place_ships()"],
    expected: "a new random layout on each call",
    actual: "always the one below",
    figure: drawFleet(fleet),
  };
}

function narrowFinding(
  { size, places, orientations }: Sightings,
  drawn: number,
  example: Fleet,
): JudgeFailure {
  const seen = counted(places.size, "place");
  const neverTurned = places.size > 1 && orientations.size === 1;
  const how = neverTurned ? `was always ${[...orientations].join()}` : `lay in only ${seen}`;
  return {
    reason: `In ${showCount(drawn)} calls of place_ships, a ship of size ${size} ${how}.`,
    advice: ADVICE,
    code: ["place_ships()", "place_ships()"],
    expected: `both orientations, and at least ${placesNeeded(size)} of the ${placesFor(size)} places where it fits`,
    actual: neverTurned ? `${seen}, all ${[...orientations].join()}` : seen,
    figure: drawFleet(example),
  };
}
