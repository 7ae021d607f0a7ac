import type { Result } from "../../model/result.ts";
import { studentView } from "../../model/student-view.ts";
import { adjustmentsOf, commentsOf, handMarksOf } from "../../reports/digest/lists.ts";
import { scoreRemarks, scoreText } from "../../reports/digest/scores.ts";
import { resultText } from "../../reports/text/result-text.ts";
import { problemText, type StudentRecord, UNGRADED } from "../records/record.ts";

/** What a student may read of their record, for a file that is no web page. */
export interface Feedback {
  title: string;
  /** The student's name, or the team's. */
  reader: string;
  score: string;
  /** The sentences under the score. */
  remarks: string[];
  view: Pick<Result, "sections" | "comments" | "adjustments" | "notes">;
  /** The student's view, if any case was run. */
  result?: Result;
}

/** The part of a record that is the student's to read. */
export function feedbackOf(record: StudentRecord): Feedback {
  const { title, score, maxScore, student } = record;
  const head = {
    title,
    reader: student.name,
    score: score === null ? "Not graded" : scoreText({ score, maxScore }),
  };
  if (record.status === "graded") {
    const result = studentView({ ...record, submission: student.name });
    return { ...head, remarks: scoreRemarks(result), view: result, result };
  }
  const { status, sections = [], comments, adjustments, notes } = record;
  const [problem, ...more] = problemText(record);
  const remarks = [`${UNGRADED[status]}. ${problem}`, ...more];
  return { ...head, remarks, view: { sections, comments, adjustments, notes } };
}

/** The same as plain text. */
export function feedbackText({ title, score, remarks, view, result }: Feedback): string {
  if (result) return resultText(result, { restIn: "your checker" }).trimEnd();
  const lists = [commentsOf(view), ...handMarksOf(view), adjustmentsOf(view)].filter(
    ([, items]) => items.length > 0,
  );
  return [
    `${title}: ${score}`,
    ...remarks,
    ...lists.map(([name, items]) => [name, ...items].join("\n- ")),
  ].join("\n\n");
}
