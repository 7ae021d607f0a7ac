import type { Assignment, Case, Section } from "../model/assignment.ts";

/** Every case, in the order of the sections. */
export const allCases = ({ sections }: Pick<Assignment, "sections">): Case[] =>
  sections.flatMap(({ cases }) => cases);

/** The assignment with each case replaced by another, by several or by none. */
export function mapCases<Whole extends Pick<Assignment, "sections">>(
  assignment: Whole,
  change: (testCase: Case, section: Section) => Case | Case[],
): Whole {
  const sections = assignment.sections.map((section) => ({
    ...section,
    cases: section.cases.flatMap((one) => change(one, section)),
  }));
  return { ...assignment, sections };
}
