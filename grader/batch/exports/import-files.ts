// Only students whose score is final are in these files, so an import never writes a zero or clears a grade for the rest.
import { stringify } from "csv-stringify/sync";
import type { Identity } from "../../model/identity.ts";
import { counted, listed } from "../../support/wording.ts";
import type { Course } from "../plan/course.ts";
import type { Row } from "../records/row.ts";
import type { Worksheet } from "../sheets/moodle-worksheet.ts";
import { csvText, textCell } from "./csv.ts";
import { type Target, targetOf } from "./target-column.ts";

/** A student, and their score on the gradebook's scale. */
interface Line extends Identity {
  score: number;
}

/** Names the students who fit, in a text that is empty if none does. */
type Those = (fits: (line: Line) => unknown) => string;

const OVER_THE_MAXIMUM: Record<string, string> = {
  moodle: "Moodle would skip them, so moodle.csv gives them the maximum.",
  d2l: "D2L cuts them down to it, unless the item has Can Exceed.",
};

const GET_THE_WORKSHEET = "Download the assignment's grading worksheet, and give it as --roster.";

/** The import file of each LMS for which one can be made, by its name, and what to know before importing. */
export function importFiles(
  course: Course,
  rows: readonly Row[],
): { files: Map<string, string>; warnings: string[] } {
  const target = targetOf(course, rows);
  const lines = rows.flatMap(({ student, score, isFinal }) =>
    isFinal && score !== null ? { ...withLogin(student, course), score: target.scaled(score) } : [],
  );
  const { column } = target;
  const isExcused = ({ canvasId = "" }: Line): unknown => column?.excused?.includes(canvasId);
  const worksheet = course.roster?.worksheet;
  const files = new Map([
    [
      "canvas.csv",
      canvasCsv(
        target,
        lines.filter((line) => !isExcused(line)),
      ),
    ],
    ["d2l.csv", d2lCsv(target, lines)],
  ]);
  if (isForBlackboard(course)) files.set("blackboard.csv", blackboardCsv(course, target, lines));
  if (worksheet) files.set("moodle.csv", moodleCsv(worksheet, lines));
  const those: Those = (fits) => listed(lines.filter(fits).map(({ name }) => name));
  const [excused, over] = [those(isExcused), those(({ score }) => score > (column?.maximum ?? score))];
  const fate = OVER_THE_MAXIMUM[column?.lms ?? ""];
  const warnings = [
    ...target.warnings,
    excused &&
      `canvas.csv leaves out ${excused}, whom the roster shows as excused (EX). To import a score, clear that cell of the roster.`,
    over && fate && `Over the gradebook's maximum of ${column?.maximum}: ${over}. ${fate}`,
    ...(worksheet && !isForBlackboard(course)
      ? moodleWarnings(worksheet, those)
      : [idWarning(course, lines, those)]),
  ];
  return { files, warnings: warnings.flatMap((sentence) => sentence || []) };
}

const isForBlackboard = ({ layout, roster }: Course): boolean =>
  layout === "blackboard" || (roster?.columns.some(({ lms }) => lms === "blackboard") ?? false);

/** The import files that are of use to this class. */
export function importFileNames(course: Course): string[] {
  if (course.roster?.worksheet) return ["moodle.csv"];
  if (isForBlackboard(course)) return ["blackboard.csv"];
  const lms = course.roster?.columns[0]?.lms ?? course.layout;
  return lms === "canvas" || lms === "d2l" ? [`${lms}.csv`] : ["canvas.csv", "d2l.csv"];
}

/** In a plain download, the folder's name is all that there is to go by. */
function withLogin(student: Identity, { layout }: Course): Identity {
  const { id, login, campusId, canvasId } = student;
  return { ...student, login: login ?? (layout === "plain" && !campusId && !canvasId ? id : undefined) };
}

/** It has no Points Possible row, which would change the maximum. */
function canvasCsv({ column, title }: Target, lines: readonly Line[]): string {
  const heading = column?.lms === "canvas" ? column.heading : title;
  return csvText([
    ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", heading],
    ...lines.map((one) => [one.name, one.canvasId, one.campusId, one.login, one.section, one.score]),
  ]);
}

