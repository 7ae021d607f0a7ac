import type { Figure } from "../../../model/failure.ts";
import { allowedShots, type Bot } from "../../rules/allowed-shots.ts";
import type { Square } from "../../rules/board.ts";
import { drawBoard, type Layer } from "../../rules/draw-board.ts";
import type { History, Outcome } from "../../rules/history.ts";

const SUNK_NOTE =
  "When a ship sinks, the game rewrites all of its entries in previous_shots to SUNK, " +
  "so a HIT always belongs to a ship that is still afloat.";

/** Sentences of advice, and then the fact about the game that the handout leaves out, wherever it could matter. */
export function withSunkNote(bot: Bot, history: History, ...advice: (string | undefined)[]): string {
  const matters = bot === "harder" || history.some(([, outcome]) => outcome === "SUNK");
  return [...advice, matters && SUNK_NOTE].filter(Boolean).join(" ");
}

/** The board with a history and the squares allowed next, and `marks` drawn over them. */
export function drawPosition(bot: Bot, history: History, ...marks: Layer[]): Figure {
  const shots = (wanted: Outcome): Square[] =>
    history.filter(([, outcome]) => outcome === wanted).map(([square]) => square);
  return drawBoard([
    { symbol: "o", meaning: "MISS", tone: "muted", squares: shots("MISS") },
    { symbol: "X", meaning: "HIT", squares: shots("HIT") },
    { symbol: "#", meaning: "SUNK", tone: "muted", squares: shots("SUNK") },
    { symbol: "+", meaning: "allowed next", tone: "good", squares: allowedShots(bot, history).squares },
    ...marks,
  ]);
}

/** The picture and advice for a position in which a bot raised or was stopped. */
export function illustrateShot(bot: Bot, history: History): { figure: Figure; advice: string } {
  return {
    figure: drawPosition(bot, history),
    advice: withSunkNote(bot, history, situationAdvice(bot, history)),
  };
}

/** What the handout asks of a bot in this position. */
export function situationAdvice(bot: Bot, history: History): string {
  const { because } = allowedShots(bot, history);
  if (because === "line") {
    return "Two hits lie side by side and their line can go on, so those opposite candidates come before all others.";
  }
  if (because === "neighbour") {
    return "No line of hits can go on here, so the candidates are the valid squares directly above, below, left and right of each HIT.";
  }
  if (history.length === 0) return "On the first turn previous_shots is empty, and any square will do.";
  if (bot === "easy") return "Any square of the board that is not in previous_shots will do.";
  return "There is no HIT to follow here, so there are no candidates: return a random unshot square.";
}
