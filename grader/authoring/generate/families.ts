import { boardShip } from "../../battleship/generators/board-ship.ts";
import { computerOpponent } from "../../battleship/generators/computer-opponent.ts";
import { type Assignment, type Section, WHITESPACE_POLICIES } from "../../model/assignment.ts";
import { sectionCovering } from "../../suite/covers.ts";
import { UsageError } from "../../support/errors.ts";
import { sectionNamed } from "../new-cases.ts";
import type { Search } from "./search.ts";
import type { Family, Probe } from "./sketch.ts";

function familyOf(assignment: Assignment): Family {
  const family = [boardShip, computerOpponent].find(({ signs }) =>
    signs.some((name) => sectionCovering(assignment, name)),
  );
  if (family) return family;
  throw new UsageError(
    `Random games exist only for board-ship, computer-opponent and their copies. For ${assignment.id}, write the steps and run "shipshape cases record".`,
  );
}

function placed(
  assignment: Assignment,
  probes: readonly Probe[],
  id: string | undefined,
): [Search, ...Search[]] {
  const only = id === undefined ? undefined : sectionNamed(assignment, id);
  const sectionOf = ({ subject }: Probe): Section | undefined =>
    sectionCovering(assignment, subject) ?? assignment.sections.find((section) => section.id === subject);
  const [first, ...rest] = probes.flatMap((probe) => {
    const section = sectionOf(probe);
    return section && (!only || section === only) ? { probe, section, whitespace: "all" as const } : [];
  });
  if (!first) throw new UsageError(`There are no random games for the section ${id}.`);
  return [first, ...rest];
}

/** Where fixtures come from: whole games, unless the section has none. */
export function fixtureSource(assignment: Assignment, sectionId?: string): Search {
  const { games, probes } = familyOf(assignment);
  return placed(assignment, [...games, ...probes], sectionId)[0];
}

/** Every search, in the order of blame. Those for spacing come last, so that a trailing space hides no other bug. */
export function searchesOf(assignment: Assignment, sectionId?: string): Search[] {
  const searches = placed(assignment, familyOf(assignment).probes, sectionId);
  const stricter = WHITESPACE_POLICIES.slice(
    WHITESPACE_POLICIES.indexOf(assignment.whitespace),
    -1,
  ).reverse();
  const layouts = searches.filter(({ probe }) => probe.isLayout);
  return [
    ...searches,
    ...stricter.flatMap((whitespace) => layouts.map((search) => ({ ...search, whitespace }))),
  ];
}
