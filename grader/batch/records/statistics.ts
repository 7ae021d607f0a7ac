import type { Assignment, Case, Section } from "../../model/assignment.ts";
import { rounded } from "../../model/points.ts";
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

/** Whether anything about a student calls for a person. */
export const needsALook = ({ flags }: Row): boolean => flags.some(({ seen }) => !seen);

/** How many students would gain under a looser whitespace policy, and the mean and greatest gain among them. */
export function whitespaceGains(
  rows: readonly Row[],
  policy: "trailing" | "all",
): { students: number; mean: number; most: number } {
  const gains = rows.map(({ graded }) => graded?.gains[policy] ?? 0).filter((gain) => gain > 0);
  const mean = gains.reduce((a, b) => a + b, 0) / Math.max(1, gains.length);
  return { students: gains.length, mean, most: gains.reduce((a, b) => Math.max(a, b), 0) };
}

/** What a student has in the section at a place. Nothing until it is graded or marked. */
export function sectionScoreOf(
  { graded, marks }: Row,
  { id, points, byHand }: Section,
  place: number,
): { score: number; isFlawless: boolean } | undefined {
  if (!byHand) return graded?.sections[place];
  const score = marks[id];
  return typeof score === "number" ? { score, isFlawless: score >= points } : undefined;
}

/** A case with its section. */
export interface PlacedCase {
  section: Section;
  testCase: Case;
}

const casesOf = ({ sections }: Assignment): PlacedCase[] =>
  sections.flatMap((section) => section.cases.map((testCase) => ({ section, testCase })));

/** The cases that anyone failed, from the most failed, each with one student who did. */
export function mostFailed(
  assignment: Assignment,
  rows: readonly Row[],
): (PlacedCase & { count: number; example: Row })[] {
  const failures: { count: number; example: Row }[] = [];
  for (const row of rows) {
    for (const index of row.graded?.failed ?? []) {
      failures[index] ??= { count: 0, example: row };
      failures[index].count += 1;
    }
  }
  return casesOf(assignment)
    .flatMap((placed, index) => {
      const failure = failures[index];
      return failure ? [{ ...placed, ...failure }] : [];
    })
    .sort((a, b) => b.count - a.count);
}

/** Those who are one slip from a much better grade, each with the cause to mend, from the greatest gain. */
export function oneSlipAway(
  rows: readonly Row[],
): { row: Row; cause: Row["causes"][number]; gain: number }[] {
  return rows
    .filter(({ flags }) => flags.some(({ kind }) => kind === "slip"))
    .flatMap((row) => {
      const [cause] = row.causes.toSorted((a, b) => (b.mendScore ?? 0) - (a.mendScore ?? 0));
      return cause?.mendScore
        ? [{ row, cause, gain: rounded(cause.mendScore - (row.graded?.caseScore ?? 0)) }]
        : [];
    })
    .sort((a, b) => b.gain - a.gain);
}
