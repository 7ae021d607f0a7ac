// The player's ships while they are being placed.
import {
  ALL_SQUARES,
  includesSquare,
  isOnBoard,
  type Mooring,
  SHIP_SIZES,
  squaresAt,
} from "../../rules/board.ts";

/** One entry for each of `SHIP_SIZES`. A ship that is still in the dock has none. */
export type Moorings = readonly (Mooring | undefined)[];

/** Whether the ship at an index may lie here: on the board, and clear of the others. */
export function fits(moorings: Moorings, index: number, mooring: Mooring): boolean {
  const taken = moorings.flatMap((other, at) => (other && at !== index ? squaresAt(other) : []));
  return squaresAt(mooring).every((square) => isOnBoard(square) && !includesSquare(taken, square));
}

function freeMoorings(moorings: Moorings, index: number, size: number, isVertical: boolean): Mooring[] {
  return ALL_SQUARES.map(([x, y]) => ({ x, y, size, isVertical })).filter((one) =>
    fits(moorings, index, one),
  );
}

/** The free mooring in the same direction that is closest to the wanted one. */
export function nearestFree(moorings: Moorings, index: number, wanted: Mooring): Mooring | undefined {
  const distance = ({ x, y }: Mooring): number => Math.hypot(x - wanted.x, y - wanted.y);
  const free = freeMoorings(moorings, index, wanted.size, wanted.isVertical);
  return free.sort((a, b) => distance(a) - distance(b))[0];
}

/** The next free mooring in a direction, past any ship that is in the way. */
export function nextFree(moorings: Moorings, index: number, dx: number, dy: number): Mooring | undefined {
  let mooring = moorings[index];
  while (mooring && isOnBoard([mooring.x, mooring.y])) {
    mooring = { ...mooring, x: mooring.x + dx, y: mooring.y + dy };
    if (fits(moorings, index, mooring)) return mooring;
  }
  return undefined;
}

/** Every ship at a random free mooring. Even the last ship always has some left. */
export function scattered(random: () => number = Math.random): Moorings {
  const placed: (Mooring | undefined)[] = [];
  for (const [index, size] of SHIP_SIZES.entries()) {
    const free = [true, false].flatMap((isVertical) => freeMoorings(placed, index, size, isVertical));
    placed.push(free[Math.floor(random() * free.length)]);
  }
  return placed;
}
