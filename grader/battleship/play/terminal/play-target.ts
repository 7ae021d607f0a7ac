import { GAME_SIZE } from "../../../../reference/layouts.ts";
import type { Position } from "../../../../reference/ship.ts";
import { showValue } from "../../../model/show-value.ts";
import { proseExcerpt } from "../../../reports/digest/excerpts.ts";
import { wrapped } from "../../../reports/text/lines.ts";
import type { StepAnswer } from "../../../runners/protocol.ts";
import { printable } from "../../../support/wording.ts";
import { showSquare } from "../../rules/board.ts";
import { bugText, offerText } from "../bug-text.ts";
import type { Stage } from "../stage.ts";
import type { Dialogue } from "./dialogue.ts";
import { type BoardBug, StudentBoard } from "./student-board.ts";
import { type Call, targetGame } from "./target-game.ts";

/** How much of an explanation a terminal of 24 lines shows above the choices. */
const LINES_IN_SIGHT = 16;

/** Input has ended, or the player has left. */
class Stopped extends Error {}

/** Plays the game of main.py, word for word, on the student's code. Resolves to whether it met no bug. */
export async function playTarget(stage: Stage, dialogue: Dialogue): Promise<boolean> {
  const board = new StudentBoard(stage);
  let isSound = true;

  const run = async (...calls: Call[]): Promise<StepAnswer[]> => {
    for (;;) {
      const answers = await board.call(calls);
      if (Array.isArray(answers)) {
        dialogue.write(printable(answers.map(({ output = "" }) => output).join("")));
        return answers;
      }
      isSound = false;
      await pause(dialogue, board, answers);
    }
  };

  try {
    const game = targetGame(await askForLayout(dialogue));
    const show = async (): Promise<void> => {
      for (const calls of [game.printBoard(), game.printShips()]) {
        dialogue.write("\n");
        await run(...calls);
      }
      dialogue.write("\n");
    };
    await run(...game.layOut);
    await show();
    let shots = 0;
    while (!game.isOver()) {
      const move = await askForMove(dialogue);
      const isUsed = game.askUsed(move);
      await run(isUsed);
      if (isUsed.returns) {
        dialogue.write(`You have already shot at ${showSquare(move)}.\n`);
        continue;
      }
      const [{ value = null } = {}] = await run(game.fire(move));
      shots += 1;
      await show();
      dialogue.write(
        `Shot at ${showSquare(move)}: ${typeof value === "string" ? printable(value) : showValue(value)}\n`,
      );
      await run(...game.askSunk());
    }
    dialogue.write(`You sank every ship in ${shots} shots.\n`);
  } catch (error) {
    if (!(error instanceof Stopped)) throw error;
    dialogue.write("\nGame stopped.\n");
  }
  return isSound;
}

async function ask(dialogue: Dialogue, prompt: string): Promise<string> {
  const line = await dialogue.ask(prompt);
  if (line === undefined) throw new Stopped();
  return line.toLowerCase();
}

async function askForLayout(dialogue: Dialogue): Promise<"standard" | "tetris"> {
  for (;;) {
    const answer = await ask(dialogue, "Which game, standard or tetris? ");
    if (answer === "standard" || answer === "tetris") return answer;
    dialogue.write("Type standard or tetris.\n");
  }
}

async function askForMove(dialogue: Dialogue): Promise<Position> {
  for (;;) {
    const words = /^([+-]?\d+)\s+([+-]?\d+)$/.exec(await ask(dialogue, "Your move (x y): "));
    const move: Position = [Number(words?.[1]) + 0, Number(words?.[2]) + 0];
    if (!words) dialogue.write("Type two whole numbers with a space between them, such as 3 4.\n");
    else if (move.every((index) => index >= 0 && index < GAME_SIZE)) return move;
    else dialogue.write(`${showSquare(move)} is off the board: x and y go from 0 to ${GAME_SIZE - 1}.\n`);
  }
}

/** Explains a bug, and returns when the player wants the call made again. Piped moves cannot answer, so they stop. */
async function pause(dialogue: Dialogue, board: StudentBoard, bug: BoardBug): Promise<void> {
  const { failure, offer, excusable } = bug;
  // On a screen, the case would push the explanation out of sight, so there it waits to be asked for.
  const shown = dialogue.isTyped ? { failure } : bug;
  const explanation = bugText(shown, dialogue.color);
  dialogue.write(`\nPaused: this game found a bug.\n\n${explanation}`);
  if (!dialogue.isTyped) throw new Stopped();
  if (explanation.split("\n").length > LINES_IN_SIGHT) {
    dialogue.write(`\n${wrapped(proseExcerpt(failure.reason), "The bug: ").join("\n")}\n`);
  }
  const choices = [
    "  retry  load your code again, once you have saved a fix, and replay your moves",
    excusable && `  skip   play on, whatever ${excusable} gives`,
    offer && "  case   show this position as a YAML test case",
    "  quit   end the game",
  ];
  for (;;) {
    dialogue.write(`\n${choices.filter(Boolean).join("\n")}\n`);
    const answer = await ask(dialogue, "What now? ");
    if (answer === "quit") throw new Stopped();
    if (answer === "retry") return;
    if (answer === "skip" && excusable) return board.excuse(excusable);
    if (answer === "case" && offer) dialogue.write(offerText(offer));
  }
}
