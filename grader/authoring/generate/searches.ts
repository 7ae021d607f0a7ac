// The random cases that suit each section: those that were written for the assignment, and variations of its own.
import fc from "fast-check";
import type { Recordable } from "../../engine/recording/answers.ts";
import {
  type Assignment,
  type Section,
  WHITESPACE_POLICIES,
  type Whitespace,
} from "../../model/assignment.ts";
import { sectionCovering } from "../../suite/covers.ts";
import { UsageError } from "../../support/errors.ts";
import { optionsIn, originsIn } from "../../variations/choices.ts";
import { type Input, inputsOf, withInputs } from "../../variations/inputs.ts";
import type { Landmarks } from "../../variations/landmarks.ts";
import { REACHES } from "../../variations/near-values.ts";
import { sectionNamed } from "../new-cases.ts";
import type { Family, Probe, Sketch } from "./sketch.ts";

/** Where and how to search. */
export interface SearchOptions {
  /** The probes that were written for this assignment, if any were. */
  family?: Family;
  seed: number;
  section?: string;
}

/** One probe, in its section. */
export interface Search extends Omit<Probe, "subject"> {
  section: Section;
  /** Absent if its cases are variations, which keep the policy of their origins. */
  whitespace?: Whitespace;
}

const MOST_CHANGES = 3;
const RUNS_PER_CASE = 60;
const MOST_RUNS = 400;

/** The sections to search: all, or the one that was asked for. */
export const sectionsOf = (assignment: Assignment, { section }: SearchOptions): Section[] =>
  section === undefined ? assignment.sections : [sectionNamed(assignment, section)];

/** Each probe in its section. */
export function placed(assignment: Assignment, probes: readonly Probe[], options: SearchOptions): Search[] {
  const sections = sectionsOf(assignment, options);
  return probes.flatMap(({ subject, ...probe }) => {
    const section = sectionCovering(assignment, subject) ?? sections.find(({ id }) => id === subject);
    return section && sections.includes(section) ? { ...probe, section, whitespace: "all" as const } : [];
  });
}

/** What is said when there is nothing to search with. */
export const nothingToVary = ({ section }: SearchOptions): UsageError =>
  new UsageError(
    `No case ${section === undefined ? "of this assignment" : `of the section ${section}`} has an argument or an input to vary. Write one, and run "shipshape cases record".`,
  );

/**
 * Every search, in the order of blame. Those for spacing come last, so that a trailing space hides no other bug.
 * Variations start with the most cautious, and those of cases that `fail` come later, since they seldom show anything new.
 */
export function searchesOf(
  assignment: Assignment,
  options: SearchOptions,
  landmarks: Landmarks,
  fails: (origin: Recordable, section: Section) => boolean,
): Search[] {
  const { family } = options;
  const optionsOf = optionsIn(assignment, landmarks);
  // A family's probes know what its handout allows, so they go further instead.
  const [reaches, mostRuns] = family ? [REACHES.slice(0, 1), RUNS_PER_CASE] : [REACHES, MOST_RUNS];
  const varied = sectionsOf(assignment, options).flatMap((section) =>
    [false, true].flatMap((isFailing) => {
      const origins = originsIn(section).filter((origin) => fails(origin, section) === isFailing);
      return reaches.flatMap((reach) =>
        variationsOf(section, origins, (input) => optionsOf(input, reach), mostRuns),
      );
    }),
  );
  const probes = placed(assignment, family?.probes ?? [], options);
  const stricter = WHITESPACE_POLICIES.slice(
    WHITESPACE_POLICIES.indexOf(assignment.whitespace),
    -1,
  ).reverse();
  return [
    ...probes.filter(({ isLastResort }) => !isLastResort),
    ...varied,
    ...probes.filter(({ isLastResort }) => isLastResort),
    ...stricter.flatMap((whitespace) =>
      probes.flatMap((one) => (one.isPrinted ? { ...one, whitespace } : [])),
    ),
  ];
}

/** A search among variations of some cases, unless none of them has an input that can change. */
function variationsOf(
  section: Section,
  origins: readonly Recordable[],
  optionsOf: (input: Input) => string[],
  mostRuns: number,
): Search[] {
  const choices = origins.flatMap((origin) => {
    const open = [...inputsOf(origin).map(optionsOf).entries()].filter(([, others]) => others.length > 0);
    return open.length > 0 ? { origin, open } : [];
  });
  // Only the number of changes shrinks: no option is simpler than another.
  const number = fc.noShrink(fc.noBias(fc.nat()));
  const changes = fc.array(fc.tuple(number, number), { minLength: 1, maxLength: MOST_CHANGES });
  const sketches = fc.tuple(number, changes).map(([which, picks]): Sketch => {
    const { origin, open } = pick(choices, which);
    const chosen = new Map(
      picks.map(([place, option]) => [pick(open, place)[0], pick(pick(open, place)[1], option)]),
    );
    let index = 0;
    return { name: `${origin.name}, varied`, varied: withInputs(origin, () => chosen.get(index++)) };
  });
  return choices.length > 0
    ? [{ section, sketches, runs: Math.min((choices.length + 1) * RUNS_PER_CASE, mostRuns) }]
    : [];
}

const pick = <Item>(items: readonly Item[], number: number): Item => items[number % items.length] as Item;
