import type { Assignment, Whitespace } from "../model/assignment.ts";
import { whitespaceFor } from "../model/whitespace.ts";

/** An assignment that grades by itself as the given one does under `--whitespace`. */
export function withWhitespace(assignment: Assignment, flag: Whitespace | undefined): Assignment {
  if (!flag) return assignment;
  const sections = assignment.sections.map((section) => ({
    ...section,
    cases: section.cases.map((one) => ({ ...one, whitespace: whitespaceFor(one.whitespace, flag, flag) })),
  }));
  return { ...assignment, whitespace: flag, sections };
}
