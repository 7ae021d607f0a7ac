import type { Assignment, Case, Section } from "../model/assignment.ts";
import { isFlawless, total } from "../model/points.ts";
import type { CaseResult, SectionResult } from "../model/result.ts";
import type { Submission } from "../model/submission.ts";
import type { Verdict } from "./context.ts";

/** A section's result from the verdicts on all the cases. */
export function scoreSection(
  section: Section,
  verdicts: ReadonlyMap<Case, Verdict>,
  { documents }: Submission,
): SectionResult {
  const cases = section.cases.flatMap((testCase): CaseResult[] => {
    const verdict = verdicts.get(testCase);
    if (!verdict) return [];
    const { name, points, hidden, hint, rule } = testCase;
    const { status, failure, passesWith } = verdict;
    const outcome: CaseResult = { name, status, points, ...(hidden && { hidden }), ...(rule && { rule }) };
    if (status === "passed") return [outcome];
    return [{ ...outcome, hint, failure, passesWith }];
  });
  const { id, title, handout, tier, extraCredit, withheld, byHand } = section;
  const result: SectionResult = {
    id,
    title,
    handout,
    tier,
    extraCredit,
    ...sums(cases, section.cases),
    cases,
    withheld,
  };
  if (byHand) {
    const rubric = byHand.rubric.map(({ points, ...item }) => ({ ...item, maxScore: points }));
    const marks = { marked: false, file: byHand.file, found: documents?.[id]?.name, rubric };
    return { ...result, maxScore: section.points, byHand: marks };
  }
  const rules = section.rules?.map((rule) => {
    const isOwn = (one: { rule?: string }): boolean => one.rule === rule.id;
    return { id: rule.id, title: rule.title, ...sums(cases.filter(isOwn), section.cases.filter(isOwn)) };
  });
  return rules ? { ...result, rules } : result;
}

function sums(results: readonly CaseResult[], cases: readonly Case[]): { score: number; maxScore: number } {
  const score = total(results, ({ status, points }) => (status === "passed" ? points : 0));
  return { score, maxScore: total(cases, ({ points }) => points) };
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
