// Only students whose score is final are in these files, so an import never writes a zero or clears a grade for the rest.
import { stringify } from "csv-stringify/sync";
import type { Identity } from "../../model/identity.ts";
import { counted, listed } from "../../support/wording.ts";
import type { Row } from "../records/row.ts";
import { csvText, textCell } from "./csv.ts";
import { type Source, type Target, targetOf } from "./target-column.ts";

/** A student, and their score on the gradebook's scale. */
interface Line {
  student: Identity;
  score: number;
}

/** The import file of each LMS by its name, with no text where it cannot be made, and what to know before importing. */
export function importFiles(
  source: Source,
  rows: readonly Row[],
): { files: Record<string, string | undefined>; warnings: string[] } {
  const target = targetOf(source, rows);
  const lines = rows.flatMap(({ student, score, isFinal }) =>
    isFinal && score !== null ? [{ student: withLogin(student, source), score: target.scaled(score) }] : [],
  );
  const isBlackboard = isForBlackboard(source);
  const excused = lines.filter(({ student }) => target.column?.excused?.includes(student.canvasId ?? ""));
  const files = {
    "canvas.csv": canvasCsv(
      target,
      lines.filter((line) => !excused.includes(line)),
    ),
    "d2l.csv": d2lCsv(target, lines),
    "blackboard.csv": isBlackboard ? blackboardCsv(source, target, lines) : undefined,
    "moodle.csv": moodleCsv(source, lines),
  };
  const own = isBlackboard
    ? lacking("blackboard.csv", "username", lines, "login")
    : moodleWarnings(source, lines);
  return {
    files,
    warnings: [
      ...target.warnings,
      ...excusedWarnings(excused),
      ...excessWarnings(target, lines),
      ...(own ?? idWarnings(source, lines)),
    ],
  };
}

const isForBlackboard = ({ layout, roster }: Source): boolean =>
  layout === "blackboard" || (roster?.columns.some(({ lms }) => lms === "blackboard") ?? false);

/** The import files that are of use to this class. */
export function importFileNames(source: Source): string[] {
  if (source.roster?.worksheet) return ["moodle.csv"];
  if (isForBlackboard(source)) return ["blackboard.csv"];
  const lms = source.roster?.columns[0]?.lms ?? source.layout;
  return lms === "canvas" || lms === "d2l" ? [`${lms}.csv`] : ["canvas.csv", "d2l.csv"];
}

/** In a plain download, the folder's name is all that there is to go by. */
function withLogin(student: Identity, { layout }: Source): Identity {
  const { id, login, campusId, canvasId } = student;
  return { ...student, login: login ?? (layout === "plain" && !campusId && !canvasId ? id : undefined) };
}

/** It has no Points Possible row, which would change the maximum. */
function canvasCsv({ column, title }: Target, lines: readonly Line[]): string {
  return csvText([
    [
      "Student",
      "ID",
      "SIS User ID",
      "SIS Login ID",
      "Section",
      column?.lms === "canvas" ? column.heading : title,
    ],
    ...lines.map(({ student: { name, canvasId, campusId, login, section }, score }) => [
      ...[name, canvasId, campusId, login, section],
      score,
    ]),
  ]);
}

/** It leaves out a student who has no id that D2L knows. */
function d2lCsv({ column, title }: Target, lines: readonly Line[]): string {
  const item = column?.lms === "d2l" ? column.title : title;
  return csvText([
    ["OrgDefinedId", "Username", `${item} Points Grade`, "End-of-Line Indicator"],
    ...lines.flatMap(({ student: { campusId, login }, score }) =>
      campusId || login ? [[campusId && `#${campusId}`, login && `#${login}`, score, "#"]] : [],
    ),
  ]);
}

/** Blackboard needs every cell in quotes, and finds the column by the id in its heading. */
function blackboardCsv({ roster }: Source, { column, title }: Target, lines: readonly Line[]): string {
  const isExport = roster?.columns.some(({ lms }) => lms === "blackboard");
  const headings = [
    (isExport && roster?.loginHeading) || "Username",
    column?.lms === "blackboard" ? column.heading : title,
  ];
  const cells = lines.flatMap(({ student: { login }, score }) => (login ? [[login, score]] : []));
  return csvText([headings, ...cells], { quoted: true });
}

