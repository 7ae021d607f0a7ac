import type { Bot } from "../game/allowed-shots.ts";
import type { Fleet } from "../game/board.ts";
import { fleetProblems } from "../game/fleet-problems.ts";
import { fire, type History, historyValue, isWon } from "../game/history.ts";
import type { Judge } from "../judge.ts";
import { illustrateCalls } from "./ask-bot.ts";
import { botFunction, checkShot } from "./check-shot.ts";

/** One game is played against each fleet. */
export interface GamesOptions {
  bot: Bot;
  fleets: Fleet[];
}

/** Lets a bot play until every ship has sunk. An allowed shot is always a new one, so every game ends. */
export const wholeGames: Judge<GamesOptions> = {
  problems: ({ fleets }) => fleets.flatMap((fleet, index) => fleetProblems(fleet, ["fleets", index])),
  async run(subject, { bot, fleets }) {
    illustrateCalls(subject, bot);
    let games = fleets.map((fleet) => ({ fleet, history: [] as History }));
    // The games move in step, so that a turn of all of them is one round trip.
    while (games.length > 0) {
      const args = games.map(({ history }) => [historyValue(history)]);
      const answers = await subject.call(botFunction(bot), args);
      for (const [index, game] of games.entries()) {
        const { square, finding } = checkShot(bot, game.history, answers[index] ?? null, subject.language);
        if (finding) return finding;
        game.history = fire(game.fleet, game.history, square);
      }
      games = games.filter(({ fleet, history }) => !isWon(fleet, history));
    }
    return undefined;
  },
};
