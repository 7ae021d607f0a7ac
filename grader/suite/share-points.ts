import type { Case, Location, Section } from "../model/assignment.ts";
import { rounded } from "../model/points.ts";
import type { Report } from "./problem.ts";

/** What the rules leave of a section's points. Sums such as 0.1 + 0.2 leave no crumb. */
export function pointsLeft({ points, rules = [] }: Pick<Section, "points" | "rules">): number {
  const left = points - rules.reduce((sum, rule) => sum + rule.points, 0);
  return Math.abs(left) < 1e-9 ? 0 : left;
}

const weightOf = (cases: readonly Case[], rule: string | undefined): number =>
  cases.reduce((sum, testCase) => sum + (testCase.rule === rule ? testCase.weight : 0), 0);

/** The section with its cases, public ones first. Those of a rule share its points by weight, and the others the rest. */
export function withCases(section: Section, cases: readonly Case[]): Section {
  const weights = new Map([...new Set(cases.map(({ rule }) => rule))].map((id) => [id, weightOf(cases, id)]));
  // Where the rules leave nothing, a case with no rule still takes its share by weight, as it would without rules.
  const allWeight = [...weights.values()].reduce((sum, weight) => sum + weight, 0);
  const left = pointsLeft(section);
  const taken = left === 0 && allWeight > 0 ? (weights.get(undefined) ?? 0) / allWeight : 0;
  const scored = cases.map((testCase): Case => {
    const { weight, rule: id } = testCase;
    const rule = section.rules?.find((one) => one.id === id);
    const shared = rule ? rule.points * (1 - taken) : left + section.points * taken;
    const points = weight === 0 ? 0 : (shared * weight) / (weights.get(id) ?? weight);
    return { ...testCase, hint: testCase.hint ?? rule?.hint, points };
  });
  return { ...section, cases: scored.sort((a, b) => Number(a.hidden) - Number(b.hidden)) };
}

/** Reports points that nobody could earn. `placeOf` finds a path inside the section in assignment.yaml. */
export function checkEarnable(
  section: Section,
  placeOf: (...path: (string | number)[]) => Location,
  report: Report,
): void {
  const { id, cases, rules = [] } = section;
  const refuse = (at: Location, message: string, fix: string): void =>
    report({ at, message, fix, unfinished: true });
  if (cases.length === 0 && section.points > 0) {
    refuse(
      placeOf(),
      `The section "${id}" has no cases.`,
      `Add a case file with "section: ${id}", or remove the section.`,
    );
    return;
  }
  for (const [index, rule] of rules.entries()) {
    if (rule.points === 0 || weightOf(cases, rule.id) > 0) continue;
    const message = `The rule "${rule.id}" has no scored case, so nobody could earn its points.`;
    refuse(placeOf("rules", index), message, `Give a case "rule: ${rule.id}", or remove the rule.`);
  }
  const left = pointsLeft(section);
  if (left <= 0 || weightOf(cases, undefined) > 0) return;
  if (rules.length === 0) {
    const message = `Every case of "${id}" has weight 0, so nobody could earn its points.`;
    refuse(placeOf(), message, 'Give a case some weight, or give the section "points: 0".');
  } else {
    const message = `The rules of "${id}" leave ${rounded(left) || left} of its points, and no scored case without a rule could earn them.`;
    refuse(
      placeOf("points"),
      message,
      `Make the rules' points add up to ${section.points}, or add a case with no rule.`,
    );
  }
}
