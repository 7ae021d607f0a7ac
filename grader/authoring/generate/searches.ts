import type { Recordable } from "../../engine/recording/answers.ts";
import { type Assignment, type Section, WHITESPACE_POLICIES } from "../../model/assignment.ts";
import { sectionCovering } from "../../suite/covers.ts";
import { UsageError } from "../../support/errors.ts";
import { optionsIn, originsIn } from "../../variations/choices.ts";
import type { Landmarks } from "../../variations/landmarks.ts";
import { REACHES } from "../../variations/near-values.ts";
import { sectionNamed } from "../new-cases.ts";
import type { Search } from "./find-case.ts";
import type { Family, Probe } from "./sketch.ts";
import { variationsOf } from "./variations.ts";

/** Where and how to search. */
export interface SearchOptions {
  /** The probes that were written for this assignment, if any were. */
  family?: Family;
  seed: number;
  section?: string;
  landmarks?: Landmarks;
}

const RUNS_BESIDE_PROBES = 60;

/** The sections to search: all, or the one that was asked for. */
export const sectionsOf = (assignment: Assignment, { section }: SearchOptions): Section[] =>
  section === undefined ? assignment.sections : [sectionNamed(assignment, section)];

/** Each probe in its section. */
export function placed(assignment: Assignment, probes: readonly Probe[], options: SearchOptions): Search[] {
  const sections = sectionsOf(assignment, options);
  return probes.flatMap((probe) => {
    const section =
      sectionCovering(assignment, probe.subject) ?? sections.find(({ id }) => id === probe.subject);
    return section && sections.includes(section) ? { probe, section, whitespace: "all" as const } : [];
  });
}

/**
 * Variations of each section's cases, the most cautious first. Those of `failing` cases come after the others,
 * since they seldom show anything new. A family's probes know what its handout allows, so they go further instead.
 */
export function variations(
  assignment: Assignment,
  options: SearchOptions,
  failing: ReadonlySet<Recordable> = new Set(),
): Search[] {
  const optionsOf = optionsIn(assignment, options.landmarks);
  const reaches = options.family ? REACHES.slice(0, 1) : REACHES;
  return sectionsOf(assignment, options).flatMap((section) =>
    [false, true].flatMap((fails) =>
      reaches.flatMap((reach) => {
        const origins = originsIn(section).filter((origin) => failing.has(origin) === fails);
        const varied = variationsOf(origins, (input) => optionsOf(input, reach));
        return varied
          ? {
              probe: { subject: section.id, ...varied, ...(options.family && { runs: RUNS_BESIDE_PROBES }) },
              section,
              whitespace: "all" as const,
              isVaried: true as const,
            }
          : [];
      }),
    ),
  );
}

/** The searches, if there are any. */
export function some(searches: readonly Search[], { section }: SearchOptions): [Search, ...Search[]] {
  const [first, ...rest] = searches;
  if (first) return [first, ...rest];
  throw new UsageError(
    `No case ${section === undefined ? "of this assignment" : `of the section ${section}`} has an argument or an input to vary. Write one, and run "shipshape cases record".`,
  );
}

/** Every search, in the order of blame. Those for spacing come last, so that a trailing space hides no other bug. */
export function searchesOf(
  assignment: Assignment,
  options: SearchOptions,
  failing: ReadonlySet<Recordable>,
): Search[] {
  const searches = placed(assignment, options.family?.probes ?? [], options);
  const stricter = WHITESPACE_POLICIES.slice(
    WHITESPACE_POLICIES.indexOf(assignment.whitespace),
    -1,
  ).reverse();
  const printed = searches.filter(({ probe }) => probe.isPrinted);
  const all = [
    ...searches.filter(({ probe }) => !probe.isLastResort),
    ...variations(assignment, options, failing),
    ...searches.filter(({ probe }) => probe.isLastResort),
    ...stricter.flatMap((whitespace) => printed.map((search) => ({ ...search, whitespace }))),
  ];
  return some(all, options);
}
