import type { OptionProblem } from "../../../model/judge.ts";
import { allowedShots, RULE_WORDING } from "../../rules/allowed-shots.ts";
import { type Fleet, includesSquare, type Square, showSquare } from "../../rules/board.ts";
import { fleetProblems, squareProblem } from "../../rules/fleet-problems.ts";
import { fire, type History, isWon } from "../../rules/history.ts";
import type { GameJudge } from "../foul.ts";
import { oncePer } from "../sampling.ts";
import { questionsOn } from "./ask-bot.ts";

/** Each key is a shot such as `(6, 1)`, and holds the shots allowed after it. An empty one ends its branch. */
export interface Tree {
  [shot: string]: Tree | null;
}

interface Options {
  fleet: Fleet;
  tree: Tree;
  draws?: number;
}

/** The square that a tree's key names. */
export function parseTreeKey(key: string): Square | undefined {
  const match = /^\(\s*(-?\d+)\s*,\s*(-?\d+)\s*\)$/.exec(key);
  return match ? [Number(match[1]), Number(match[2])] : undefined;
}

/** Whether nothing stands under a shot. */
export const endsBranch = (branch: Tree | null): branch is null => Object.keys(branch ?? {}).length === 0;

/** The history at each place where the tree offers a choice. */
function decisionPoints(fleet: Fleet, tree: Tree, before: History = []): History[] {
  return Object.entries(tree).flatMap(([key, branch]) => {
    const square = parseTreeKey(key);
    if (!square || endsBranch(branch)) return [];
    const history = fire(fleet, before, square);
    return [history, ...decisionPoints(fleet, branch, history)];
  });
}

const questionsOf = oncePer(({ fleet, tree, draws }: Options) =>
  questionsOn("harder", decisionPoints(fleet, tree), draws),
);

/** Asks the harder bot at every choice in a tree. `problems` makes sure that those choices are the handout's. */
export const shotTree = {
  needs: ["Outcome"],
  problems({ fleet, tree }): OptionProblem[] {
    const inFleet = fleetProblems(fleet, ["fleet"]);
    const problems = inFleet.length > 0 ? inFleet : treeProblems(fleet, tree, ["tree"]);
    if (problems.length > 0 || decisionPoints(fleet, tree).length > 0) return problems;
    const fix = 'Indent the allowed shots under the first one, or run "shipshape cases tree".';
    return [{ path: ["tree"], message: "The tree has no shot after the first, so it asks nothing.", fix }];
  },
  question: (subject, options) => questionsOf(options)(subject),
} satisfies GameJudge<Options>;

/** Each place where a tree departs from the handout's rule. The shots at its top level are forced, not chosen. */
export function treeProblems(
  fleet: Fleet,
  tree: Tree,
  path: string[],
  history: History = [],
): OptionProblem[] {
  const allowed = allowedShots("harder", history);
  const after = `After ${history.map(([square]) => showSquare(square)).join(", ")}`;
  const rule = `Here the bot must shoot ${RULE_WORDING[allowed.because]}.`;
  if (isWon(fleet, history)) {
    return [{ path, message: `${after}, every ship has sunk.`, fix: "End the branch here." }];
  }

  const listed: Square[] = [];
  const problems = Object.entries(tree).flatMap(([key, branch]): OptionProblem | OptionProblem[] => {
    const at = [...path, key];
    const square = parseTreeKey(key);
    if (!square) return { path: at, message: `"${key}" is not a square.`, fix: 'Write it as "(x, y):".' };
    const problem = squareProblem(square, listed, at);
    if (problem) return problem;
    listed.push(square);
    if (!includesSquare(allowed.squares, square)) {
      const message = `${after}, the tree allows ${showSquare(square)}, which the handout forbids.`;
      return { path: at, message, fix: `Remove it and all under it. ${rule}` };
    }
    return endsBranch(branch) ? [] : treeProblems(fleet, branch, at, fire(fleet, history, square));
  });

  const missing = allowed.squares.filter((square) => !includesSquare(listed, square));
  if (history.length === 0 || missing.length === 0) return problems;
  const shown = missing.length > 8 ? `${missing.length} squares` : missing.map(showSquare).join(", ");
  const remedy =
    allowed.because === "random" ? "End the branch here, or list them all." : "Add what is missing.";
  const message = `${after}, the tree forbids ${shown}, which the handout allows.`;
  return [{ path, message, fix: `${remedy} ${rule}` }, ...problems];
}
