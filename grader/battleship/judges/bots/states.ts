import type { OptionProblem } from "../../../model/judge.ts";
import { type Allowed, allowedShots } from "../../rules/allowed-shots.ts";
import { BOARD_SIZE, type Fleet, includesSquare, indexOf, type Square } from "../../rules/board.ts";
import { fleetProblems, squareProblems } from "../../rules/fleet-problems.ts";
import { fire, type History, historyAfter, isWon, squaresWith } from "../../rules/history.ts";
import type { GameJudge } from "../foul.ts";
import { oncePer, showCount } from "../sampling.ts";
import { questionsOn } from "./ask-bot.ts";

/** A fleet, and any shots fired at it before the search begins. */
interface Layout {
  fleet: Fleet;
  shots?: Square[];
}

/** A position that a correct harder bot can get into. Each is of just one kind, so a bug costs only its own. */
interface State {
  history: History;
  situation: string;
}

/** Without a `situation`, every state is asked. */
interface Options {
  layouts: Layout[];
  situation?: string;
  draws?: number;
}

/** The most states that one layout may have. Touching ships multiply them. */
const MAX_STATES = 10_000;

const historiesOf = ({ layouts, situation }: Options): History[] =>
  layouts
    .flatMap(reachableStates)
    .filter((state) => situation === undefined || state.situation === situation)
    .map(({ history }) => history);

const questionsOf = oncePer((options: Options) => questionsOn("harder", historiesOf(options), options.draws));

/** Asks the harder bot for its shot in every state that the handout's rule can reach. */
export const shotStates: GameJudge<Options> = {
  needs: ["Outcome"],
  problems(options) {
    const problems = options.layouts.flatMap((layout, index) => layoutProblems(layout, ["layouts", index]));
    if (problems.length > 0 || historiesOf(options).length > 0) return problems;
    const message = "These layouts never lead to such a position, so the case would ask nothing.";
    const fix =
      "Add a layout that does: one with touching ships, with a ship on the edge, or with fewer shots.";
    return [{ path: [options.situation ? "situation" : "layouts"], message, fix }];
  },
  question: (subject, options) => questionsOf(options)(subject),
};

function layoutProblems(layout: Layout, path: OptionProblem["path"]): OptionProblem[] {
  const problems = [
    ...fleetProblems(layout.fleet, [...path, "fleet"]),
    ...squareProblems(layout.shots ?? [], [...path, "shots"]),
  ];
  if (problems.length > 0 || reachableStates(layout).length <= MAX_STATES) return problems;
  const message = `This layout leads to more than ${showCount(MAX_STATES)} positions.`;
  return [{ path, message, fix: "Let fewer ships touch." }];
}

// By content, because the cases that share a layout each hold their own copy of it.
const explored = new Map<string, State[]>();

/** Every state from each first hit until no HIT is left. It stops at one more than `MAX_STATES`. */
export function reachableStates({ fleet, shots = [] }: Layout): State[] {
  const layout = JSON.stringify([fleet, shots]);
  const known = explored.get(layout);
  if (known) return known;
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
  explored.set(layout, states);
  return states;
}

const isEdge = (place: number): boolean => place === 0 || place === BOARD_SIZE - 1;

/** The kind of a position in which at least one shot has struck a ship. */
function situationOf(fleet: Fleet, history: History, allowed: Allowed): string {
  if (allowed.because === "random") return "after-sinking";
  if (squaresWith(history, "SUNK").length > 0) return "sunk-and-hit";
  const hits = squaresWith(history, "HIT");
  if (hits.length === 1) return hits.flat().some(isEdge) ? "hit-on-edge" : "one-hit";
  if (allowed.because === "neighbour") return "dead-end";
  if (!fleet.some((ship) => hits.every((hit) => includesSquare(ship, hit)))) return "touching-ships";
  if (allowed.squares.length > 1) return "open-line";
  const along = hits[0]?.[0] === hits[1]?.[0] ? 1 : 0;
  return hits.some((hit) => isEdge(hit[along])) ? "line-to-edge" : "blocked-line";
}
