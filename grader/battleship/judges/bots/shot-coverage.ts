import type { JudgeFailure, Subject } from "../../../model/judge.ts";
import { counted } from "../../../support/wording.ts";
import { allowedShots, type Bot } from "../../rules/allowed-shots.ts";
import { indexOf, isOnBoard, showSomeSquares } from "../../rules/board.ts";
import { type History, historyValue } from "../../rules/history.ts";
import { readSquare } from "../../rules/read-square.ts";
import { oncePer } from "../once-per.ts";
import { drawsToCover, searched, showCount } from "../sampling.ts";
import { illustrateCalls } from "./ask-bot.ts";
import { botFunction, checkShot, shotCode } from "./check-shot.ts";
import { drawPosition, withSunkNote } from "./illustrate-shot.ts";

const argsOf = oncePer((history: History) => [[historyValue(history)]]);

/** The allowed squares that a bot never chooses. A forbidden shot is left for other cases to charge. */
export async function findUnreachedSquares(
  subject: Subject,
  bot: Bot,
  history: History,
): Promise<JudgeFailure | undefined> {
  illustrateCalls(subject, bot);
  const { squares } = allowedShots(bot, history);
  const unreached = new Map(squares.map((square) => [indexOf(square), square]));
  const draws = drawsToCover(squares.length);
  const search = { args: argsOf(history), draws, missing: () => unreached.size };
  for await (const answers of searched(subject, botFunction(bot), search)) {
    for (const answer of answers) {
      const square = readSquare(answer, subject.language);
      if (!square) return checkShot(bot, history, answer, subject.language).failure;
      if (isOnBoard(square)) unreached.delete(indexOf(square));
    }
  }
  if (unreached.size === 0) return undefined;

  const never = [...unreached.values()];
  const reached = squares.length - never.length;
  return {
    reason: `In ${showCount(draws)} calls, ${botFunction(bot)} never chose ${showSomeSquares(never)}.`,
    advice: withSunkNote(bot, history, coverageAdvice(bot, history, reached)),
    code: shotCode(bot, history),
    expected: `each of the ${counted(squares.length, "unshot square")}, sooner or later`,
    actual: `only ${reached} of them`,
    figure: drawPosition(bot, history, { symbol: "?", meaning: "never chosen", tone: "bad", squares: never }),
  };
}

function coverageAdvice(bot: Bot, history: History, reached: number): string {
  if (bot === "harder" && history.some(([, outcome]) => outcome === "SUNK")) {
    return "There is no HIT here, so any unshot square must be possible. A SUNK square gives no candidates.";
  }
  return reached <= 1
    ? "The shot must be drawn at random, afresh on every call."
    : "Every unshot square must be possible. Check both ends of each range: randint(a, b) includes b, but range(a, b) does not.";
}
