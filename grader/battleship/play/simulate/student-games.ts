import type { RunContext } from "../../../engine/context.ts";
import type { JudgeFailure, Subject } from "../../../model/judge.ts";
import type { Value } from "../../../model/value.ts";
import { illustrateCalls } from "../../judges/bots/ask-bot.ts";
import { botFunction, checkShot } from "../../judges/bots/check-shot.ts";
import { ROUND } from "../../judges/sampling.ts";
import { allowedShots, type Bot } from "../../rules/allowed-shots.ts";
import { type Fleet, includesSquare, type Square } from "../../rules/board.ts";
import { fire, type History, historyValue, isWon } from "../../rules/history.ts";
import { readSquare } from "../../rules/read-square.ts";
import type { Bug } from "../bug.ts";
import { question, shotBug } from "../duel/question.ts";

/** Games that take their turns together. It is the judges' batch, so a bot has the time that it has in `check`. */
const GAMES_AT_ONCE = ROUND;

/** How a student's bot did. */
export interface BotRecord {
  /** The shots that each game took. Absent if a bug ended the games. */
  shots?: number[];
  /** Shots that could be played, but that the handout does not allow. */
  forbidden: number;
  /** The bug that ended the games, or else the first forbidden shot. */
  bug?: Bug;
}

interface Game {
  fleet: Fleet;
  history: History;
}

/** Has a student's bot sink each fleet. A forbidden shot at a free square is counted, and its game goes on. */
export async function playStudentGames(
  context: RunContext,
  bot: Bot,
  fleets: readonly Fleet[],
): Promise<BotRecord> {
  const shots: number[] = [];
  let forbidden = 0;
  let firstForbidden: (Game & { failure?: JudgeFailure }) | undefined;
  let failedGame: Game = { fleet: [], history: [] };

  /** One shot in each game. Gives a failure only for an answer that cannot be played. */
  const playRound = async (subject: Subject, games: readonly Game[]): Promise<JudgeFailure | undefined> => {
    const args: (readonly Value[])[] = games.map(({ history }) => [historyValue(history)]);
    // The judges explain a call that fails. On the way, this learns which game it was in.
    const illustrate: Subject["illustrate"] = (explain) =>
      subject.illustrate((failed) => {
        failedGame = games[args.indexOf(failed)] ?? failedGame;
        return explain(failed);
      });
    illustrateCalls({ ...subject, illustrate }, bot);
    const answers = await subject.call(botFunction(bot), args);
    for (const [index, game] of games.entries()) {
      const answer = answers[index] ?? null;
      const { square, failure } = checkShot(bot, game.history, answer, subject.language);
      const played = square ?? playable(game.history, readSquare(answer, subject.language));
      if (!played) {
        failedGame = game;
        return failure;
      }
      if (failure) {
        forbidden += 1;
        firstForbidden ??= { ...game, failure };
      }
      game.history = fire(game.fleet, game.history, played);
    }
    return undefined;
  };

  const { failure } = await question(context, botFunction(bot), async (subject) => {
    for (let start = 0; start < fleets.length; start += GAMES_AT_ONCE) {
      const games = fleets.slice(start, start + GAMES_AT_ONCE).map((fleet): Game => ({ fleet, history: [] }));
      for (
        let open = games;
        open.length > 0;
        open = open.filter((game) => !isWon(game.fleet, game.history))
      ) {
        const failure = await playRound(subject, open);
        if (failure) return failure;
      }
      shots.push(...games.map(({ history }) => history.length));
    }
    failedGame = firstForbidden ?? failedGame;
    return firstForbidden?.failure;
  });

  const position = { bot, fleet: failedGame.fleet, shots: failedGame.history.map(([square]) => square) };
  const bug = failure && shotBug(context.assignment, position, failure);
  return { shots: shots.length === fleets.length ? shots : undefined, forbidden, bug };
}

function playable(history: History, square: Square | undefined): Square | undefined {
  return square && includesSquare(allowedShots("easy", history).squares, square) ? square : undefined;
}
