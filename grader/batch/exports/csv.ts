import { stringify } from "csv-stringify/sync";
import type { Assignment } from "../../model/assignment.ts";
import { maximumOf } from "../../model/points.ts";
import { printable } from "../../support/wording.ts";
import type { Flag } from "../records/flags.ts";
import type { Row } from "../records/row.ts";
import type { GradeChange } from "../records/summary.ts";

const BEFORE = ["id", "name", "status", "score", "max_score", "letter"];
const AFTER = ["submitted", "late", "minutes_late", "group", "adjustments", "notes", "score_so_far"];

/** `grades.csv`: a row for each student, and a column for each section. A score that is not final is blank. */
export function gradesCsv({ sections }: Assignment, rows: readonly Row[]): string {
  const maxScore = maximumOf(sections);
  const sectionIds = sections.map(({ id }) => ([...BEFORE, ...AFTER].includes(id) ? `section_${id}` : id));
  const noteOf = ({ kind, heading, message }: Flag): string =>
    heading && kind !== "ungraded" ? `${heading}: ${message}` : message;
  const lines = rows.map(({ student, status, score, letter, isFinal, attempt, ...row }) => [
    ...[student.id, student.name, status, isFinal ? score : null, maxScore, isFinal ? letter : null],
    ...row.sections.map((section) => section?.score),
    attempt?.time?.replace("T", " "),
    attempt?.late === undefined ? undefined : attempt.late ? "yes" : "no",
    attempt?.minutesLate,
    student.group,
    row.adjustments.join(" | "),
    row.flags.map(noteOf).join(" | "),
    score,
  ]);
  return excelText([[...BEFORE, ...sectionIds, ...AFTER], ...lines]);
}

/** `changes.csv`: whose grade moved in a regrade. */
export function changesCsv(changes: readonly GradeChange[]): string {
  return excelText([
    ["id", "name", "old_status", "old_score", "old_letter", "new_status", "new_score", "new_letter"],
    ...changes.map(({ id, name, before, after }) => [
      ...[id, name],
      ...[before, after].flatMap((side) => [side?.status, side?.score, side?.letter]),
    ]),
  ]);
}

/** One cell. Null and undefined leave it empty. */
export type Cell = string | number | null | undefined;

/** Rows as CSV in which text stays text: no cell is a formula, or has a line break or a control character. */
export function csvText(rows: readonly (readonly Cell[])[], { quoted = false } = {}): string {
  const cleaned = rows.map((row) => row.map((cell) => (typeof cell === "string" ? textCell(cell) : cell)));
  // Where the list separator is a semicolon, an unquoted one would start a new cell.
  return stringify(cleaned, {
    record_delimiter: "windows",
    escape_formulas: true,
    quoted_match: ";",
    quoted,
  });
}

/** Text on one line, with its control characters spelt out. */
export const textCell = (text: string): string => printable(text.replaceAll(/\s+/g, " ").trim());

/** The same with a byte order mark, without which Excel garbles accents. */
const excelText = (rows: readonly (readonly Cell[])[]): string => `\ufeff${csvText(rows)}`;
