import type { Judge, OptionProblem } from "../../../model/judge.ts";
import { allowedShots, type Bot } from "../../rules/allowed-shots.ts";
import { ALL_SQUARES, type Fleet, includesSquare, type Square } from "../../rules/board.ts";
import { fleetProblems, squareProblems } from "../../rules/fleet-problems.ts";
import { type History, historyAfter, isWon } from "../../rules/history.ts";
import { oncePer } from "../once-per.ts";
import { DEFAULT_DRAWS } from "../sampling.ts";
import { findWrongShot, prepareQuestions } from "./ask-bot.ts";
import { findUnreachedSquares } from "./shot-coverage.ts";

/** A game in progress. `unshot` is for a crowded board: every other square has been shot, row by row. */
export interface PositionOptions {
  bot: Bot;
  fleet: Fleet;
  shots?: Square[];
  unshot?: Square[];
  check?: "allowed" | "coverage";
  draws?: number;
}

const historyOf = oncePer(({ fleet, shots = [], unshot }: PositionOptions): History => {
  return historyAfter(
    fleet,
    unshot ? ALL_SQUARES.filter((square) => !includesSquare(unshot, square)) : shots,
  );
});

const questionsOf = oncePer((options: PositionOptions) =>
  prepareQuestions(options.bot, [historyOf(options)], options.draws ?? DEFAULT_DRAWS),
);

/** Asks a bot for its next shot in one position, many times over. */
export const shotPosition: Judge<PositionOptions> = {
  needs: ["Outcome"],
  problems(options) {
    const problems = [
      ...fleetProblems(options.fleet, ["fleet"]),
      ...squareProblems(options.shots ?? [], ["shots"]),
      ...squareProblems(options.unshot ?? [], ["unshot"]),
    ];
    return problems.length > 0 ? problems : positionProblems(options);
  },
  run: (subject, options) =>
    options.check === "coverage"
      ? findUnreachedSquares(subject, options.bot, historyOf(options))
      : findWrongShot(subject, questionsOf(options)),
};

function positionProblems(options: PositionOptions): OptionProblem[] {
  const { bot, fleet, shots, unshot, check } = options;
  if (shots && unshot) {
    return [
      { path: ["unshot"], message: 'A position has both "shots" and "unshot".', fix: "Keep only one." },
    ];
  }
  const history = historyOf(options);
  if (isWon(fleet, history)) {
    const message = "Every ship has sunk, so the game is over and no bot is asked for a shot.";
    return [{ path: [unshot ? "unshot" : "shots"], message, fix: "Leave a square of some ship unshot." }];
  }
  if (check === "coverage" && allowedShots(bot, history).because !== "random") {
    const message = "A ship is hit but afloat here, so a correct bot may always pick the same candidate.";
    return [{ path: ["check"], message, fix: "Use a position with no HIT, or remove this line." }];
  }
  return [];
}
