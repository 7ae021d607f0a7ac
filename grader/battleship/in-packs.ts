// What the packs of a Battleship assignment gain. Those of any other get none of it.
import type { Assignment } from "../model/assignment.ts";
import { GAME_STYLE } from "./play/page/styles.ts";
import { gameOf } from "./recognise.ts";

/** A second view of the web checker. */
export interface SiteGame {
  button: string;
  invitation: string;
  style: string;
}

const DUEL: SiteGame = {
  button: "Play against my bots",
  invitation: "You can then play against your bots, too.",
  style: GAME_STYLE,
};

const HOW_TO_PLAY = {
  target: "To play Battleship on your code, run `python3 main.py` if you were given that file.",
  duel: `To play Battleship on your code, drop your work on your course's web checker and press **${DUEL.button}**.`,
};

/** The game on an assignment's web checker, if it has one. */
export const siteGameOf = (assignment: Assignment): SiteGame | undefined =>
  gameOf(assignment) === "duel" ? DUEL : undefined;

/** The section that ends the student's guide, or nothing. */
export function gameGuideOf(assignment: Assignment): string {
  const game = gameOf(assignment);
  return game ? `\n## Play your game\n\n${HOW_TO_PLAY[game]}\n` : "";
}
