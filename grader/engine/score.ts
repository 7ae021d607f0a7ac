import type { Assignment, Case, Section } from "../model/assignment.ts";
import type { CaseResult, Result, SectionResult } from "../model/result.ts";
import { blockerOf } from "./blame.ts";
import type { Verdict } from "./context.ts";

/** Points as results give them: to two decimals. */
export const rounded = (points: number): number => Math.round(points * 100) / 100;

/** The sum of one number over some items, to two decimals. */
export function total<Item>(items: readonly Item[], points: (item: Item) => number): number {
  return rounded(items.reduce((sum, item) => sum + points(item), 0));
}

/** A section's result from the verdicts on all the cases. */
export function scoreSection(
  assignment: Assignment,
  section: Section,
  verdicts: ReadonlyMap<Case, Verdict>,
): SectionResult {
  const cases = section.cases.flatMap((testCase): CaseResult[] => {
    const verdict = verdicts.get(testCase);
    if (!verdict) return [];
    const { name, points, hidden, hint } = testCase;
    const { status, failure, passesWith } = verdict;
    const outcome: CaseResult = hidden ? { name, status, points, hidden } : { name, status, points };
    if (status === "passed") return [outcome];
    const blockedBy = blockerOf(assignment, section, testCase, verdicts);
    return [
      blockedBy
        ? { ...outcome, status: "blocked", failure, blockedBy }
        : { ...outcome, hint, failure, passesWith },
    ];
  });
  const { id, title, handout, tier, withheld } = section;
  const score = total(cases, ({ status, points }) => (status === "passed" ? points : 0));
  return {
    id,
    title,
    handout,
    tier,
    score,
    maxScore: total(section.cases, ({ points }) => points),
    cases,
    withheld,
  };
}

/** Whether every case that counts has passed. Rounding never hides a failure from this. */
export function isFlawless({ cases }: SectionResult): boolean {
  return cases.every(({ status, points }) => status === "passed" || points === 0);
}

/** The highest tier that is passed in full, with all those below it. A tier that was not run is not passed. */
export function letterOf(assignment: Assignment, results: readonly SectionResult[]): string | null {
  const isPassed = ({ id, cases }: Section): boolean =>
    results.some((result) => result.id === id && result.cases.length === cases.length && isFlawless(result));
  const { tiers, sections } = assignment;
  const firstMissed = tiers.findIndex((tier) =>
    sections.some((section) => section.tier === tier && !isPassed(section)),
  );
  return tiers[(firstMissed < 0 ? tiers.length : firstMissed) - 1] ?? null;
}

/** Whether a submission falls short in no way, which is when `check` exits 0. */
export function hasFullMarks({ sections, violations }: Result): boolean {
  return sections.every(isFlawless) && violations.every(({ severity }) => severity !== "zero");
}
