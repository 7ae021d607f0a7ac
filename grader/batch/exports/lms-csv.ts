// Only students who have a score are in these files, so an import never writes a zero or clears a grade for the rest.

import type { Identity } from "../../intake/download/student.ts";
import { counted, listed } from "../../support/wording.ts";
import type { Plan } from "../plan/plan.ts";
import type { Row } from "../records/row.ts";
import { headingKey } from "../sheets/table.ts";
import { csvText } from "./csv.ts";

type Source = Pick<Plan, "assignment" | "layout" | "roster">;

/** In a plain download, the folder's name is all that there is to go by. */
function loginOf({ id, login, campusId, canvasId }: Identity, { layout }: Source): string | undefined {
  return login ?? (layout === "plain" && !campusId && !canvasId ? id : undefined);
}

/** How each gradebook heads a column of grades. The group is its title. */
const GRADE_COLUMNS = { "canvas.csv": /^(.+) \(\d+\)$/, "d2l.csv": /^(.+) Points Grade\b/ };

const gradeColumns = ({ roster }: Source, pattern: RegExp): RegExpExecArray[] =>
  (roster?.headings ?? []).map((heading) => pattern.exec(heading)).filter((match) => match !== null);

/** The one column in an exported gradebook that names this assignment. */
function gradebookHeading(source: Source, pattern: RegExp): RegExpExecArray | undefined {
  const names = [source.assignment.title, source.assignment.id].map(headingKey);
  const found = gradeColumns(source, pattern).filter(([, title = ""]) => names.includes(headingKey(title)));
  return found.length === 1 ? found[0] : undefined;
}

/** What an instructor should know before importing either file, as sentences. */
export const importWarnings = (source: Source, rows: readonly Row[]): string[] => [
  ...columnWarnings(source),
  ...idWarnings(source, rows),
];

/** Where nobody has an id, the class is on an LMS that takes neither file, unless the download is D2L's. */
function idWarnings(source: Source, rows: readonly Row[]): string[] {
  const scored = rows.filter(({ score }) => score !== null).map(({ student }) => student);
  const unknown = scored.filter(
    (student) => !student.canvasId && !student.campusId && !loginOf(student, source),
  );
  if (unknown.length === 0) return [];
  if (source.layout === "d2l")
    return [
      `d2l.csv lacks ${counted(unknown.length, "score")}, since the download has no usernames. Give D2L's gradebook export, with names, as --roster.`,
    ];
  if (unknown.length === scored.length) return [];
  return [
    `No student id or username is known for ${listed(unknown.map(({ name }) => name))}. d2l.csv leaves them out, and canvas.csv has only the name to go by. Give a --roster that has the ids.`,
  ];
}

/** A sentence for each import file that would miss every column of the gradebook that was given as the roster. */
function columnWarnings(source: Source): string[] {
  return Object.entries(GRADE_COLUMNS).flatMap(([file, pattern]) => {
    const headings = gradeColumns(source, pattern).map(([heading]) => `"${heading}"`);
    if (headings.length === 0 || gradebookHeading(source, pattern)) return [];
    return `${file} heads its grades "${source.assignment.title}", so importing it may create a new column. To fill one that you have, change that heading in a text editor. The roster has ${listed(headings)}.`;
  });
}

/** `canvas.csv`, for Canvas's gradebook import. It has no Points Possible row, which would change the maximum. */
export function canvasCsv(source: Source, rows: readonly Row[]): string {
  const column = gradebookHeading(source, GRADE_COLUMNS["canvas.csv"])?.[0] ?? source.assignment.title;
  const lines = rows
    .filter(({ score }) => score !== null)
    .map(({ student, score }) => [
      student.name,
      student.canvasId,
      student.campusId,
      loginOf(student, source),
      student.section,
      score,
    ]);
  return csvText([["Student", "ID", "SIS User ID", "SIS Login ID", "Section", column], ...lines]);
}

/** `d2l.csv`, for D2L's grade import. It leaves out a student who has no id that D2L knows. */
export function d2lCsv(source: Source, rows: readonly Row[]): string {
  const item = gradebookHeading(source, GRADE_COLUMNS["d2l.csv"])?.[1] ?? source.assignment.title;
  const scored = rows.filter(({ score }) => score !== null);
  const lines = scored.flatMap(({ student, score }) => {
    const ids = [student.campusId, loginOf(student, source)];
    return ids.some(Boolean) ? [[...ids.map((id) => id && `#${id}`), score, "#"]] : [];
  });
  return csvText([["OrgDefinedId", "Username", `${item} Points Grade`, "End-of-Line Indicator"], ...lines]);
}
