import type { JudgeFailure } from "../../../model/judge.ts";
import type { Language, Value } from "../../../model/value.ts";
import { BOARD_SIZE, isOnBoard, type Square, showSquare } from "../../rules/board.ts";
import { drawBoard } from "../../rules/draw-board.ts";
import { showReturned } from "../../rules/read-square.ts";
import { canFit, legalTopLefts, locationTypeAdvice, readLocation } from "./read-location.ts";

/** The function that these checks are about. */
export const CHOOSE = "choose_orientation_and_location";

/** An orientation in words, with the value that stands for it. */
export const showOrientation = (vertical: boolean): string =>
  vertical ? "vertical (True)" : "horizontal (False)";

/** What is wrong with the types of one answer. */
export function checkLocationTypes(
  size: number,
  answer: Value,
  language: Language,
): JudgeFailure | undefined {
  const advice = locationTypeAdvice(answer, language);
  if (!advice) return undefined;
  return {
    reason: `${CHOOSE} did not return a pair of a bool and a location.`,
    advice,
    code: [`${CHOOSE}(${size})`],
    expected: canFit(size) ? "(True, (x, y)) or (False, (x, y))" : "(True, None) or (False, None)",
    actual: showReturned(answer),
  };
}

/** What is wrong with the place that one answer gives. */
export function checkLocationFits(size: number, answer: Value, language: Language): JudgeFailure | undefined {
  const location = readLocation(answer);
  if (!location) return checkLocationTypes(size, answer, language);
  const { vertical, topLeft } = location;
  if (topLeft === null ? !canFit(size) : canFit(size) && fits(size, vertical, topLeft)) return undefined;

  const call = { code: [`${CHOOSE}(${size})`], actual: showReturned(answer) };
  const sizes = `A ship can be placed if its size is from 1 to BOARD_SIZE, which is ${BOARD_SIZE}.`;
  if (topLeft === null) {
    const reason = `${CHOOSE} gave no location for a ship of size ${size}, which fits on the board.`;
    return { reason, advice: sizes, ...call, expected: "(True, (x, y)) or (False, (x, y))" };
  }
  if (!canFit(size)) {
    const reason = `${CHOOSE} gave a location for a ship of size ${size}, which cannot be placed.`;
    return { reason, advice: sizes, ...call, expected: "(True, None) or (False, None)" };
  }
  return offBoardFinding(size, vertical, topLeft, call.actual);
}

function fits(size: number, vertical: boolean, topLeft: Square): boolean {
  return isOnBoard(topLeft) && topLeft[vertical ? 1 : 0] + size <= BOARD_SIZE;
}

function offBoardFinding(size: number, vertical: boolean, topLeft: Square, actual: string): JudgeFailure {
  const [along, across] = [BOARD_SIZE - size, BOARD_SIZE - 1];
  const [lastX, lastY] = vertical ? [across, along] : [along, across];
  return {
    reason: `A ${showOrientation(vertical)} ship of size ${size} at ${showSquare(topLeft)} does not fit on the board.`,
    advice: `It grows in ${vertical ? "y" : "x"} from its top-left square. Remember that random.randint(a, b) can return b itself.`,
    code: [`${CHOOSE}(${size})  # random, so it may take several tries`],
    expected: `x from 0 to ${lastX} and y from 0 to ${lastY}`,
    actual,
    figure: drawBoard([
      {
        symbol: "+",
        meaning: "allowed top-left square",
        tone: "good",
        squares: legalTopLefts(size, vertical),
      },
      { symbol: "!", meaning: "your top-left square", tone: "bad", squares: [topLeft] },
    ]),
  };
}
