import { type NewFile, sectionNamed } from "../../authoring/new-cases.ts";
import type { Assignment, Section } from "../../model/assignment.ts";
import { sectionCovering } from "../../suite/covers.ts";
import { UsageError } from "../../support/errors.ts";
import { judgedCase } from "../judged-case.ts";
import type { Tree } from "../judges/bots/tree.ts";
import { allowedShots } from "../rules/allowed-shots.ts";
import { type Fleet, includesSquare, type Square, showSquare } from "../rules/board.ts";
import { fleetProblems } from "../rules/fleet-problems.ts";
import { fire, type History } from "../rules/history.ts";

/** The section that a tree belongs in: the one named, or else the harder bot's. */
export function treeSection(assignment: Assignment, id?: string): Section {
  const section =
    id === undefined ? sectionCovering(assignment, "harder_computer") : sectionNamed(assignment, id);
  if (section) return section;
  throw new UsageError(
    `No section of ${assignment.id} covers harder_computer. Name the tree's section with --section.`,
  );
}

/** The most shots that a tree may hold. Touching ships multiply its branches. */
export const MAX_TREE_SHOTS = 20_000;

/**
 * Every way that the harder bot may go on from `first`, until no HIT is left to follow or `depth` shots are fired.
 * Gives nothing if that takes more than `MAX_TREE_SHOTS` shots.
 */
export function buildTree(fleet: Fleet, first: Square, depth = Number.POSITIVE_INFINITY): Tree | undefined {
  let shots = 0;
  const grow = (history: History, squares: readonly Square[]): Tree => {
    const tree: Tree = {};
    for (const square of squares) {
      if (++shots > MAX_TREE_SHOTS) break;
      const after = fire(fleet, history, square);
      const next = allowedShots("harder", after);
      const ends = next.because === "random" || after.length >= depth;
      tree[showSquare(square)] = ends ? null : grow(after, next.squares);
    }
    return tree;
  };
  const tree = grow([], [first]);
  return shots > MAX_TREE_SHOTS ? undefined : tree;
}

/** How many shots a tree holds. */
const shotCount = (tree: Tree | null): number =>
  Object.values(tree ?? {}).reduce((count, branch) => count + 1 + shotCount(branch), 0);

/** A case file with every way that the harder bot may go on from a first hit. */
export function treeFile(section: Section, fleet: Fleet, first: Square, depth?: number): NewFile {
  const problems = fleetProblems(fleet, []).map(({ message, fix }) => `${message} ${fix}`);
  if (problems.length > 0) throw new UsageError(`The fleet is not legal.\n${problems.join("\n")}`);
  if (!includesSquare(fleet.flat(), first)) {
    throw new UsageError(
      `The first shot, ${showSquare(first)}, hits no ship, so any shot may follow it. Choose a square of the fleet.`,
    );
  }
  const tree = buildTree(fleet, first, depth);
  if (!tree)
    throw new UsageError(
      `This tree has more than ${MAX_TREE_SHOTS} shots. Cut it short with --depth, such as --depth 6.`,
    );
  return {
    stem: `${section.id}-tree-${first.join("-")}`,
    comment: `The keys under a shot are the shots allowed after it. This tree has ${shotCount(tree)} in all.`,
    section,
    cases: [
      { name: `follows up a first hit at ${showSquare(first)}`, ...judgedCase("shot-tree", { fleet, tree }) },
    ],
  };
}
