import type { CaseShare, Cause } from "./cause.ts";
import { rounded } from "./points.ts";
import type { CaseResult, Result, SectionResult } from "./result.ts";

/** Looks up the cases that causes name. */
export function caseFinder(sections: readonly SectionResult[]): (one: CaseShare) => CaseResult | undefined {
  const cases = new Map(sections.flatMap(({ id, cases }) => cases.map((one) => [`${id}/${one.name}`, one])));
  return ({ section, name }) => cases.get(`${section}/${name}`);
}

/** Whether a cause costs only extra credit. */
export const isExtraCredit = ({ cases }: Cause, sections: readonly SectionResult[]): boolean =>
  cases.every(({ section }) => sections.some(({ id, extraCredit }) => id === section && extraCredit));

/**
 * The causes with what they cost among these sections' cases, in reading order: what blocks, then the dearest,
 * and extra credit last. Unwritten functions keep their order, in which they can be written. One that has no case there is left out.
 */
export function priced(causes: readonly Cause[], { sections }: Pick<Result, "sections">): Cause[] {
  const find = caseFinder(sections);
  const isUnwritten = ({ key }: Cause): boolean => key.startsWith("unwritten ");
  const rankOf = (cause: Cause): number =>
    (isExtraCredit(cause, sections) ? 3 : 0) + (isUnwritten(cause) ? 1 : cause.blocks ? 0 : 2);
  const exact = causes
    .map((cause) => {
      const cases = cause.cases.filter(find);
      const points = cases.reduce(
        (sum, one) => sum + ((find(one)?.points ?? 0) - (find(one)?.earned ?? 0)) * (one.share ?? 1),
        0,
      );
      return { ...cause, cases, points };
    })
    .filter(({ cases }) => cases.length > 0)
    .sort((a, b) => rankOf(a) - rankOf(b) || (isUnwritten(a) ? 0 : rounded(b.points - a.points)));

  // Scores are rounded section by section. The dearest cause takes up the odd hundredths, so that the sum is exact.
  const lost = sections.reduce(
    (sum, { byHand, maxScore, score }) => sum + (byHand ? 0 : maxScore - score),
    0,
  );
  const odd = exact.reduce((left, { points }) => left - rounded(points), lost);
  const dearest = Math.max(...exact.map(({ points }) => points));
  const taker = Math.abs(odd) < 0.2 ? exact.find(({ points }) => points === dearest) : undefined;
  return exact.map((cause) => ({
    ...cause,
    points: rounded(rounded(cause.points) + (cause === taker ? odd : 0)),
  }));
}
