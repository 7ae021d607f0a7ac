// Canvas names the feedback after the student's own file, so it must be a file of that type.
import { extensionOf, sourceName } from "../../intake/file-names.ts";
import { studentView } from "../../model/student-view.ts";
import { renderResult } from "../../reports/render.ts";
import { type Files, toBytes, toText } from "../../support/files.ts";
import { printable } from "../../support/wording.ts";
import { zipFiles } from "../../support/zip.ts";
import { type StudentRecord, UNGRADED } from "../records/record.ts";

const TYPES = [/\.py$/i, /\.[mc]?[jt]s$/i, /\.zip$/i, /\.html?$/i, /\.(?:txt|md)$/i, /\.pdf$/i];

/** How well a file of this name can carry feedback: 0 is best, and -1 is not at all. */
export const rankOfType = (name: string): number => TYPES.findIndex((type) => type.test(name));

/** One student's feedback, as a file that can bear this name from the download. */
export async function canvasFeedback(
  name: string,
  record: StudentRecord,
  files: Files,
  page: Uint8Array,
): Promise<Uint8Array> {
  const extension = extensionOf(name);
  if (extension.startsWith(".htm")) return page;
  if (extension === ".zip") return zipFiles([["feedback.html", page]]);
  const report = printable(reportOf(record)).trimEnd().split("\n");
  if (extension === ".pdf") return (await import("./text-pdf.ts")).pdfOf(report);
  if (rankOfType(name) > 1) return toBytes(`${report.join("\n")}\n`);

  const mark = extension === ".py" ? "#" : "//";
  const commented = (lines: readonly string[]): string[] => lines.map((line) => `${mark} ${line}`.trimEnd());
  const code = [...files].filter(([path]) => sourceName(path));
  const sources = code.flatMap(([path, content]) => {
    const lines = toText(content)
      .trimEnd()
      .split(/\r\n?|\n/);
    const remarks = remarksOn(record, path);
    const annotated = lines.flatMap((line, index) => [...commented(remarks.get(index + 1) ?? []), line]);
    return ["", ...commented([`======== ${printable(path)} ========`]), "", ...annotated];
  });
  return toBytes(
    [
      ...commented([
        "Feedback on your work. Your code follows it, with marks at the lines that it names.",
        "",
        ...report,
      ]),
      ...sources,
      "",
    ].join("\n"),
  );
}

function reportOf(record: StudentRecord): string {
  if (record.status === "graded")
    return renderResult(studentView({ ...record, submission: record.student.name }), "text");
  const { title, status, score, maxScore, problem, adjustments = [], comments = [] } = record;
  return [
    `${title}: ${score === null ? "not graded" : `${score} / ${maxScore}`}`,
    // The grader's own error may quote a hidden case.
    `${UNGRADED[status]}. ${status === "grader-error" ? "This is no fault of yours." : problem}`,
    ...adjustments.map(({ description, reason }) => `${description}: ${reason}`),
    ...comments.map(({ text }) => text),
    ...(score === null ? ["Your work has no score yet. Please contact the course staff."] : []),
  ].join("\n\n");
}

/** What to say above each line of a file, by the line's own number. */
function remarksOn(record: StudentRecord, path: string): Map<number, string[]> {
  const { causes = [], comments = [] } = record.status === "graded" ? studentView(record) : {};
  const remarks = new Map<number, string[]>();
  for (const { file, line, text } of [
    ...causes.map((cause) => ({ ...cause, text: cause.title })),
    ...comments,
  ]) {
    if (file !== path || line === undefined) continue;
    const lines = printable(`Line ${line}: ${text}`)
      .split("\n")
      .map((part) => `>>> ${part}`);
    remarks.set(line, [...(remarks.get(line) ?? []), ...lines]);
  }
  return remarks;
}
