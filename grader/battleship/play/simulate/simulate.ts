import {
  easyComputer,
  harderComputer,
  placeShips,
  type Random,
  seededRandom,
} from "../../../../reference/src/index.ts";
import type { RunContext } from "../../../engine/context.ts";
import { counted } from "../../../support/wording.ts";
import { botFunction } from "../../judges/bots/check-shot.ts";
import type { Bot } from "../../rules/allowed-shots.ts";
import type { Fleet } from "../../rules/board.ts";
import { fire, type History, isWon } from "../../rules/history.ts";
import { bugText } from "../bug-text.ts";
import { histograms, type Series } from "./histograms.ts";
import { playStudentGames } from "./student-games.ts";

/** What to simulate, and where the report goes. Without a `student`, the reference plays alone. */
export interface Simulation {
  games: number;
  seed: number;
  student?: RunContext;
  color: boolean;
  write(text: string): void;
}

/** Plays each bot against the same seeded fleets as the reference's. Resolves to whether it met no bug. */
export async function simulate({ games, seed, student, color, write }: Simulation): Promise<boolean> {
  const random = seededRandom(seed);
  const fleets = Array.from({ length: games }, () => placeShips(random));
  write(`Shots to win, over ${counted(games, "game")} with seed ${seed}. Fewer is better.\n`);
  let isSound = true;
  for (const bot of ["easy", "harder"] as const) {
    write(`\n${botFunction(bot)}\n`);
    const record = student && (await playStudentGames(student, bot, fleets));
    const yours: Series[] = record?.shots ? [{ name: "yours", shots: record.shots }] : [];
    const reference: Series = { name: "reference", shots: playReferenceGames(bot, fleets, random) };
    write(`${histograms([...yours, reference]).join("\n")}\n`);
    if (!record?.bug) continue;
    isSound = false;
    const lead = record.shots
      ? `Your bot made ${counted(record.forbidden, "shot")} that the handout does not allow. The first:`
      : "Your bot could not finish its games:";
    write(`\n${lead}\n\n${bugText(record.bug, color)}`);
  }
  return isSound;
}

const BOTS = { easy: easyComputer, harder: harderComputer };

/** The shots that the reference's bot needs to sink each fleet. */
function playReferenceGames(bot: Bot, fleets: readonly Fleet[], random: Random): number[] {
  return fleets.map((fleet) => {
    let history: History = [];
    while (!isWon(fleet, history)) history = fire(fleet, history, BOTS[bot](history, random));
    return history.length;
  });
}
