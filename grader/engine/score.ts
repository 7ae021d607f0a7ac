import type { Assignment, Case, Section } from "../model/assignment.ts";
import { isFlawless, total } from "../model/points.ts";
import type { CaseResult, SectionResult } from "../model/result.ts";
import { blockerOf } from "./blame.ts";
import type { Verdict } from "./context.ts";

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
  const maxScore = total(section.cases, ({ points }) => points);
  return { id, title, handout, tier, score, maxScore, cases, withheld };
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
