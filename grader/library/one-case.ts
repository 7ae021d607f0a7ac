import type { Assignment, Case } from "../model/assignment.ts";
import { UsageError } from "../support/errors.ts";
import { closestName, listed } from "../support/wording.ts";

const simplified = (name: string): string => name.toLowerCase().replaceAll(/\s+/g, " ").trim();

/** The assignment with only the cases of one name, which several sections may have. A part of it will do if no other has it. */
export function withOneCase(
  assignment: Assignment,
  asked: string,
  sectionId: string | undefined,
): Assignment {
  const section = assignment.sections.find(({ id }) => id === sectionId);
  const cases = (section ? [section] : assignment.sections).flatMap((one) => one.cases);
  const names = [...new Set(cases.map(({ name }) => name))];
  const wanted = simplified(asked);
  const exact = names.find((name) => name === asked) ?? names.find((name) => simplified(name) === wanted);
  const fitting = exact === undefined ? names.filter((name) => simplified(name).includes(wanted)) : [exact];
  if (fitting.length > 1)
    throw new UsageError(
      `"${asked}" fits several cases: ${listed(fitting.map((name) => `"${name}"`))}. Give more of the name.`,
    );
  if (fitting.length === 0) {
    const closest = closestName(asked, names);
    const advice = closest ? `Did you mean "${closest}"?` : "A report with --all names the cases that fail.";
    throw new UsageError(`${section?.id ?? assignment.id} has no case "${asked}". ${advice}`);
  }
  const isChosen = ({ name }: Case): boolean => name === fitting[0];
  // The other sections stay, without their cases, since they tell which function is tested where.
  const sections = assignment.sections.map(({ byHand: _byHand, ...section }) => ({
    ...section,
    cases: section.cases.filter(isChosen),
    withheld: 0,
  }));
  return { ...assignment, sections, tiers: [] };
}
