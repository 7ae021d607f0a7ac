import type { Assignment, Section } from "../../model/assignment.ts";
import { sectionCovering } from "../../suite/covers.ts";
import { UsageError } from "../../support/errors.ts";

/** `target`: shots at one board, in the terminal. `duel`: against a bot, in the browser. */
export type GameKind = "target" | "duel";

const NEEDS: Record<GameKind, string[]> = {
  target: ["Board.attempt_move"],
  duel: ["place_ships", "easy_computer", "harder_computer"],
};

/** The game that an assignment ends in. It goes by what the sections cover, so a course's own copy has it too. */
export function gameOf({ sections }: Assignment): GameKind | undefined {
  const covered = sections.flatMap(({ covers }) => covers);
  return (["target", "duel"] as const).find((kind) => NEEDS[kind].every((name) => covered.includes(name)));
}

/** The section that tests a function or method without which the game cannot go on. */
export function neededSection(assignment: Assignment, name: string): Section {
  const section = sectionCovering(assignment, name);
  if (!section) throw new UsageError(`The game needs ${name}, but no section of ${assignment.id} covers it.`);
  return section;
}
