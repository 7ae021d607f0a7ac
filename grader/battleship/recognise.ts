// Tells the two Battleship assignments by what their sections cover, so that a course's own copy is known too.
import type { Assignment, Section } from "../model/assignment.ts";
import { sectionCovering } from "../suite/covers.ts";
import { UsageError } from "../support/errors.ts";

/** `target`: shots at one board, in the terminal. `duel`: against a bot, in the browser. */
export type GameKind = "target" | "duel";

const NEEDS: Record<GameKind, string[]> = {
  target: ["Board.attempt_move"],
  duel: ["place_ships", "easy_computer", "harder_computer"],
};

const KINDS = ["target", "duel"] as const;

/** The game that an assignment works towards, even if it stops short of one that can be played. */
export const topicOf = (assignment: Assignment): GameKind | undefined =>
  KINDS.find((kind) => NEEDS[kind].some((name) => sectionCovering(assignment, name)));

/** The game that an assignment ends in. */
export function gameOf({ sections }: Assignment): GameKind | undefined {
  const covered = sections.flatMap(({ covers }) => covers);
  return KINDS.find((kind) => NEEDS[kind].every((name) => covered.includes(name)));
}

/** The section that tests a function or method without which the game cannot go on. */
export function neededSection(assignment: Assignment, name: string): Section {
  const section = sectionCovering(assignment, name);
  if (!section) throw new UsageError(`The game needs ${name}, but no section of ${assignment.id} covers it.`);
  return section;
}
