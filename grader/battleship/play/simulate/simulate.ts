import { easyComputer, harderComputer, placeShips, seededRandom } from "../../../../reference/src/index.ts";
import type { RunContext } from "../../../engine/context.ts";
import type { Subject } from "../../../model/judge.ts";
import type { Value } from "../../../model/value.ts";
import { counted } from "../../../support/wording.ts";
import { botFunction, checkShot } from "../../judges/bots/shot.ts";
import { type Game, playGames } from "../../judges/bots/whole-games.ts";
import { ROUND } from "../../judges/sampling.ts";
import { allowedShots, type Bot } from "../../rules/allowed-shots.ts";
import { type Fleet, includesSquare, type Square } from "../../rules/board.ts";
import { fire, type History, isWon } from "../../rules/history.ts";
import { readSquare } from "../../rules/read-square.ts";
import { bugText } from "../bug-text.ts";
import { positionCase, turnOf } from "../duel/referee.ts";
import { histograms, type Series } from "./histograms.ts";

/** What to simulate, and where the report goes. Without a `student`, the reference plays alone. */
export interface Simulation {
  games: number;
  seed: number;
  student?: RunContext;
  color: boolean;
  write(text: string): void;
}

const REFERENCE = { easy: easyComputer, harder: harderComputer };

/** Plays each bot against the same seeded fleets as the reference's. Resolves to whether it met no bug. */
export async function simulate({ games, seed, student, color, write }: Simulation): Promise<boolean> {
  const random = seededRandom(seed);
  const fleets = Array.from({ length: games }, () => placeShips(random));
  write(`Shots to win, over ${counted(games, "game")} with seed ${seed}. Fewer is better.\n`);
  let isSound = true;
  for (const bot of ["easy", "harder"] as const) {
    write(`\n${botFunction(bot)}\n`);
    const record = student && (await playStudentGames(student, bot, fleets));
    const yours: Series[] = record?.shots.length === games ? [{ name: "yours", shots: record.shots }] : [];
    const shots = fleets.map((fleet) => {
      let history: History = [];
      while (!isWon(fleet, history)) history = fire(fleet, history, REFERENCE[bot](history, random));
      return history.length;
    });
    write(`${histograms([...yours, { name: "reference", shots }]).join("\n")}\n`);
    if (!record || !("bug" in record)) continue;
    isSound = false;
    const lead = yours[0]
      ? `Your bot made ${counted(record.forbidden, "shot")} that the handout does not allow. The first:`
      : "Your bot could not finish its games:";
    write(`\n${lead}\n\n${bugText(record.bug, color)}`);
  }
  return isSound;
}

/**
 * The shots that a student's bot takes to sink each fleet. A forbidden shot at a free square is counted, and its game
 * goes on. The bug is the one that ended the games, or else the first forbidden shot.
 */
async function playStudentGames(context: RunContext, bot: Bot, fleets: readonly Fleet[]) {
  const record = { shots: [] as number[], forbidden: 0 };
  let atFault: Game | undefined;
  const play = async (subject: Subject): Promise<void> => {
    let first: [Game, Value] | undefined;
    const judge = (game: Game, answer: Value): Square => {
      atFault = game;
      return checkShot(bot, game.history, answer, subject.language);
    };
    const shotIn = (game: Game, answer: Value): Square => {
      const square = readSquare(answer, subject.language);
      const isAllowed = (rule: Bot) =>
        square && includesSquare(allowedShots(rule, game.history).squares, square);
      if (square && isAllowed(bot)) return square;
      if (!square || !isAllowed("easy")) return judge(game, answer);
      record.forbidden += 1;
      first ??= [{ ...game }, answer];
      return square;
    };
    // In the judges' batches, so that a bot has the time that it has in `check`.
    for (let start = 0; start < fleets.length; start += ROUND) {
      const some = fleets.slice(start, start + ROUND);
      const games = await playGames(subject, bot, some, { shotIn, onStop: (game) => (atFault = game) });
      record.shots.push(...games.map(({ history }) => history.length));
    }
    if (first) judge(...first);
  };
  const turn = await turnOf(context, botFunction(bot), play, () =>
    positionCase({ bot, fleet: atFault?.fleet ?? [], shots: atFault?.history.map(([shot]) => shot) ?? [] }),
  );
  return { ...record, ...turn };
}
