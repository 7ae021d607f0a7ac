import type { Assignment } from "../../model/assignment.ts";
import { total } from "../../model/points.ts";
import type { SectionResult } from "../../model/result.ts";
import { type Adjustment, withAction } from "../records/adjustment.ts";
import type { HandIn } from "./hand-in.ts";

/** The hand-marked sections with their marks so far. One is marked once it has a total, or all its items have marks. */
export function markedSections(
  { sections }: Assignment,
  documents: HandIn["documents"],
  adjustments: readonly Adjustment[],
): SectionResult[] {
  const marks = withAction(adjustments, "mark").map(({ value }) => value);
  return sections.flatMap(({ id, title, handout, tier, extraCredit, points, byHand }) => {
    if (!byHand) return [];
    const markOf = (item?: string): number | undefined =>
      marks.find((mark) => mark.section === id && mark.item === item)?.points;
    const whole = markOf();
    const rubric = byHand.rubric.map(({ points: maxScore, ...item }) => ({
      ...item,
      maxScore,
      score: whole === undefined ? markOf(item.id) : undefined,
    }));
    const marked =
      whole !== undefined || (rubric.length > 0 && rubric.every(({ score }) => score !== undefined));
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
      byHand: { marked, file: byHand.file, found: documents[id]?.name, rubric },
    };
  });
}
