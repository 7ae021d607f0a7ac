import type { OptionProblem } from "../../../model/judge.ts";
import { allowedShots, RULE_WORDING } from "../../rules/allowed-shots.ts";
import { type Fleet, includesSquare, isOnBoard, type Square, showSquare } from "../../rules/board.ts";
import { offBoardProblem } from "../../rules/fleet-problems.ts";
import { fire, type History, isWon } from "../../rules/history.ts";
import { parseTreeKey, type Tree } from "./tree.ts";

type Path = OptionProblem["path"];

/** Each place where a tree departs from the handout's rule. The shots at its top level are forced, not chosen. */
export function treeProblems(fleet: Fleet, tree: Tree, path: Path, history: History = []): OptionProblem[] {
  const allowed = allowedShots("harder", history);
  const after = `After ${history.map(([square]) => showSquare(square)).join(", ")}`;
  const rule = `Here the bot must shoot ${RULE_WORDING[allowed.because]}.`;
  if (isWon(fleet, history)) {
    return [{ path, message: `${after}, every ship has sunk.`, fix: "End the branch here." }];
  }

  const listed: Square[] = [];
  const problems = Object.entries(tree).flatMap(([key, branch]): OptionProblem[] => {
    const at = [...path, key];
    const square = parseTreeKey(key);
    if (!square) return [{ path: at, message: `"${key}" is not a square.`, fix: 'Write it as "(x, y):".' }];
    if (!isOnBoard(square)) return [offBoardProblem(square, at)];
    if (includesSquare(listed, square)) {
      return [{ path: at, message: `${showSquare(square)} is listed twice.`, fix: "Remove one." }];
    }
    listed.push(square);
    if (!includesSquare(allowed.squares, square)) {
      const message = `${after}, the tree allows ${showSquare(square)}, which the handout forbids.`;
      return [{ path: at, message, fix: `Remove it and all under it. ${rule}` }];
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

/** Whether nothing stands under a shot. */
export function endsBranch(branch: Tree | null): branch is null {
  return branch === null || Object.keys(branch).length === 0;
}
