import { join } from "node:path";
import { pointsText } from "../reports/digest/scores.ts";
import { counted, printable } from "../support/wording.ts";
import type { ClassSummary } from "./grade-class.ts";
import { LAYOUT_NAMES } from "./plan/plan.ts";
import { gradeText } from "./records/changes.ts";
import { UNGRADED } from "./records/record.ts";
import { averagesOf } from "./records/statistics.ts";

const MOST_CHANGES = 15;

/** The few lines that end a run. */
export function summaryText(summary: ClassSummary, out: string): string {
  const { grades, reused, needALook, wouldGain, maxScore } = summary;
  const countOf = (status: string): number => grades.filter((grade) => grade.status === status).length;
  const statuses = ["graded", ...Object.keys(UNGRADED)]
    .filter(countOf)
    .map((status) => `${countOf(status)} ${status}`);
  const averages = averagesOf(grades);
  const faults = countOf("grader-error");
  const lines = [
    `${summary.assignment}: ${counted(grades.length, "student")} from ${LAYOUT_NAMES[summary.layout]}: ${statuses.join(", ")}.`,
    averages &&
      `Mean ${pointsText(averages.mean)}, median ${pointsText(averages.median)}, out of ${maxScore}.`,
    reused > 0 && `Ran ${counted(countOf("graded") - reused, "submission")}; ${reused} had not changed.`,
    wouldGain.all > 0 &&
      `Whitespace: ${wouldGain.trailing} would gain under --whitespace trailing, and ${wouldGain.all} under --whitespace all.`,
    ...changeLines(summary, out),
    faults > 0 &&
      `The grader failed on ${counted(faults, "submission")}, left with no score. Run the same command to try again.`,
    needALook > 0 && `${counted(needALook, "student needs", "students need")} a look: see the report.`,
    ...summary.warnings.map((warning) => `Note: ${warning}`),
    "",
    `Report:   ${join(out, "index.html")}`,
    `Grades:   ${join(out, "grades.csv")} (to import: canvas.csv, d2l.csv)`,
    `Feedback: ${join(out, "feedback")}`,
  ];
  return `${lines.flatMap((line) => (typeof line === "string" ? [printable(line).replaceAll("\n", "\\n")] : [])).join("\n")}\n`;
}

function changeLines({ changes, history, reused }: ClassSummary, out: string): string[] {
  if (changes.length === 0) return reused > 0 || history ? ["No grade moved."] : [];
  const shown = changes
    .slice(0, MOST_CHANGES)
    .map(
      ({ id, name, before, after }) =>
        `  ${id === name ? id : `${id} (${name})`}: ${gradeText(before)} -> ${gradeText(after)}`,
    );
  const more = changes.length > shown.length ? [`  and ${changes.length - shown.length} more`] : [];
  const kept = history ? [`The earlier grades, and changes.csv, are in ${join(out, history)}.`] : [];
  return [`${counted(changes.length, "grade")} moved:`, ...shown, ...more, ...kept];
}
