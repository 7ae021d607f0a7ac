// The plain lists that stand around the causes, each as its title and its items.
import type { Result } from "../../model/result.ts";
import { pointsText, scoreText, sectionTitle } from "./scores.ts";

/** A title and its items. A list with no items is not shown. */
export type List = [title: string, items: string[]];

/** Staff's decisions, late penalties among them. */
export function adjustmentsOf({ adjustments = [] }: Pick<Result, "adjustments">): List {
  const items = adjustments.map(({ description, reason }) =>
    reason ? `${description}: ${reason}` : description,
  );
  return ["Adjustments by course staff", items];
}

/** What staff wrote for the student, in the order of the lines. */
export function commentsOf({ comments = [] }: Pick<Result, "comments">): List {
  const items = comments
    .toSorted((a, b) => (a.file ?? "").localeCompare(b.file ?? "") || (a.line ?? 0) - (b.line ?? 0))
    .map(({ file, line, text }) => (file ? `${file}${line ? `, line ${line}` : ""}: ${text}` : text));
  return ["Comments from course staff", items];
}

/** For each section that is marked by hand: its file, and its rubric with the marks so far. */
export function handMarksOf({ sections }: Pick<Result, "sections">): List[] {
  return sections.flatMap((section): List[] => {
    if (!section.byHand) return [];
    const { marked, file, found, rubric } = section.byHand;
    const handedIn = found
      ? `Staff will read ${found}.`
      : `${file} was not found. Hand it in under that name.`;
    const items = rubric.map(({ title, description, score, maxScore }) => {
      const points =
        marked && score !== undefined ? scoreText({ score, maxScore }) : `out of ${pointsText(maxScore)}`;
      return `${title}, ${points}${description ? `: ${description.trim()}` : ""}`;
    });
    return [[`${sectionTitle(section)}: marked by hand`, [...(file && !marked ? [handedIn] : []), ...items]]];
  });
}
