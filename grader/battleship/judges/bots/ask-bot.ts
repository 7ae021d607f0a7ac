import type { Round, Subject } from "../../../model/judge.ts";
import type { Value } from "../../../model/value.ts";
import { type Allowed, allowedShots, type Bot } from "../../rules/allowed-shots.ts";
import { type History, historyOfValue, historyValue } from "../../rules/history.ts";
import { answered, DEFAULT_DRAWS, ROUND, rounds } from "../sampling.ts";
import { botFunction, checkShot, explainPosition, situationAdvice } from "./shot.ts";

/**
 * At least `draws` questions on these histories, prepared once for every submission. The shortest come first, so that a
 * failure is as simple as can be, and each is repeated, so that a random pick gets its chance to go wrong.
 */
export function questionsOn(
  bot: Bot,
  histories: readonly History[],
  draws = DEFAULT_DRAWS,
): (subject: Subject) => Promise<void> {
  const waiting = histories.toSorted((a, b) => a.length - b.length);
  const batches: (Round & { positions: [History, Allowed][] })[] = [];
  while (waiting.length > 0) {
    const part = waiting.splice(0, ROUND);
    const positions = part.map((history): [History, Allowed] => [history, allowedShots(bot, history)]);
    const args = part.map((history) => [historyValue(history)]);
    for (const times of rounds(Math.ceil(draws / histories.length), Math.floor(ROUND / part.length)))
      batches.push({ positions, args, times });
  }
  return async (subject) => {
    illustrateCalls(subject, bot);
    for await (const [{ positions, times }, answers] of answered(subject, botFunction(bot), batches)) {
      for (const [index, [history, allowed]] of positions.entries()) {
        for (const answer of answers.slice(index * times, (index + 1) * times))
          checkShot(bot, history, answer, subject.language, allowed);
      }
    }
  };
}

const REPEATED_CALLS =
  "The bot is called many times, for different games, so it must keep nothing from one call to the next.";

/** Has the engine draw the board if a call to the bot raises or is stopped. `onStop` learns which call that was. */
export function illustrateCalls(subject: Subject, bot: Bot, onStop?: (args: readonly Value[]) => void): void {
  subject.illustrate((args) => {
    onStop?.(args);
    const history = historyOfValue(args[0] ?? []);
    const explained = explainPosition(bot, history, [situationAdvice(bot, history)]);
    return { ...explained, advice: `${explained.advice} ${REPEATED_CALLS}` };
  });
}
