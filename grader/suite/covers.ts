import type { Assignment, Section } from "../model/assignment.ts";

/** The section that tests a function or method. */
export const sectionCovering = ({ sections }: Assignment, name: string): Section | undefined =>
  sections.find(({ covers }) => covers.includes(name));

/** Gives each section that has no `covers` the call that its title names, if its cases make that call. */
export function withDefaultCovers(section: Section): Section {
  const named = section.title.replace(/\(.*\)$/, "").replace(/\.__init__$/, "");
  const isCalled = section.cases.some(
    (testCase) => testCase.kind === "steps" && testCase.steps.some(({ calls }) => calls === named),
  );
  return section.covers.length === 0 && isCalled ? { ...section, covers: [named] } : section;
}
