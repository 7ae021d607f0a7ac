import type { Bot } from "../../rules/allowed-shots.ts";
import type { Fleet, Square } from "../../rules/board.ts";
import type { Bug } from "../bug.ts";

/** All that the game page needs of the student's code, whether a server or the page itself runs it. */
export interface Opponent {
  /** Starts a game on freshly loaded code. */
  placeShips(): Promise<Turn<Fleet>>;
  /** After a bug, the code is loaded afresh. Otherwise it keeps its state, as in the course's game. */
  shoot(position: Position): Promise<Turn<Square>>;
}

/** A bot, the player's fleet, and the shots that the bot has fired at it. */
export interface Position {
  bot: Bot;
  fleet: Fleet;
  shots: readonly Square[];
}

/** A move that the handout allows, with anything that the code printed on the way, or else why there is none. */
export type Turn<Move> = { move: Move; printed?: string } | { bug: Bug };
