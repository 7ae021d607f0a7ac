import { type Assignment, type Section, WHITESPACE_POLICIES } from "../../model/assignment.ts";
import { sectionCovering } from "../../suite/covers.ts";
import { UsageError } from "../../support/errors.ts";
import { sectionNamed } from "../new-cases.ts";
import type { Search } from "./find-case.ts";
import type { Family, Probe } from "./sketch.ts";

/** Where and how to search. */
export interface SearchOptions {
  family: Family;
  seed: number;
  section?: string;
}

/** Each probe in its section, or only those of the section with this id. */
export function placed(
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

/** Every search, in the order of blame. Those for spacing come last, so that a trailing space hides no other bug. */
export function searchesOf(assignment: Assignment, { family, section }: SearchOptions): Search[] {
  const searches = placed(assignment, family.probes, section);
  const stricter = WHITESPACE_POLICIES.slice(
    WHITESPACE_POLICIES.indexOf(assignment.whitespace),
    -1,
  ).reverse();
  const printed = searches.filter(({ probe }) => probe.isPrinted);
  return [
    ...searches,
    ...stricter.flatMap((whitespace) => printed.map((search) => ({ ...search, whitespace }))),
  ];
}
