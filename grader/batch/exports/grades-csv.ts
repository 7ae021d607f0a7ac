import type { Assignment } from "../../model/assignment.ts";
import { maximumOf } from "../../model/points.ts";
import type { Flag } from "../records/flags.ts";
import type { Row } from "../records/row.ts";
import type { GradeChange } from "../records/summary.ts";
import { excelText } from "./csv.ts";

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
