import type { Assignment, Section } from "../model/assignment.ts";

/** The section that tests a function or method. */
export const sectionCovering = ({ sections }: Assignment, name: string): Section | undefined =>
  sections.find(({ covers }) => covers.includes(name));
