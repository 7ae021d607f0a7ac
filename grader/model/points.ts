import type { Section } from "./assignment.ts";
import type { CaseResult, Result, SectionResult } from "./result.ts";

/** Points as results give them: to two decimals. */
export const rounded = (points: number): number => Math.round(points * 100) / 100;

/** The sum of one number over some items, to two decimals. */
export function total<Item>(items: readonly Item[], points: (item: Item) => number): number {
  return rounded(items.reduce((sum, item) => sum + points(item), 0));
}

/** What a score is out of: the points of all the sections but those of extra credit. */
export function maximumOf(sections: readonly (Section | SectionResult)[]): number {
  return total(sections, (one) => (one.extraCredit ? 0 : "points" in one ? one.points : one.maxScore));
}

/** The points that a case earned. */
export const earnedBy = ({ earned, status, points }: CaseResult): number =>
  earned ?? (status === "passed" ? points : 0);

/** Whether every case that counts has passed, or the file to be marked is there. Rounding never hides a failure from this. */
export function isFlawless({ cases, byHand }: SectionResult): boolean {
  if (byHand && !byHand.marked) return byHand.file === undefined || byHand.found !== undefined;
  return cases.every(({ status, points }) => status === "passed" || points === 0);
}

/** Whether a submission falls short in no way, which is when `check` exits 0. Extra credit counts only if run alone. */
export function hasFullMarks({ sections, violations }: Result): boolean {
  const required = sections.filter(({ extraCredit }) => !extraCredit);
  return (
    (required.length > 0 ? required : sections).every(isFlawless) &&
    violations.every(({ severity }) => severity !== "zero")
  );
}

/** The points that staff have yet to mark. Those of a rubric's marked items are in the score already. */
export function pointsToCome({ sections }: Pick<Result, "sections">): number {
  return total(sections, ({ byHand, maxScore }) =>
    byHand && !byHand.marked
      ? maxScore - total(byHand.rubric, (item) => (item.score === undefined ? 0 : item.maxScore))
      : 0,
  );
}
