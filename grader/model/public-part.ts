import type { Assignment } from "./assignment.ts";

/** The assignment without its hidden cases. The others keep their points. */
export function publicPart(assignment: Assignment): Assignment {
  const sections = assignment.sections.map((section) => {
    const cases = section.cases.filter(({ hidden }) => !hidden);
    return { ...section, cases, withheld: section.withheld + section.cases.length - cases.length };
  });
  return { ...assignment, sections };
}
