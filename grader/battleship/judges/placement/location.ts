import type { Round, Subject } from "../../../model/judge.ts";
import type { Value } from "../../../model/value.ts";
import { showSomeSquares } from "../../rules/board.ts";
import { drawBoard } from "../../rules/draw-board.ts";
import { Foul, type GameJudge } from "../foul.ts";
import { answered, drawsToCover, oncePer, rounds, searched, showCount, Unseen } from "../sampling.ts";
import {
  CHOOSE,
  canFit,
  checkFits,
  checkTypes,
  legalTopLefts,
  readLocation,
  showShip,
} from "./check-location.ts";

/** `draws` counts for each size. */
interface Options {
  check: "types" | "fits" | "coverage";
  sizes: number[];
  draws?: number;
}

const callsOf = oncePer(({ sizes }: Options) => sizes.map((size) => ({ size, args: [[size]] })));

/** Checks `choose_orientation_and_location` on ships of the given sizes. */
export const shipLocation: GameJudge<Options> = {
  problems: ({ check, sizes }) =>
    sizes.flatMap((size, index) => {
      if (check !== "coverage" || canFit(size)) return [];
      const message = `A ship of size ${size} fits nowhere, so it has no places to cover.`;
      return { path: ["sizes", index], message, fix: 'Move it to a case with "check: fits".' };
    }),
  async question(subject, options) {
    if (options.check !== "coverage") return checkEach(subject, options);
    for (const { size, args } of callsOf(options)) await checkCoverage(subject, size, args);
  },
};

async function checkEach(subject: Subject, options: Options): Promise<void> {
  const check = options.check === "types" ? checkTypes : checkFits;
  const all = callsOf(options).flatMap((call) => rounds(options.draws).map((times) => ({ ...call, times })));
  const refusals: [size: number, answer: Value][] = [];
  let hadLocation = false;
  for await (const [{ size }, answers] of answered(subject, CHOOSE, all)) {
    for (const answer of answers) {
      if (check(size, answer, subject.language).topLeft) hadLocation = true;
      else refusals.push([size, answer]);
    }
  }
  // None has the right type, but a function that gives nothing else has shown nothing.
  if (!hadLocation) for (const [size, answer] of refusals) checkFits(size, answer, subject.language);
}

/** Every legal place must come up. An illegal one is left for other cases to charge. */
async function checkCoverage(subject: Subject, size: number, args: Round["args"]): Promise<void> {
  const across = new Unseen(legalTopLefts(size, false));
  // A ship of one square is the same ship either way round.
  const down = size === 1 ? across : new Unseen(legalTopLefts(size, true));
  const missing = (): number => (size === 1 ? across.size : across.size + down.size);
  const draws = drawsToCover(missing());
  for await (const answers of searched(subject, CHOOSE, { args, draws, missing })) {
    for (const answer of answers) {
      const { vertical, topLeft } = readLocation(size, answer, subject.language);
      if (topLeft) (vertical ? down : across).see(topLeft);
    }
  }
  if (missing() === 0) return;

  const vertical = down.size > across.size;
  const [legal, never] = [legalTopLefts(size, vertical), [...(vertical ? down : across).values()]];
  const ship = size === 1 ? "ship of size 1" : showShip(size, vertical);
  const isNeverTurned = never.length === legal.length;
  const missed = isNeverTurned ? `placed a ${ship}` : `started a ${ship} at ${showSomeSquares(never)}`;
  throw new Foul({
    reason: `In ${showCount(draws)} calls, ${CHOOSE} never ${missed}.`,
    advice: isNeverTurned
      ? "Draw the orientation at random on every call, and then a location that fits it."
      : "Every place where the ship fits must be possible. Only the direction in which it grows needs a shorter range. " +
        "Check both ends of each: randint(a, b) includes b, but range(a, b) does not.",
    code: [`${CHOOSE}(${size})`],
    expected: `each of the ${legal.length} top-left squares where it fits, sooner or later`,
    actual: isNeverTurned ? "none of them" : `only ${legal.length - never.length} of them`,
    figure: drawBoard([
      { symbol: "+", meaning: "came up", tone: "good", squares: legal },
      { symbol: "?", meaning: "fits, but never came up", tone: "bad", squares: never },
    ]),
  });
}
