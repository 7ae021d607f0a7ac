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

/** One way in which a fleet breaks the handout's rules. */
export interface BrokenRule {
  /** Completes "place_ships ...". */
  what: string;
  expected: string;
  advice: string;
  /** The squares to point at, and what they are. */
  mark?: { meaning: string; squares: readonly Square[] };
}

const longestFirst = (sizes: readonly number[]): string => sizes.toSorted((a, b) => b - a).join(", ");

function wrongSizes(fleet: Fleet): BrokenRule | undefined {
  const [sizes, due] = [longestFirst(fleet.map((ship) => ship.length)), longestFirst(SHIP_SIZES)];
  if (sizes === due) return undefined;
  return {
    what: `returned ships of sizes ${sizes}`,
    expected: `ships of sizes ${due}`,
    advice:
      "Place exactly one ship for each entry of SHIP_SIZES. After a conflict, try that size again until it fits.",
  };
}

function bentShip(fleet: Fleet): BrokenRule | undefined {
  const ship = fleet.find((squares) => !isStraight(squares));
  if (!ship) return undefined;
  return {
    what: `returned a ship that is not one unbroken line: ${showSquares(ship.slice(0, BOARD_SIZE))}`,
    expected: "ships that each lie along one row or one column",
    advice: "From one square of a ship to the next, one coordinate goes up by 1 and the other stays.",
    mark: { meaning: "the broken ship", squares: ship },
  };
}

function offBoard(fleet: Fleet): BrokenRule | undefined {
  for (const ship of fleet) {
    const square = ship.find((candidate) => !isOnBoard(candidate));
    if (!square) continue;
    return {
      what: `put part of a ship off the board, at ${showSquare(square)}`,
      expected: `every x and y from 0 to ${BOARD_SIZE - 1}`,
      advice: "If choose_orientation_and_location or generate_ship_coordinates fails too, mend that first.",
      mark: { meaning: "the ship that runs off the board", squares: ship },
    };
  }
  return undefined;
}

function overlap(fleet: Fleet): BrokenRule | undefined {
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
}

/** The rules for a legal fleet, by the `check` that a case names. */
export const FLEET_RULES = {
  sizes: wrongSizes,
  straight: bentShip,
  "on-board": offBoard,
  "no-overlap": overlap,
} satisfies Record<string, (fleet: Fleet) => BrokenRule | undefined>;
