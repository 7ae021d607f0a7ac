// One answer of choose_orientation_and_location.
import { type Language, tupleItems, type Value } from "../../../model/value.ts";
import { ALL_SQUARES, BOARD_SIZE, isOnBoard, type Square, showSquare } from "../../rules/board.ts";
import { drawBoard } from "../../rules/draw-board.ts";
import { readSquare, showReturned, squareAdvice, unfinishedAdvice } from "../../rules/read-square.ts";
import { Foul } from "../foul.ts";

/** The function that these checks are about. */
export const CHOOSE = "choose_orientation_and_location";

interface Location {
  vertical: boolean;
  topLeft: Square | null;
}

/** Whether a ship of this size can go anywhere on the board. */
export const canFit = (size: number): boolean => size >= 1 && size <= BOARD_SIZE;

const fits = (size: number, vertical: boolean, topLeft: Square): boolean =>
  isOnBoard(topLeft) && topLeft[vertical ? 1 : 0] + size <= BOARD_SIZE;

/** The top-left squares at which a ship fits. */
export const legalTopLefts = (size: number, vertical: boolean): Square[] =>
  ALL_SQUARES.filter((square) => fits(size, vertical, square));

/** A ship in words, with the value that stands for its orientation. */
export const showShip = (size: number, vertical: boolean): string =>
  `${vertical ? "vertical (True)" : "horizontal (False)"} ship of size ${size}`;

function foul(size: number, answer: Value, what: string, advice?: string): Foul {
  const expected = canFit(size) ? "(True, (x, y)) or (False, (x, y))" : "(True, None) or (False, None)";
  const code = [`${CHOOSE}(${size})`];
  return new Foul({ reason: `${CHOOSE} ${what}.`, advice, code, expected, actual: showReturned(answer) });
}

const MISTYPED = "did not return a pair of a bool and a location";

/** The location that an answer stands for, taking 1 for True and a list for a tuple, so that such a slip is charged once. */
export function readLocation(size: number, answer: Value, language: Language): Location {
  const items = tupleItems(answer, "javascript");
  const [orientation, coords = null] = items ?? [];
  const topLeft = readSquare(coords, "javascript");
  const isOrientation = typeof orientation === "boolean" || orientation === 0 || orientation === 1;
  if (items?.length === 2 && coords === null) return { vertical: orientation === true, topLeft: null };
  if (items?.length === 2 && topLeft && isOrientation) return { vertical: Boolean(orientation), topLeft };
  throw foul(size, answer, MISTYPED, typeAdvice(answer, language));
}

/** The same, but the types must be the handout's. */
export function checkTypes(size: number, answer: Value, language: Language): Location {
  const advice = typeAdvice(answer, language);
  if (advice) throw foul(size, answer, MISTYPED, advice);
  return readLocation(size, answer, language);
}

function typeAdvice(answer: Value, language: Language): string | undefined {
  const items = tupleItems(answer, language);
  if (items?.length !== 2) {
    const pair = "Return a tuple of two things, (orientation, coords), also when coords is None.";
    return [unfinishedAdvice(answer), pair].filter(Boolean).join(" ");
  }
  const [orientation, coords = null] = items;
  if (typeof orientation !== "boolean") {
    return "The orientation comes first, and is always True or False themselves: not 1, 0, None or a string.";
  }
  if (coords === null || readSquare(coords, language)) return undefined;
  return squareAdvice(coords, language) ?? "The location comes second, as an (x, y) tuple of two ints.";
}

/** The same, but the ship must fit there, or have no location if it fits nowhere. */
export function checkFits(size: number, answer: Value, language: Language): Location {
  const location = readLocation(size, answer, language);
  const { vertical, topLeft } = location;
  if (canFit(size) === (topLeft === null)) {
    const what = topLeft
      ? `gave a location for a ship of size ${size}, which cannot be placed`
      : `gave no location for a ship of size ${size}, which fits on the board`;
    const advice = `A ship can be placed if its size is from 1 to BOARD_SIZE, which is ${BOARD_SIZE}.`;
    throw foul(size, answer, what, advice);
  }
  if (topLeft === null || fits(size, vertical, topLeft)) return location;

  const squares = legalTopLefts(size, vertical);
  const [lastX, lastY] = squares.at(-1) ?? [];
  throw new Foul({
    reason: `A ${showShip(size, vertical)} at ${showSquare(topLeft)} does not fit on the board.`,
    advice: `It grows in ${vertical ? "y" : "x"} from its top-left square. Remember that random.randint(a, b) can return b itself.`,
    code: [`${CHOOSE}(${size})  # random, so it may take several tries`],
    expected: `x from 0 to ${lastX} and y from 0 to ${lastY}`,
    actual: showReturned(answer),
    figure: drawBoard([
      { symbol: "+", meaning: "allowed top-left square", tone: "good", squares },
      { symbol: "!", meaning: "your top-left square", tone: "bad", squares: [topLeft] },
    ]),
  });
}
