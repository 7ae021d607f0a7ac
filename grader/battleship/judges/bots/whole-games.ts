import type { Judge } from "../../../model/judge.ts";
import type { Bot } from "../../rules/allowed-shots.ts";
import type { Fleet } from "../../rules/board.ts";
import { fleetProblems } from "../../rules/fleet-problems.ts";
import { fire, firingRule, type History, historyValue, isWon } from "../../rules/history.ts";
import { oncePer } from "../once-per.ts";
import { DEFAULT_DRAWS, ROUND } from "../sampling.ts";
import { findWrongShot, prepareQuestions } from "./ask-bot.ts";
import { botFunction, checkShot } from "./check-shot.ts";

/** One game is played against each fleet. */
export interface GamesOptions {
  bot: Bot;
  fleets: Fleet[];
}

// Bots often treat the first turn apart, and a few games would try it only a few times.
const openingOf = oncePer(({ bot }: GamesOptions) => prepareQuestions(bot, [[]], DEFAULT_DRAWS));

const ruleOf = oncePer(firingRule);

/** Lets a bot play until every ship has sunk. An allowed shot is always a new one, so every game ends. */
export const wholeGames: Judge<GamesOptions> = {
  needs: ["Outcome"],
  problems: ({ fleets }) => fleets.flatMap((fleet, index) => fleetProblems(fleet, ["fleets", index])),
  async run(subject, options) {
    const { bot, fleets } = options;
    const wrongOpening = await findWrongShot(subject, openingOf(options));
    if (wrongOpening) return wrongOpening;
    let games = fleets.map((fleet) => ({ fleet, history: [] as History }));
    // The games move in step, so that all of them share a round trip.
    while (games.length > 0) {
      const args = games.map(({ history }) => [historyValue(history)]);
      const turns = Math.ceil(ROUND / games.length);
      const rules = games.map(({ fleet }) => ruleOf(fleet));
      const answers = await subject.call(botFunction(bot), args, 1, { turns, rules });
      for (const [index, game] of games.entries()) {
        const { square, failure } = checkShot(bot, game.history, answers[index] ?? null, subject.language);
        if (failure) return failure;
        game.history = fire(game.fleet, game.history, square);
      }
      games = games.filter(({ fleet, history }) => !isWon(fleet, history));
    }
    return undefined;
  },
};