/** It leaves out a student who has no id that D2L knows. */
function d2lCsv({ column, title }: Target, lines: readonly Line[]): string {
  const item = column?.lms === "d2l" ? column.title : title;
  return csvText([
    ["OrgDefinedId", "Username", `${item} Points Grade`, "End-of-Line Indicator"],
    ...lines.flatMap(({ campusId, login, score }) =>
      campusId || login ? [[campusId && `#${campusId}`, login && `#${login}`, score, "#"]] : [],
    ),
  ]);
}

/** Blackboard needs every cell in quotes, and finds the column by the id in its heading. */
function blackboardCsv({ roster }: Course, { column, title }: Target, lines: readonly Line[]): string {
  const isExport = roster?.columns.some(({ lms }) => lms === "blackboard");
  const headings = [
    (isExport && roster?.loginHeading) || "Username",
    column?.lms === "blackboard" ? column.heading : title,
  ];
  const cells = lines.flatMap(({ login, score }) => (login ? [[login, score]] : []));
  return csvText([headings, ...cells], { quoted: true });
}

/** The worksheet without its other columns, since an empty cell of feedback would wipe a comment. */
function moodleCsv({ column, headings, rows, decimalMark }: Worksheet, lines: readonly Line[]): string {
  const cells = lines.flatMap(({ moodleId = "", name, score }) => {
    const row = rows[moodleId];
    const grade = `${Math.max(0, Math.min(score, column.maximum ?? score))}`.replace(".", decimalMark);
    return row ? [[row.id, name, grade, row.modified]] : [];
  });
  const all = [headings.id, headings.name, column.heading, headings.modified];
  // Moodle compares headings exactly, and reads "-" as no time, so neither may be tidied.
  const safe = (text = ""): string => (/^[=+@-].|\p{Cc}/su.test(text) ? `'${textCell(text)}` : text);
  const table = [all, ...cells].map((row) => row.filter((_, place) => all[place] !== undefined).map(safe));
  return stringify(table, { record_delimiter: "windows", quoted_match: ";" });
}

function moodleWarnings({ rows, headings, hasScale }: Worksheet, those: Those): (string | false)[] {
  const unknown = those(({ moodleId }) => !moodleId);
  const drafts = those(({ moodleId = "" }) => rows[moodleId]?.isDraft);
  const locked = those(({ moodleId = "" }) => rows[moodleId]?.isLocked);
  return [
    unknown && `moodle.csv leaves out ${unknown}, for whom no row of the worksheet is known.`,
    drafts && `Graded, though Moodle shows only a draft that was never submitted: ${drafts}.`,
    locked && `Moodle will skip the grade of ${locked}, which the worksheet says cannot be changed.`,
    hasScale &&
      "The worksheet grades on a scale, and moodle.csv holds points. Set the assignment's grade type to points, and download the worksheet again.",
    headings.modified === undefined &&
      `Moodle will refuse moodle.csv, as the roster has no column like "Last modified (grade)". ${GET_THE_WORKSHEET}`,
  ];
}

/** Where nobody has an id, the class is on an LMS that takes neither file, unless the download is D2L's. */
function idWarning(course: Course, lines: readonly Line[], those: Those): string | false {
  const nameless = those(({ login }) => !login);
  if (isForBlackboard(course))
    return nameless && `blackboard.csv leaves out ${nameless}, for whom no username is known.`;
  if (course.layout === "moodle") return `There is no moodle.csv. ${GET_THE_WORKSHEET}`;
  const isUnknown = ({ canvasId, campusId, login }: Line): boolean => !canvasId && !campusId && !login;
  const { length } = lines.filter(isUnknown);
  if (length === 0) return false;
  if (course.layout === "d2l")
    return `d2l.csv lacks ${counted(length, "score")}, since the download has no usernames. Give D2L's gradebook export, with names, as --roster.`;
  return (
    length < lines.length &&
    `No student id or username is known for ${those(isUnknown)}. d2l.csv leaves them out, and canvas.csv has only the name to go by. Give a --roster that has the ids.`
  );
}
