// One answer of a bot, and how it is explained.
import type { JudgeFailure } from "../../../model/judge.ts";
import type { Language, Value } from "../../../model/value.ts";
import { type Allowed, allowedShots, type Bot, RULE_WORDING } from "../../rules/allowed-shots.ts";
import { BOARD_SIZE, includesSquare, isOnBoard, type Square, showSquare } from "../../rules/board.ts";
import { drawBoard, type Layer } from "../../rules/draw-board.ts";
import { type History, historyCode, type Outcome, squaresWith } from "../../rules/history.ts";
import { readSquare, showReturned, squareAdvice } from "../../rules/read-square.ts";
import { Foul } from "../foul.ts";

/** The name of the function that plays a bot. */
export const botFunction = (bot: Bot): string => `${bot}_computer`;

/** The square that a bot's answer stands for. It is a foul unless that is one of those allowed. */
export function checkShot(
  bot: Bot,
  history: History,
  answer: Value,
  language: Language,
  allowed = allowedShots(bot, history),
): Square {
  const square = readSquare(answer, language);
  if (square && includesSquare(allowed.squares, square)) return square;

  const [what, advice] = square
    ? whyForbidden(square, history, allowed)
    : ["did not return an (x, y) tuple of two ints", squareAdvice(answer, language)];
  const mark: Layer = { symbol: "!", meaning: "your shot", tone: "bad", squares: square ? [square] : [] };
  throw new Foul({
    reason: `${botFunction(bot)} ${what}.`,
    ...explainPosition(bot, history, [advice, situationAdvice(bot, history)], mark),
    expected: showAllowed(allowed),
    actual: square ? showSquare(square) : showReturned(answer),
  });
}

function whyForbidden(square: Square, history: History, { because }: Allowed): [string, advice?: string] {
  const chose = `chose ${showSquare(square)}`;
  const outcome = history.find(([shot]) => includesSquare([shot], square))?.[1];
  if (outcome) {
    const advice = "No square may be shot twice, whatever its outcome was.";
    return [`${chose}, which has already been shot (${outcome})`, advice];
  }
  if (isOnBoard(square)) return [`${chose}, but here it must shoot ${RULE_WORDING[because]}`];
  const remedy =
    because === "random"
      ? ", and random.randint(a, b) can return b itself."
      : ". Check that a candidate is valid before you return it.";
  return [`${chose}, which is off the board`, `Both x and y run from 0 to ${BOARD_SIZE - 1}${remedy}`];
}

function showAllowed({ because, squares }: Allowed): string {
  if (because === "random" && squares.length > 8) return RULE_WORDING.random;
  const shown = squares.map(showSquare).join(", ");
  return squares.length === 1 ? shown : `one of ${shown}`;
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

/** The handout leaves this out, so it is said wherever it could matter. */
const SUNK_NOTE =
  "When a ship sinks, the game rewrites all of its entries in previous_shots to SUNK, " +
  "so a HIT always belongs to a ship that is still afloat.";

/** Some advice, the Python that leads to a position, and its board with `marks` drawn over it. */
export function explainPosition(
  bot: Bot,
  history: History,
  advice: (string | undefined)[],
  ...marks: Layer[]
): Pick<JudgeFailure, "advice" | "code" | "figure"> {
  const shots = (outcome: Outcome): Square[] => squaresWith(history, outcome);
  const call = `${botFunction(bot)}(previous_shots)  # a random pick may take several tries`;
  return {
    advice: [...advice, (bot === "harder" || shots("SUNK").length > 0) && SUNK_NOTE]
      .filter(Boolean)
      .join(" "),
    code: [...historyCode(history), call],
    figure: drawBoard([
      { symbol: "o", meaning: "MISS", tone: "muted", squares: shots("MISS") },
      { symbol: "X", meaning: "HIT", squares: shots("HIT") },
      { symbol: "#", meaning: "SUNK", tone: "muted", squares: shots("SUNK") },
      { symbol: "+", meaning: "allowed next", tone: "good", squares: allowedShots(bot, history).squares },
      ...marks,
    ]),
  };
}
