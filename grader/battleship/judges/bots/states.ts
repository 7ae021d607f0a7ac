import type { Judge, OptionProblem } from "../../../model/judge.ts";
import { fleetProblems, squareProblems } from "../../rules/fleet-problems.ts";
import type { History } from "../../rules/history.ts";
import { oncePer } from "../once-per.ts";
import { DEFAULT_DRAWS, showCount } from "../sampling.ts";
import { findWrongShot, prepareQuestions } from "./ask-bot.ts";
import { MAX_STATES, type Opening, reachableStates } from "./explore.ts";
import type { Situation } from "./situations.ts";

/** Without a `situation`, every state is asked. */
export interface StatesOptions {
  layouts: Opening[];
  situation?: Situation;
  draws?: number;
}

function historiesOf({ layouts, situation }: StatesOptions): History[] {
  return layouts
    .flatMap((layout) => reachableStates(layout) ?? [])
    .filter((state) => situation === undefined || state.situation === situation)
    .map(({ history }) => history);
}

const questionsOf = oncePer((options: StatesOptions) =>
  prepareQuestions("harder", historiesOf(options), options.draws ?? DEFAULT_DRAWS),
);

/** Asks the harder bot for its shot in every state that the handout's rule can reach. */
export const shotStates: Judge<StatesOptions> = {
  needs: ["Outcome"],
  problems(options) {
    const problems = options.layouts.flatMap((layout, index) => layoutProblems(layout, ["layouts", index]));
    if (problems.length > 0 || historiesOf(options).length > 0) return problems;
    const message = "These layouts never lead to such a position, so the case would ask nothing.";
    const fix =
      "Add a layout that does: one with touching ships, with a ship on the edge, or with fewer shots.";
    return [{ path: [options.situation ? "situation" : "layouts"], message, fix }];
  },
  run: (subject, options) => findWrongShot(subject, questionsOf(options)),
};

function layoutProblems(layout: Opening, path: OptionProblem["path"]): OptionProblem[] {
  const problems = [
    ...fleetProblems(layout.fleet, [...path, "fleet"]),
    ...squareProblems(layout.shots ?? [], [...path, "shots"]),
  ];
  if (problems.length > 0 || reachableStates(layout)) return problems;
  const message = `This layout leads to more than ${showCount(MAX_STATES)} positions.`;
  return [{ path, message, fix: "Let fewer ships touch." }];
}
