import type { Row } from "./row.ts";

/** The mean and median of some scores, if there are any. */
export function averagesOf(
  rows: readonly { score: number | null }[],
): { mean: number; median: number } | undefined {
  const scores = rows.flatMap(({ score }) => score ?? []).sort((a, b) => a - b);
  const middle = [scores[(scores.length - 1) >> 1], scores[scores.length >> 1]];
  if (middle[0] === undefined || middle[1] === undefined) return undefined;
  return { mean: scores.reduce((a, b) => a + b, 0) / scores.length, median: (middle[0] + middle[1]) / 2 };
}

/** The points that each of those would add who would gain under a looser whitespace policy. */
export const whitespaceGains = (rows: readonly Row[], policy: "trailing" | "all"): number[] =>
  rows.flatMap(({ graded }) => graded?.gains[policy] || []);
