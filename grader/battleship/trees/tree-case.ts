import { type NewFile, sectionNamed } from "../../authoring/new-cases.ts";
import type { Assignment, Section } from "../../model/assignment.ts";
import { sectionCovering } from "../../suite/covers.ts";
import { UsageError } from "../../support/errors.ts";
import { judgedCase } from "../judged-case.ts";
import { buildTree, MAX_TREE_SHOTS, type Tree } from "../judges/bots/tree.ts";
import { type Fleet, includesSquare, type Square, showSquare } from "../rules/board.ts";
import { fleetProblems } from "../rules/fleet-problems.ts";

/** The section that a tree belongs in: the one named, or else the harder bot's. */
export function treeSection(assignment: Assignment, id?: string): Section {
  const section =
    id === undefined ? sectionCovering(assignment, "harder_computer") : sectionNamed(assignment, id);
  if (section) return section;
  throw new UsageError(
    `No section of ${assignment.id} covers harder_computer. Name the tree's section with --section.`,
  );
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
