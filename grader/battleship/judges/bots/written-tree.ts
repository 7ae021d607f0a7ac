import type { Judge } from "../../../model/judge.ts";
import type { Fleet } from "../../rules/board.ts";
import { fleetProblems } from "../../rules/fleet-problems.ts";
import { fire, type History } from "../../rules/history.ts";
import { oncePer } from "../once-per.ts";
import { DEFAULT_DRAWS } from "../sampling.ts";
import { findWrongShot, prepareQuestions } from "./ask-bot.ts";
import { parseTreeKey, type Tree } from "./tree.ts";
import { endsBranch, treeProblems } from "./tree-problems.ts";

/** An allowed-choice tree, with the fleet that it was made for. */
export interface TreeOptions {
  fleet: Fleet;
  tree: Tree;
  draws?: number;
}

/** The history at each place where the tree offers a choice. */
function decisionPoints(fleet: Fleet, tree: Tree, before: History = []): History[] {
  return Object.entries(tree).flatMap(([key, branch]) => {
    const square = parseTreeKey(key);
    if (!square || endsBranch(branch)) return [];
    const history = fire(fleet, before, square);
    return [history, ...decisionPoints(fleet, branch, history)];
  });
}

const questionsOf = oncePer(({ fleet, tree, draws = DEFAULT_DRAWS }: TreeOptions) =>
  prepareQuestions("harder", decisionPoints(fleet, tree), draws),
);

/** Asks the harder bot at every choice in a tree. `problems` makes sure that those choices are the handout's. */
export const shotTree: Judge<TreeOptions> = {
  needs: ["Outcome"],
  problems({ fleet, tree }) {
    const inFleet = fleetProblems(fleet, ["fleet"]);
    const problems = inFleet.length > 0 ? inFleet : treeProblems(fleet, tree, ["tree"]);
    if (problems.length > 0 || decisionPoints(fleet, tree).length > 0) return problems;
    const fix = 'Indent the allowed shots under the first one, or run "shipshape cases tree".';
    return [{ path: ["tree"], message: "The tree has no shot after the first, so it asks nothing.", fix }];
  },
  run: (subject, options) => findWrongShot(subject, questionsOf(options)),
};
