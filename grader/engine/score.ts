import type { Assignment, Case, Section } from "../model/assignment.ts";
import { earnedBy, isFlawless, total } from "../model/points.ts";
import type { CaseResult, SectionResult } from "../model/result.ts";
import type { Submission } from "../model/submission.ts";
import type { Verdict } from "./context.ts";

/** A section's result from the verdicts on all the cases. */
export function scoreSection(
  section: Section,
  verdicts: ReadonlyMap<Case, Verdict>,
  { documents }: Submission,
): SectionResult {
  const worth = worthOf(section.cases, verdicts);
  const cases = section.cases.flatMap((testCase): CaseResult[] => {
    const verdict = verdicts.get(testCase);
    if (!verdict) return [];
    const { name, hidden, hint, rule } = testCase;
    const { status, failure, passesWith, share, notRun } = verdict;
    const points = worth(testCase);
    const outcome: CaseResult = { name, status, points, ...(hidden && { hidden }), ...(rule && { rule }) };
    if (share !== undefined) outcome.earned = points * share;
    if (notRun !== undefined) outcome.notRun = notRun;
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
    ...sums(cases, section.cases.map(worth)),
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
    return {
      id: rule.id,
      title: rule.title,
      ...sums(cases.filter(isOwn), section.cases.filter(isOwn).map(worth)),
    };
  });
  return rules ? { ...result, rules } : result;
}

/** What each case is worth once the points of skipped tests have gone to the others of their rule, or else section. */
function worthOf(cases: readonly Case[], verdicts: ReadonlyMap<Case, Verdict>): (testCase: Case) => number {
  const isSkipped = (testCase: Case): boolean => verdicts.get(testCase)?.notRun !== undefined;
  const worth = new Map(cases.map((testCase) => [testCase, isSkipped(testCase) ? 0 : testCase.points]));
  for (const skipped of cases.filter(isSkipped)) {
    const scored = cases.filter((other) => other.points > 0 && !isSkipped(other));
    const near = scored.filter(({ rule }) => rule === skipped.rule);
    const heirs = near.length > 0 ? near : scored;
    const all = heirs.reduce((sum, { points }) => sum + points, 0);
    for (const heir of heirs) worth.set(heir, (worth.get(heir) ?? 0) + (skipped.points * heir.points) / all);
  }
  return (testCase) => worth.get(testCase) ?? 0;
}

function sums(results: readonly CaseResult[], worth: readonly number[]): { score: number; maxScore: number } {
  return { score: total(results, earnedBy), maxScore: total(worth, (points) => points) };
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
