import { allowedShots } from "../../rules/allowed-shots.ts";
import { type Fleet, includesSquare, indexOf, type Square } from "../../rules/board.ts";
import { fire, type History, historyAfter, isWon } from "../../rules/history.ts";
import { type Situation, situationOf } from "./situations.ts";

/** A fleet, and any shots fired at it before the search begins. */
export interface Opening {
  fleet: Fleet;
  shots?: Square[];
}

/** A position that a correct harder bot can get into. */
export interface State {
  history: History;
  situation: Situation;
}

/** The most states that one layout may have. Touching ships multiply them. */
export const MAX_STATES = 10_000;

// By content, because the cases that share a layout each hold their own copy of it.
const explored = new Map<string, State[] | undefined>();

/** Every state from each first hit until no HIT is left, or nothing if there are more than `MAX_STATES`. */
export function reachableStates(layout: Opening): State[] | undefined {
  const key = JSON.stringify([layout.fleet, layout.shots]);
  if (!explored.has(key)) explored.set(key, explore(layout));
  return explored.get(key);
}

function explore({ fleet, shots = [] }: Opening): State[] | undefined {
  const states: State[] = [];
  const seen = new Set<bigint>();
  const visit = (before: History, shotBefore: bigint, square: Square): void => {
    // Two orders of the same shots are one state, unless they end differently: bots go wrong on the last shot.
    const last = BigInt(indexOf(square));
    const shot = shotBefore | (1n << last);
    const key = (shot << 6n) | last;
    if (seen.has(key) || states.length > MAX_STATES) return;
    seen.add(key);
    const history = fire(fleet, before, square);
    if (isWon(fleet, history)) return;
    const allowed = allowedShots("harder", history);
    states.push({ history, situation: situationOf(fleet, history, allowed) });
    if (allowed.because !== "random") for (const next of allowed.squares) visit(history, shot, next);
  };

  const opening = historyAfter(fleet, shots);
  for (const first of fleet.flat()) if (!includesSquare(shots, first)) visit(opening, 0n, first);
  return states.length > MAX_STATES ? undefined : states;
}
