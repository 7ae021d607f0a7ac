/** A square, as zero-indexed x and y. The origin is at the top left. */
export type Coords = readonly [x: number, y: number];

/** What a shot did. When a ship sinks, the game rewrites all of its hits to SUNK. */
export type Outcome = "MISS" | "HIT" | "SUNK";

/** One entry in a bot's history. */
export type Shot = readonly [coords: Coords, outcome: Outcome];

/** The shot found open water. */
export const MISS = "MISS";

/** The shot struck a ship that is still afloat. */
export const HIT = "HIT";

/** The shot struck a ship that has since gone down. */
export const SUNK = "SUNK";
