import type { JudgeFailure, Subject } from "../../../model/judge.ts";
import type { Value } from "../../../model/value.ts";
import { indexOf, isOnBoard, type Square, showSomeSquares } from "../../rules/board.ts";
import { drawBoard } from "../../rules/draw-board.ts";
import { drawsToCover, searched, showCount } from "../sampling.ts";
import { CHOOSE, checkLocationTypes, showOrientation } from "./check-location.ts";
import { legalTopLefts, readLocation } from "./read-location.ts";

const byIndex = (squares: Square[]): Map<number, Square> =>
  new Map(squares.map((square) => [indexOf(square), square]));

/** The legal places that a ship of this size never gets. An illegal one is left for other cases to charge. */
export async function findUnreachedLocations(
  subject: Subject,
  size: number,
  args: readonly Value[][],
): Promise<JudgeFailure | undefined> {
  const horizontal = byIndex(legalTopLefts(size, false));
  // A ship of one square is the same ship either way round.
  const vertical = size === 1 ? horizontal : byIndex(legalTopLefts(size, true));
  const missing = (): number => (size === 1 ? horizontal.size : horizontal.size + vertical.size);
  const draws = drawsToCover(missing());
  for await (const answers of searched(subject, CHOOSE, { args, draws, missing })) {
    for (const answer of answers) {
      const location = readLocation(answer);
      if (!location) return checkLocationTypes(size, answer, subject.language);
      const unreached = location.vertical ? vertical : horizontal;
      if (location.topLeft && isOnBoard(location.topLeft)) unreached.delete(indexOf(location.topLeft));
    }
  }
  if (missing() === 0) return undefined;
  const isVertical = vertical.size > horizontal.size;
  return unreachedFinding(size, isVertical, [...(isVertical ? vertical : horizontal).values()], draws);
}

function unreachedFinding(size: number, vertical: boolean, never: Square[], draws: number): JudgeFailure {
  const legal = legalTopLefts(size, vertical);
  const ship = size === 1 ? "ship of size 1" : `${showOrientation(vertical)} ship of size ${size}`;
  const isNeverTurned = never.length === legal.length;
  const missed = isNeverTurned ? `placed a ${ship}` : `started a ${ship} at ${showSomeSquares(never)}`;
  return {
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
  };
}
