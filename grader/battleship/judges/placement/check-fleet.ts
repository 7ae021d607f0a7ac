// One answer of place_ships.
import type { Figure } from "../../../model/failure.ts";
import type { Language, Value } from "../../../model/value.ts";
import {
  BOARD_SIZE,
  type Fleet,
  includesSquare,
  isOnBoard,
  isStraight,
  SHIP_SIZES,
  type Square,
  showSquare,
  showSquares,
} from "../../rules/board.ts";
import { drawBoard } from "../../rules/draw-board.ts";
import {
  fleetIn,
  readSquare,
  showReturned,
  squareAdvice,
  unfinishedAdvice,
} from "../../rules/read-square.ts";
import { Foul } from "../foul.ts";

/** One way in which a fleet breaks the handout's rules. */
interface Breach {
  /** Completes "place_ships ...". */
  what: string;
  expected: string;
  advice: string;
  /** The squares to point at, and what they are. */
  mark?: { meaning: string; squares: readonly Square[] };
}

const longestFirst = (sizes: readonly number[]): string => sizes.toSorted((a, b) => b - a).join(", ");

const BREACHES = {
  sizes(fleet) {
    const [sizes, due] = [longestFirst(fleet.map((ship) => ship.length)), longestFirst(SHIP_SIZES)];
    if (sizes === due) return undefined;
    return {
      what: `returned ships of sizes ${sizes}`,
      expected: `ships of sizes ${due}`,
      advice:
        "Place exactly one ship for each entry of SHIP_SIZES. After a conflict, try that size again until it fits.",
    };
  },
  straight(fleet) {
    const ship = fleet.find((squares) => !isStraight(squares));
    if (!ship) return undefined;
    return {
      what: `returned a ship that is not one unbroken line: ${showSquares(ship.slice(0, BOARD_SIZE))}`,
      expected: "ships that each lie along one row or one column",
      advice: "From one square of a ship to the next, one coordinate goes up by 1 and the other stays.",
      mark: { meaning: "the broken ship", squares: ship },
    };
  },
  "on-board"(fleet) {
    const ship = fleet.find((squares) => !squares.every(isOnBoard));
    const square = ship?.find((one) => !isOnBoard(one));
    if (!ship || !square) return undefined;
    return {
      what: `put part of a ship off the board, at ${showSquare(square)}`,
      expected: `every x and y from 0 to ${BOARD_SIZE - 1}`,
      advice: "If choose_orientation_and_location or generate_ship_coordinates fails too, mend that first.",
      mark: { meaning: "the ship that runs off the board", squares: ship },
    };
  },
  "no-overlap"(fleet) {
    const squares = fleet.flatMap((ship, index) =>
      ship.filter((square) => fleet.some((other, before) => before < index && includesSquare(other, square))),
    );
    if (!squares[0]) return undefined;
    return {
      what: `put two ships on ${showSquare(squares[0])}`,
      expected: "no square in more than one ship",
      advice:
        "Check each new ship against all the ships placed so far. A second try can conflict too, so keep trying in a loop.",
      mark: { meaning: "more than one ship", squares },
    };
  },
} satisfies Record<string, (fleet: Fleet) => Breach | undefined>;

/** One of the things that make a single fleet legal, as a case's `check` names it. */
export type FleetRule = "types" | keyof typeof BREACHES;

/** All of them. */
export const FLEET_RULES = ["types", ...Object.keys(BREACHES)] as FleetRule[];

/** The ships in an answer, which must keep `rule`. Only `types` tells a list from a tuple, so that is charged once. */
export function checkFleet(answer: Value, language: Language, rule?: FleetRule): Fleet {
  const fleet = fleetIn(answer) ?? [];
  if (fleet.length === 0 || rule === "types") checkTypes(answer, language);
  const breach: Breach | undefined = rule && rule !== "types" ? BREACHES[rule](fleet) : undefined;
  if (!breach) return fleet;
  throw new Foul({
    reason: `place_ships ${breach.what}.`,
    advice: breach.advice,
    code: ["place_ships()  # random, so it may take several tries"],
    expected: breach.expected,
    actual: showReturned(answer),
    figure: drawFleet(fleet, breach.mark),
  });
}

function checkTypes(answer: Value, language: Language): void {
  const foul = (reason: string, advice?: string): Foul => {
    const expected = "a list of ships, each a list of (x, y) tuples";
    return new Foul({ reason, advice, code: ["place_ships()"], expected, actual: showReturned(answer) });
  };
  const gave = (part: Value, due: string): string =>
    `place_ships gave ${showReturned(part)} where ${due} is due.`;
  if (!Array.isArray(answer) || answer.length === 0)
    throw foul("place_ships did not return a list of ships.", unfinishedAdvice(answer));
  for (const ship of answer) {
    if (!Array.isArray(ship) || ship.length === 0)
      throw foul(
        gave(ship, "a ship (a list of squares)"),
        "Append each ship to the result as one whole list.",
      );
    const part = ship.find((square) => !readSquare(square, language));
    if (part !== undefined)
      throw foul(gave(part, "a square (a tuple of two ints)"), squareAdvice(part, language));
  }
}

const SHIP_LETTERS = "ABCDEFGH";

/** The board with a letter for each ship, and the squares at fault marked. */
export function drawFleet(fleet: Fleet, mark?: Breach["mark"]): Figure {
  const ships = fleet.slice(0, SHIP_LETTERS.length).map((squares, index) => ({
    symbol: SHIP_LETTERS.charAt(index),
    meaning: `ship of size ${squares.length}`,
    squares,
  }));
  return drawBoard(mark ? [...ships, { symbol: "!", tone: "bad", ...mark }] : ships);
}
