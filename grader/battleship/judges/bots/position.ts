import type { OptionProblem, Subject } from "../../../model/judge.ts";
import { counted } from "../../../support/wording.ts";
import { allowedShots, type Bot } from "../../rules/allowed-shots.ts";
import { ALL_SQUARES, type Fleet, includesSquare, type Square, showSomeSquares } from "../../rules/board.ts";
import type { Layer } from "../../rules/draw-board.ts";
import { fleetProblems, squareProblems } from "../../rules/fleet-problems.ts";
import { historyAfter, historyValue, isWon, squaresWith } from "../../rules/history.ts";
import { readSquare } from "../../rules/read-square.ts";
import { Foul, type GameJudge } from "../foul.ts";
import { drawsToCover, oncePer, searched, showCount, Unseen } from "../sampling.ts";
import { illustrateCalls, questionsOn } from "./ask-bot.ts";
import { botFunction, checkShot, explainPosition } from "./shot.ts";

/** A game in progress. `unshot` is for a crowded board: every other square has been shot, row by row. */
interface Options {
  bot: Bot;
  fleet: Fleet;
  shots?: Square[];
  unshot?: Square[];
  check?: "allowed" | "coverage";
  draws?: number;
}

const prepared = oncePer(({ bot, fleet, shots = [], unshot, draws }: Options) => {
  const fired = unshot ? ALL_SQUARES.filter((square) => !includesSquare(unshot, square)) : shots;
  const history = historyAfter(fleet, fired);
  return { history, args: [[historyValue(history)]], ask: questionsOn(bot, [history], draws) };
});

/** Asks a bot for its next shot in one position, many times over. */
export const shotPosition: GameJudge<Options> = {
  needs: ["Outcome"],
  problems,
  question: (subject, options) =>
    options.check === "coverage" ? checkCoverage(subject, options) : prepared(options).ask(subject),
};

function problems(options: Options): OptionProblem[] {
  const { bot, fleet, shots, unshot, check } = options;
  const inSquares = [
    ...fleetProblems(fleet, ["fleet"]),
    ...squareProblems(shots ?? [], ["shots"]),
    ...squareProblems(unshot ?? [], ["unshot"]),
  ];
  if (inSquares.length > 0) return inSquares;
  if (shots && unshot) {
    const message = 'A position has both "shots" and "unshot".';
    return [{ path: ["unshot"], message, fix: "Keep only one." }];
  }
  const { history } = prepared(options);
  if (isWon(fleet, history)) {
    const message = "Every ship has sunk, so the game is over and no bot is asked for a shot.";
    return [{ path: [unshot ? "unshot" : "shots"], message, fix: "Leave a square of some ship unshot." }];
  }
  if (check !== "coverage" || allowedShots(bot, history).because === "random") return [];
  const message = "A ship is hit but afloat here, so a correct bot may always pick the same candidate.";
  return [{ path: ["check"], message, fix: "Use a position with no HIT, or remove this line." }];
}

/** Every allowed square must come up. A forbidden shot is left for other cases to charge. */
async function checkCoverage(subject: Subject, options: Options): Promise<void> {
  const [{ bot }, { language }, { history, args }] = [options, subject, prepared(options)];
  illustrateCalls(subject, bot);
  const { squares } = allowedShots(bot, history);
  const unseen = new Unseen(squares);
  const draws = drawsToCover(squares.length);
  const search = { args, draws, missing: () => unseen.size };
  for await (const answers of searched(subject, botFunction(bot), search)) {
    for (const answer of answers)
      unseen.see(readSquare(answer, language) ?? checkShot(bot, history, answer, language));
  }
  if (unseen.size === 0) return;

  const never = [...unseen.values()];
  const reached = squares.length - never.length;
  const advice =
    bot === "harder" && squaresWith(history, "SUNK").length > 0
      ? "There is no HIT here, so any unshot square must be possible. A SUNK square gives no candidates."
      : reached <= 1
        ? "The shot must be drawn at random, afresh on every call."
        : "Every unshot square must be possible. Check both ends of each range: randint(a, b) includes b, but range(a, b) does not.";
  const mark: Layer = { symbol: "?", meaning: "never chosen", tone: "bad", squares: never };
  throw new Foul({
    reason: `In ${showCount(draws)} calls, ${botFunction(bot)} never chose ${showSomeSquares(never)}.`,
    ...explainPosition(bot, history, [advice], mark),
    expected: `each of the ${counted(squares.length, "unshot square")}, sooner or later`,
    actual: `only ${reached} of them`,
  });
}
