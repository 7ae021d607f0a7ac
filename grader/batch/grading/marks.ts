import type { Assignment } from "../../model/assignment.ts";
import { total } from "../../model/points.ts";
import type { SectionResult } from "../../model/result.ts";
import { counted } from "../../support/wording.ts";
import { type Adjustment, withAction } from "../records/adjustment.ts";
import { wordsIn } from "./made-for.ts";

/**
 * The hand-marked sections with their marks so far. One is marked once it has a total, or all its items have marks.
 * `found` has the name of each one's document. A mark that was given out of other points waits, unless it was full.
 */
export function markedSections(
  { sections }: Assignment,
  found: Record<string, { name: string }>,
  skipped: readonly string[],
  rows: readonly Adjustment[],
): SectionResult[] {
  const marks = withAction(rows, "mark");
  return sections.flatMap(({ id, title, handout, tier, extraCredit, points, byHand }) => {
    if (!byHand) return [];
    const rowOf = (item?: string) => marks.find(({ value }) => value.section === id && value.item === item);
    const markOf = (most: number, item?: string): number | undefined => {
      const row = rowOf(item);
      if (!row) return undefined;
      const before = Number(wordsIn(row.madeFor, "of")[0] ?? most);
      if (item && rowOf()) row.idle = `another row gives the total of ${id}`;
      else if (before === most) return row.value.points;
      else if (row.value.points === before || !row.written.includes("=")) return most;
      else {
        const message = `It was out of ${counted(before, "point")} when this was decided, and is now out of ${most}.`;
        row.waits = { why: "rubric", message, isExclusive: row.value.points > most || undefined };
      }
      return undefined;
    };
    const whole = markOf(points);
    const rubric = byHand.rubric.map(({ points: maxScore, ...item }) => ({
      ...item,
      maxScore,
      score: markOf(maxScore, item.id),
    }));
    const marked =
      whole !== undefined ||
      skipped.includes(id) ||
      (rubric.length > 0 && rubric.every(({ score }) => score !== undefined));
    return {
      id,
      title,
      handout,
      tier,
      extraCredit,
      score: whole ?? total(rubric, ({ score = 0 }) => score),
      maxScore: points,
      cases: [],
      withheld: 0,
      byHand: { marked, file: byHand.file, found: found[id]?.name, rubric },
    };
  });
}
