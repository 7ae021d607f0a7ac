import type { Growth, Subject } from "../../../model/judge.ts";
import type { Value } from "../../../model/value.ts";
import type { Bot } from "../../rules/allowed-shots.ts";
import type { Fleet, Square } from "../../rules/board.ts";
import { fleetProblems } from "../../rules/fleet-problems.ts";
import { fire, firingRule, type History, historyValue, isWon } from "../../rules/history.ts";
import type { GameJudge } from "../foul.ts";
import { oncePer, ROUND } from "../sampling.ts";
import { illustrateCalls, questionsOn } from "./ask-bot.ts";
import { botFunction, checkShot } from "./shot.ts";

/** One game is played against each fleet. */
interface Options {
  bot: Bot;
  fleets: Fleet[];
}

/** A fleet under fire. */
export interface Game {
  fleet: Fleet;
  history: History;
}

// Bots often treat the first turn apart, and a few games would try it only a few times.
const openingOf = oncePer(({ bot }: Options) => questionsOn(bot, [[]]));

const ruleOf = oncePer(firingRule);

/** Lets a bot play until every ship has sunk. An allowed shot is always a new one, so every game ends. */
export const wholeGames: GameJudge<Options> = {
  needs: ["Outcome"],
  problems: ({ fleets }) => fleets.flatMap((fleet, index) => fleetProblems(fleet, ["fleets", index])),
  async question(subject, options) {
    const { bot, fleets } = options;
    await openingOf(options)(subject);
    await playGames(subject, bot, fleets, {
      shotIn: ({ history }, answer) => checkShot(bot, history, answer, subject.language),
      ahead: (games) => ({
        turns: Math.ceil(ROUND / games.length),
        rules: games.map(({ fleet }) => ruleOf(fleet)),
      }),
    });
  },
};

/** How `playGames` treats the bot's answers. */
interface Play {
  shotIn(game: Game, answer: Value): Square;
  /** The turns that the driver may play by itself. */
  ahead?(games: readonly Game[]): Growth;
  /** Learns in which game the bot raised or was stopped. */
  onStop?(game: Game | undefined): void;
}

/** Has a bot sink each fleet. The games move in step, so that all of them share a round trip. */
export async function playGames(subject: Subject, bot: Bot, fleets: Fleet[], play: Play): Promise<Game[]> {
  const all = fleets.map((fleet): Game => ({ fleet, history: [] }));
  for (let games = all; games.length > 0; games = games.filter((one) => !isWon(one.fleet, one.history))) {
    const args: (readonly Value[])[] = games.map(({ history }) => [historyValue(history)]);
    illustrateCalls(subject, bot, (failed) => play.onStop?.(games[args.indexOf(failed)]));
    const answers = await subject.call(botFunction(bot), args, 1, play.ahead?.(games));
    for (const [index, game] of games.entries())
      game.history = fire(game.fleet, game.history, play.shotIn(game, answers[index] ?? null));
  }
  return all;
}
