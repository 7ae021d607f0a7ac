import type { GrowthRule } from "../../model/judge.ts";
import { tuple, type Value } from "../../model/value.ts";
import {
  ALL_SQUARES,
  type Fleet,
  includesSquare,
  indexOf,
  type Ship,
  type Square,
  showSquare,
} from "./board.ts";

/** What a shot did. */
export type Outcome = "MISS" | "HIT" | "SUNK";

/** A bot's `previous_shots`: oldest first. */
export type History = readonly (readonly [square: Square, outcome: Outcome])[];

/** The history after one more shot. As in the course's game, every entry of a ship that sinks becomes SUNK. */
export function fire(fleet: Fleet, history: History, square: Square): History {
  const ship = fleet.find((squares) => includesSquare(squares, square));
  if (!ship) return [...history, [square, "MISS"]];
  const after: History = [...history, [square, "HIT"]];
  const hits = after.filter((entry) => entry[1] === "HIT" && includesSquare(ship, entry[0]));
  if (hits.length < ship.length) return after;
  return after.map((entry) => (hits.includes(entry) ? [entry[0], "SUNK"] : entry));
}

/** The history after these shots, in order. */
export function historyAfter(fleet: Fleet, shots: readonly Square[]): History {
  return shots.reduce<History>((history, square) => fire(fleet, history, square), []);
}

/** The squares that have this outcome now. */
export const squaresWith = (history: History, outcome: Outcome): Square[] =>
  history.filter((entry) => entry[1] === outcome).map((entry) => entry[0]);

/** Whether every ship has sunk. */
export function isWon(fleet: Fleet, history: History): boolean {
  return squaresWith(history, "SUNK").length === fleet.reduce((sum, ship) => sum + ship.length, 0);
}

// A run holds some 20,000 entries, and a board has only 192 different ones.
const ENTRIES: Record<Outcome, Value[]> = { MISS: [], HIT: [], SUNK: [] };

function entryValue(square: Square, member: Outcome): Value {
  ENTRIES[member][indexOf(square)] ??= tuple(tuple(...square), { enum: "Outcome", member });
  return ENTRIES[member][indexOf(square)] as Value;
}

/** A history of shots on the board, as the argument that a bot receives. */
export const historyValue = (history: History): Value =>
  history.map(([square, outcome]) => entryValue(square, outcome));

/** What `fire` does to a `historyValue`, for a driver to play on by itself. */
export function firingRule(fleet: Fleet): GrowthRule {
  const entriesOf = (ship: Ship, outcome: Outcome): Value[] =>
    ship.map((square) => entryValue(square, outcome));
  const outcomeAt = (square: Square): Outcome => (includesSquare(fleet.flat(), square) ? "HIT" : "MISS");
  return {
    appends: ALL_SQUARES.map((square) => [tuple(...square), entryValue(square, outcomeAt(square))]),
    swaps: fleet.map((ship) => [entriesOf(ship, "HIT"), entriesOf(ship, "SUNK")]),
  };
}

/** The history that `historyValue` made this argument from. */
export function historyOfValue(value: Value): History {
  const entries = value as { tuple: [{ tuple: [number, number] }, { enum: string; member: Outcome }] }[];
  return entries.map(({ tuple: [square, outcome] }) => [square.tuple, outcome.member]);
}

/** One entry of a history as Python. */
export const showEntry = ([square, outcome]: History[number]): string =>
  `(${showSquare(square)}, ${outcome})`;

const SHOTS_PER_LINE = 4;

/** Lines of Python that assign a history to `previous_shots`. */
export function historyCode(history: History): string[] {
  const entries = history.map(showEntry);
  if (entries.length < SHOTS_PER_LINE) return [`previous_shots = [${entries.join(", ")}]`];
  const lines = ["previous_shots = ["];
  for (let start = 0; start < entries.length; start += SHOTS_PER_LINE) {
    lines.push(`    ${entries.slice(start, start + SHOTS_PER_LINE).join(", ")},`);
  }
  return [...lines, "]"];
}
