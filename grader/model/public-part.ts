import type { Assignment } from "./assignment.ts";

/** The assignment without its hidden cases, and tests that students may not read. The others keep their points. */
export function publicPart(assignment: Assignment): Assignment {
  const sections = assignment.sections.map((section) => {
    const cases = section.cases.filter(
      (one) => !one.hidden && !(one.kind === "test" && (one.versions || one.hidesErrors)),
    );
    // Every public case carries its own hint, so a rule's could only tell of hidden ones.
    const rules = section.rules?.map(({ hint: _hint, ...rule }) => rule);
    return { ...section, cases, rules, withheld: section.withheld + section.cases.length - cases.length };
  });
  const { tests } = assignment;
  return { ...assignment, sections, tests: tests && { shown: tests.packed ?? tests.shown } };
}
