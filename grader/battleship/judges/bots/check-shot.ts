import type { JudgeFailure } from "../../../model/judge.ts";
import type { Language, Value } from "../../../model/value.ts";
import { type Allowed, allowedShots, type Bot, RULE_WORDING } from "../../rules/allowed-shots.ts";
import { BOARD_SIZE, includesSquare, isOnBoard, type Square, showSquare } from "../../rules/board.ts";
import { type History, historyCode } from "../../rules/history.ts";
import { readSquare, showReturned, squareAdvice } from "../../rules/read-square.ts";
import { drawPosition, situationAdvice, withSunkNote } from "./illustrate-shot.ts";

/** The name of the function that plays a bot. */
export const botFunction = (bot: Bot): string => `${bot}_computer`;

/** Python that asks a bot for its shot after a history. */
export function shotCode(bot: Bot, history: History): string[] {
  return [
    ...historyCode(history),
    `${botFunction(bot)}(previous_shots)  # a random pick may take several tries`,
  ];
}

/** The square that a bot's answer stands for if the handout allows it, or else what is wrong with it. */
export function checkShot(
  bot: Bot,
  history: History,
  answer: Value,
  language: Language,
): { square: Square; failure?: undefined } | { square?: undefined; failure: JudgeFailure } {
  const allowed = allowedShots(bot, history);
  const square = readSquare(answer, language);
  if (square && includesSquare(allowed.squares, square)) return { square };

  const choice = square
    ? `chose ${showSquare(square)}, ${whyForbidden(square, history, allowed)}`
    : undefined;
  const advice = square ? adviceOn(square, history, allowed) : squareAdvice(answer, language);
  const chosen = square ? [square] : [];
  return {
    failure: {
      reason: `${botFunction(bot)} ${choice ?? "did not return an (x, y) tuple of two ints"}.`,
      advice: withSunkNote(bot, history, advice, situationAdvice(bot, history)),
      code: shotCode(bot, history),
      expected: showAllowed(allowed),
      actual: square ? showSquare(square) : showReturned(answer),
      figure: drawPosition(bot, history, { symbol: "!", meaning: "your shot", tone: "bad", squares: chosen }),
    },
  };
}

function outcomeAt(history: History, square: Square): string | undefined {
  return history.find(([shot]) => includesSquare([shot], square))?.[1];
}

function whyForbidden(square: Square, history: History, { because }: Allowed): string {
  if (!isOnBoard(square)) return "which is off the board";
  const outcome = outcomeAt(history, square);
  if (outcome) return `which has already been shot (${outcome})`;
  return `but here it must shoot ${RULE_WORDING[because]}`;
}

function adviceOn(square: Square, history: History, { because }: Allowed): string | undefined {
  if (!isOnBoard(square)) {
    const range = `Both x and y run from 0 to ${BOARD_SIZE - 1}`;
    return because === "random"
      ? `${range}, and random.randint(a, b) can return b itself.`
      : `${range}. Check that a candidate is valid before you return it.`;
  }
  if (outcomeAt(history, square)) return "No square may be shot twice, whatever its outcome was.";
  return undefined;
}

function showAllowed({ because, squares }: Allowed): string {
  if (because === "random" && squares.length > 8) return RULE_WORDING.random;
  const shown = squares.map(showSquare).join(", ");
  return squares.length === 1 ? shown : `one of ${shown}`;
}
