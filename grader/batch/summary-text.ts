import { join } from "node:path";
import { pointsText } from "../reports/digest/scores.ts";
import { counted, listed, printable } from "../support/wording.ts";
import { returnPath } from "./exports/return-zip.ts";
import { LAYOUT_NAMES } from "./plan/course.ts";
import { labelOf, UNGRADED } from "./records/record.ts";
import { averagesOf, type ClassSummary, gradeText } from "./records/summary.ts";

const MOST_CHANGES = 15;

/** The few lines that end a run. */
export function summaryText(summary: ClassSummary, out: string): string {
  const { grades, reused, needALook, wouldGain, maxScore, gone = [], notFinal = [] } = summary;
  const countOf = (status: string): number => grades.filter((grade) => grade.status === status).length;
  const statuses = ["graded", ...Object.keys(UNGRADED)]
    .filter(countOf)
    .map((status) => `${countOf(status)} ${status}`);
  const waiting = new Set(notFinal);
  const unmarked = notFinal.filter((id) => !gone.includes(id)).length;
  const averages = averagesOf(grades.filter(({ id }) => !waiting.has(id)));
  const returned = returnPath(summary.layout);
  const faults = countOf("grader-error");
  const lines = [
    gone.length > 0 &&
      `${counted(gone.length, "student who had work is", "students who had work are")} gone from the download: ${listed(gone, 10)}. They are in no import file. Is it the whole download?`,
    `${summary.assignment}: ${counted(grades.length, "student")} from ${LAYOUT_NAMES[summary.layout]}: ${statuses.join(", ")}.`,
    averages &&
      `Mean ${pointsText(averages.mean)}, median ${pointsText(averages.median)}, out of ${maxScore}.`,
    reused > 0 && `Ran ${counted(countOf("graded") - reused, "submission")}; ${reused} had not changed.`,
    wouldGain.all > 0 &&
      `Whitespace: ${wouldGain.trailing} would gain under --whitespace trailing, and ${wouldGain.all} under --whitespace all.`,
    ...changeLines(summary, out),
    unmarked > 0 &&
      `${counted(unmarked, "score is", "scores are")} not final, and in no import file yet. Each says why in the notes of grades.csv.`,
    faults > 0 &&
      `The grader failed on ${counted(faults, "submission")}, left with no score. Run the same command to try again.`,
    needALook > 0 &&
      `${counted(needALook, "student needs", "students need")} a look: run shipshape review ${/\s/.test(out) ? `"${out}"` : out}`,
    ...summary.warnings.map((warning) => `Note: ${warning}`),
    "",
    `Report:   ${join(out, "index.html")}`,
    `Grades:   ${join(out, "grades.csv")} (to import: ${summary.importFiles?.join(", ")})`,
    `Feedback: ${join(out, "feedback")}${returned ? ` (to upload: ${returned})` : ""}`,
  ];
  return `${lines.flatMap((line) => (typeof line === "string" ? [printable(line).replaceAll("\n", "\\n")] : [])).join("\n")}\n`;
}

function changeLines({ changes, history, reused }: ClassSummary, out: string): string[] {
  if (changes.length === 0) return reused > 0 || history ? ["No grade moved."] : [];
  const shown = changes
    .slice(0, MOST_CHANGES)
    .map((one) => `  ${labelOf(one)}: ${gradeText(one.before)} -> ${gradeText(one.after)}`);
  const more = changes.length > shown.length ? [`  and ${changes.length - shown.length} more`] : [];
  const kept = history ? [`The earlier grades, and changes.csv, are in ${join(out, history)}.`] : [];
  return [`${counted(changes.length, "grade")} moved:`, ...shown, ...more, ...kept];
}
