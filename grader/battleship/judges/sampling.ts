// How many random results a judge asks for. docs/methods.md gives the calculation.
import type { Round, Subject } from "../../model/judge.ts";
import type { Value } from "../../model/value.ts";
import { indexOf, isOnBoard, type Square } from "../rules/board.ts";

/** The greatest chance that one random check fails a correct solution. A hundred of them stay within 1 in 10^9. */
export const RISK_PER_CHECK = 1e-11;

/** A correct solution gives each choice at least this share of its uniform probability. */
export const FAIR_SHARE = 1 / 2;

/** Calls in one batch. Each batch has the whole CPU limit, so a small one is kind to slow code. */
export const ROUND = 100;

/** How many results a search for illegal ones looks at, unless the case sets `draws`. */
export const DEFAULT_DRAWS = 200;

/** Draws after which all of `events` have happened, but for `RISK_PER_CHECK`, if each has this chance per draw. */
export function drawsToSee(events: number, leastChance: number): number {
  return Math.ceil(Math.log(RISK_PER_CHECK / events) / Math.log1p(-leastChance));
}

/** Draws after which a correct solution has made every one of this many choices. */
export const drawsToCover = (choices: number): number => drawsToSee(choices, FAIR_SHARE / choices);

/** The sizes of the batches that make up this many calls. */
export const rounds = (draws = DEFAULT_DRAWS, size = ROUND): number[] =>
  Array.from({ length: Math.ceil(draws / size) }, (_, index) => Math.min(draws - index * size, size));

const FEW_ROUNDS = 4;

/** Each round with its answers. They share one trip, but the first of many goes alone, since most faults show there. */
export async function* answered<Own extends Round>(
  subject: Subject,
  name: string,
  all: readonly Own[],
): AsyncGenerator<[Own, Value[]]> {
  const leader = all.length > FEW_ROUNDS ? 1 : 0;
  for (const [index, round] of all.entries())
    yield [
      round,
      await subject.call(name, round.args, round.times, index === leader ? all.slice(index + 1) : []),
    ];
}

/** The squares that have yet to come up, by their index. */
export class Unseen extends Map<number, Square> {
  constructor(squares: readonly Square[]) {
    super(squares.map((square) => [indexOf(square), square]));
  }

  see(square: Square): void {
    if (isOnBoard(square)) this.delete(indexOf(square));
  }
}

/** A search for results that must all come up. */
interface Search {
  args: Round["args"];
  draws: number;
  /** How many results have not come up yet. */
  missing(): number;
}

/** Each round's answers, up to the trip after which nothing is missing. Rounds that are all but sure to be needed share one. */
export async function* searched(subject: Subject, name: string, search: Search): AsyncGenerator<Value[]> {
  const { args, draws, missing } = search;
  const waiting = rounds(draws).map((times) => ({ args, times }));
  // To see all of n results takes about n ln n draws. A search that is far past that will use up its draws.
  let size = (missing() * Math.log(missing())) / ROUND;
  for (let done = 0; waiting.length > 0 && missing() > 0; size = done / 3) {
    const trip = waiting.splice(0, Math.max(1, Math.floor(size)));
    for (const [index, { times }] of trip.entries())
      yield await subject.call(name, args, times, index === 0 ? trip.slice(1) : []);
    done += trip.length;
  }
}

/** A number of draws as a report shows it: "3,762". */
export const showCount = (count: number): string => count.toLocaleString("en");

/** Remembers a result for each object, so that a whole class pays for a case's preparation only once. */
export function oncePer<Key extends object, Result>(compute: (key: Key) => Result): (key: Key) => Result {
  const results = new WeakMap<Key, Result>();
  return (key) => results.get(key) ?? (results.set(key, compute(key)).get(key) as Result);
}
