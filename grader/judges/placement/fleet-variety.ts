import { counted } from "../../support/wording.ts";
import { BOARD_SIZE, type Fleet, type Ship } from "../game/board.ts";
import type { Finding, Subject } from "../judge.ts";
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

const totalStepsLeft = (records: Sightings[]): number =>
  records.reduce((sum, one) => sum + stepsLeft(one), 0);

/** A size of ship that does not move about, or never turns. */
export async function findLackOfVariety(subject: Subject): Promise<Finding | undefined> {
  let records: Sightings[] | undefined;
  let patience = 0;
  let [drawn, drawnAtLastStep, left] = [0, 0, Number.POSITIVE_INFINITY];
  while (true) {
    let latest: Fleet = [];
    for (const answer of await subject.call("place_ships", NO_ARGUMENTS, ROUND)) {
      const { fleet, finding } = checkFleet(answer, subject.language, []);
      if (finding) return finding;
      if (!records) {
        records = blankSightings(fleet);
        if (records.length === 0) return checkFleet(answer, subject.language, ["sizes"]).finding;
        // While a step is left, at least half of some ship's places would take it.
        patience = drawsToSee(totalStepsLeft(records), LEAST_SHARE_IN_FLEET / 2);
      }
      for (const ship of fleet) note(records, ship);
      latest = fleet;
    }
    drawn += ROUND;
    const behind = records?.find((record) => stepsLeft(record) > 0);
    if (!records || !behind) return undefined;
    if (totalStepsLeft(records) < left) [drawnAtLastStep, left] = [drawn, totalStepsLeft(records)];
    if (drawn - drawnAtLastStep >= patience) return varietyFinding(behind, drawn, latest);
  }
}

// The sizes come from the fleet itself, since wrong sizes are another case's to charge.
function blankSightings(fleet: Fleet): Sightings[] {
  const sizes = [...new Set(fleet.map((ship) => ship.length))].filter(
    (size) => size > 1 && size <= BOARD_SIZE,
  );
  return sizes.map((size) => ({ size, places: new Set(), orientations: new Set() }));
}

function note(records: Sightings[], ship: Ship): void {
  const record = records.find(({ size }) => size === ship.length);
  if (!record || stepsLeft(record) === 0) return;
  const [xs, ys] = [ship.map((square) => square[0]), ship.map((square) => square[1])];
  const orientation = Math.min(...xs) === Math.max(...xs) ? "vertical" : "horizontal";
  record.orientations.add(orientation);
  record.places.add(`${Math.min(...xs)} ${Math.min(...ys)} ${orientation}`);
}

function varietyFinding({ size, places, orientations }: Sightings, drawn: number, latest: Fleet): Finding {
  const isStuck = places.size === 1 || orientations.size === 2;
  const how = isStuck ? `lay in only ${counted(places.size, "place")}` : `was always ${[...orientations][0]}`;
  return {
    reason: `In ${showCount(drawn)} calls of place_ships, a ship of size ${size} ${how}.`,
    advice: "Every call must draw a new orientation and location for each ship, as place_ship(size) does.",
    code: ["place_ships()", "place_ships()"],
    expected: `both orientations, and at least ${placesNeeded(size)} of the ${placesFor(size)} places where it fits`,
    actual: `${counted(places.size, "place")}, ${[...orientations].sort().join(" and ")}`,
    figure: drawFleet(latest),
  };
}
