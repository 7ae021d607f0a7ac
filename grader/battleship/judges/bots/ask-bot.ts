import type { JudgeFailure, Subject } from "../../../model/judge.ts";
import type { Value } from "../../../model/value.ts";
import { allowedShots, type Bot } from "../../rules/allowed-shots.ts";
import { includesSquare, type Square } from "../../rules/board.ts";
import { type History, historyOfValue, historyValue } from "../../rules/history.ts";
import { readSquare } from "../../rules/read-square.ts";
import { ROUND } from "../sampling.ts";
import { botFunction, checkShot, shotCode } from "./check-shot.ts";
import { illustrateShot } from "./illustrate-shot.ts";

/** Histories that go to a bot in one batch. */
interface Batch {
  positions: { history: History; allowed: readonly Square[] }[];
  args: Value[][];
}

/** Questions for a bot, prepared once for every submission. */
export interface Questions {
  bot: Bot;
  batches: Batch[];
  /** How often each history is asked, so that a bot which picks at random gets its chance to go wrong. */
  repeats: number;
}

/** At least `draws` questions on these histories, shortest first so that a failure is as simple as can be. */
export function prepareQuestions(bot: Bot, histories: readonly History[], draws: number): Questions {
  const sorted = histories.toSorted((a, b) => a.length - b.length);
  const batches: Batch[] = [];
  for (let start = 0; start < sorted.length; start += ROUND) {
    const part = sorted.slice(start, start + ROUND);
    batches.push({
      positions: part.map((history) => ({ history, allowed: allowedShots(bot, history).squares })),
      args: part.map((history) => [historyValue(history)]),
    });
  }
  return { bot, batches, repeats: Math.ceil(draws / sorted.length) };
}

/** The first answer to the questions that the handout does not allow. */
export async function findWrongShot(
  subject: Subject,
  questions: Questions,
): Promise<JudgeFailure | undefined> {
  const { bot, batches, repeats } = questions;
  illustrateCalls(subject, bot);
  for (const { positions, args } of batches) {
    const most = Math.floor(ROUND / args.length);
    for (let left = repeats; left > 0; left -= most) {
      const times = Math.min(left, most);
      const answers = await subject.call(botFunction(bot), args, times);
      for (const [index, { history, allowed }] of positions.entries()) {
        const wrong = answers.slice(index * times, (index + 1) * times).find((answer) => {
          const square = readSquare(answer, subject.language);
          return !square || !includesSquare(allowed, square);
        });
        if (wrong !== undefined) return checkShot(bot, history, wrong, subject.language).failure;
      }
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