/** The worksheet without its other columns, since an empty cell of feedback would wipe a comment. */
function moodleCsv({ roster }: Source, lines: readonly Line[]): string | undefined {
  if (!roster?.worksheet) return undefined;
  const { column, headings, rows, decimalMark } = roster.worksheet;
  const cells = lines.flatMap(({ student, score }) => {
    const row = rows[student.moodleId ?? ""];
    const grade = `${Math.max(0, Math.min(score, column.maximum ?? score))}`.replace(".", decimalMark);
    return row ? [[row.id, student.name, grade, row.modified]] : [];
  });
  const all = [headings.id, headings.name, column.heading, headings.modified];
  // Moodle compares headings exactly, and reads "-" as no time, so neither may be tidied.
  const safe = (text = ""): string => (/^[=+@-].|\p{Cc}/su.test(text) ? `'${textCell(text)}` : text);
  const table = [all, ...cells].map((row) => row.filter((_, place) => all[place] !== undefined).map(safe));
  return stringify(table, { record_delimiter: "windows", quoted_match: ";" });
}

/** A sentence about these students, if there are any. */
const about = (lines: readonly Line[], sentence: (names: string) => string): string[] =>
  lines.length > 0 ? [sentence(listed(lines.map(({ student }) => student.name)))] : [];

const excusedWarnings = (excused: readonly Line[]): string[] =>
  about(
    excused,
    (names) =>
      `canvas.csv leaves out ${names}, whom the roster shows as excused (EX). To import a score, clear that cell of the roster.`,
  );

function excessWarnings({ column }: Target, lines: readonly Line[]): string[] {
  const over = lines
    .filter(({ score }) => score > (column?.maximum ?? score))
    .map(({ student }) => student.name);
  const fates: Record<string, string> = {
    moodle: "Moodle would skip them, so moodle.csv gives them the maximum.",
    d2l: "D2L cuts them down to it, unless the item has Can Exceed.",
  };
  const fate = fates[column?.lms ?? ""];
  return fate && over.length > 0
    ? [`Over the gradebook's maximum of ${column?.maximum}: ${listed(over)}. ${fate}`]
    : [];
}

function lacking(file: string, what: string, lines: readonly Line[], key: keyof Identity): string[] {
  const unknown = lines.filter(({ student }) => !student[key]);
  return about(unknown, (names) => `${file} leaves out ${names}, for whom no ${what} is known.`);
}

function moodleWarnings({ layout, roster }: Source, lines: readonly Line[]): string[] | undefined {
  const advice = "Download the assignment's grading worksheet, and give it as --roster.";
  if (!roster?.worksheet) return layout === "moodle" ? [`There is no moodle.csv. ${advice}`] : undefined;
  const { rows, headings, hasScale } = roster.worksheet;
  const those = (state: "isDraft" | "isLocked"): Line[] =>
    lines.filter(({ student }) => rows[student.moodleId ?? ""]?.[state]);
  const warnings = [
    ...lacking("moodle.csv", "row of the worksheet", lines, "moodleId"),
    ...about(
      those("isDraft"),
      (names) => `Graded, though Moodle shows only a draft that was never submitted: ${names}.`,
    ),
    ...about(
      those("isLocked"),
      (names) => `Moodle will skip the grade of ${names}, which the worksheet says cannot be changed.`,
    ),
  ];
  if (hasScale)
    warnings.push(
      "The worksheet grades on a scale, and moodle.csv holds points. Set the assignment's grade type to points, and download the worksheet again.",
    );
  if (headings.modified !== undefined) return warnings;
  return [
    ...warnings,
    `Moodle will refuse moodle.csv, as the roster has no column like "Last modified (grade)". ${advice}`,
  ];
}

/** Where nobody has an id, the class is on an LMS that takes neither file, unless the download is D2L's. */
function idWarnings({ layout }: Source, lines: readonly Line[]): string[] {
  const unknown = lines
    .map(({ student }) => student)
    .filter(({ canvasId, campusId, login }) => !canvasId && !campusId && !login);
  if (unknown.length === 0) return [];
  if (layout === "d2l")
    return [
      `d2l.csv lacks ${counted(unknown.length, "score")}, since the download has no usernames. Give D2L's gradebook export, with names, as --roster.`,
    ];
  if (unknown.length === lines.length) return [];
  return [
    `No student id or username is known for ${listed(unknown.map(({ name }) => name))}. d2l.csv leaves them out, and canvas.csv has only the name to go by. Give a --roster that has the ids.`,
  ];
}
