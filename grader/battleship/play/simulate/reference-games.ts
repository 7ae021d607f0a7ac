import { easyComputer, harderComputer, type Random } from "../../../../reference/src/index.ts";
import type { Bot } from "../../rules/allowed-shots.ts";
import type { Fleet } from "../../rules/board.ts";
import { fire, type History, isWon } from "../../rules/history.ts";

const BOTS = { easy: easyComputer, harder: harderComputer };

/** The shots that the reference's bot needs to sink each fleet. */
export function playReferenceGames(bot: Bot, fleets: readonly Fleet[], random: Random): number[] {
  return fleets.map((fleet) => {
    let history: History = [];
    while (!isWon(fleet, history)) history = fire(fleet, history, BOTS[bot](history, random));
    return history.length;
  });
}
