import type { JudgeFailure, Round, Subject } from "../../../model/judge.ts";
import { allowedShots, type Bot } from "../../rules/allowed-shots.ts";
import { includesSquare, type Square } from "../../rules/board.ts";
import { type History, historyOfValue, historyValue } from "../../rules/history.ts";
import { readSquare } from "../../rules/read-square.ts";
import { answered, ROUND } from "../sampling.ts";
import { botFunction, checkShot, shotCode } from "./check-shot.ts";
import { illustrateShot } from "./illustrate-shot.ts";

/** Histories that go to a bot in one batch, each often enough that a random pick gets its chance to go wrong. */
interface Batch extends Round {
  positions: { history: History; allowed: readonly Square[] }[];
}

/** Questions for a bot, prepared once for every submission. */
export interface Questions {
  bot: Bot;
  batches: Batch[];
}

/** At least `draws` questions on these histories, shortest first so that a failure is as simple as can be. */
export function prepareQuestions(bot: Bot, histories: readonly History[], draws: number): Questions {
  const sorted = histories.toSorted((a, b) => a.length - b.length);
  const batches: Batch[] = [];
  const repeats = Math.ceil(draws / sorted.length);
  for (let start = 0; start < sorted.length; start += ROUND) {
    const part = sorted.slice(start, start + ROUND);
    const positions = part.map((history) => ({ history, allowed: allowedShots(bot, history).squares }));
    const args = part.map((history) => [historyValue(history)]);
    const most = Math.floor(ROUND / part.length);
    for (let left = repeats; left > 0; left -= most)
      batches.push({ positions, args, times: Math.min(left, most) });
  }
  return { bot, batches };
}

/** The first answer to the questions that the handout does not allow. */
export async function findWrongShot(
  subject: Subject,
  questions: Questions,
): Promise<JudgeFailure | undefined> {
  const { bot, batches } = questions;
  illustrateCalls(subject, bot);
  for await (const [{ positions, times }, answers] of answered(subject, botFunction(bot), batches)) {
    for (const [index, { history, allowed }] of positions.entries()) {
      const wrong = answers.slice(index * times, (index + 1) * times).find((answer) => {
        const square = readSquare(answer, subject.language);
        return !square || !includesSquare(allowed, square);
      });
      if (wrong !== undefined) return checkShot(bot, history, wrong, subject.language).failure;
    }
  }
  return undefined;
}

const REPEATED_CALLS =
  "The bot is called many times, for different games, so it must keep nothing from one call to the next.";

/** Has the engine draw the board if a call to the bot raises or is stopped. */
export function illustrateCalls(subject: Subject, bot: Bot): void {
  subject.illustrate(([argument = []]) => {
    const history = historyOfValue(argument);
    const { figure, advice } = illustrateShot(bot, history);
    return { figure, advice: [advice, REPEATED_CALLS].join(" ").trim(), code: shotCode(bot, history) };
  });
}
