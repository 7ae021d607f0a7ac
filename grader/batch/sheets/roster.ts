import type { Identity } from "../../intake/download/student.ts";
import { UsageError } from "../../support/errors.ts";
import { isRoundedId } from "./directory.ts";
import { headingKey, readTable, type SheetRow, sheetError } from "./table.ts";

/** One student on a roster. */
export interface RosterEntry extends Identity {
  row: number;
}

/** The students of a course. */
export interface Roster {
  file: string;
  entries: RosterEntry[];
  headings: string[];
}

/** The headings by which sheets name a student. */
export const STUDENT_COLUMNS = {
  id: ["id", "identifier", "user id", "lms id"],
  campusId: [
    "sis user id",
    "org defined id",
    "student id",
    "sid",
    "id number",
    "student number",
    "student no",
    "campus id",
    "uid",
  ],
  login: ["sis login id", "username", "login", "login id", "netid", "github username"],
  email: ["email", "email address", "mail"],
  name: ["name", "full name", "student name", "student"],
  firstName: ["first name", "given name", "forename", "first"],
  lastName: ["last name", "surname", "family name", "last"],
} as const;

const COLUMNS = {
  ...STUDENT_COLUMNS,
  section: ["section", "sections"],
  group: ["group", "group name", "team"],
};

type Key = keyof typeof COLUMNS;

/** Reads a roster: a plain list, or the gradebook export of Canvas, D2L, Moodle or Gradescope. */
export function readRoster(file: string): Roster {
  const { headings, rows } = readTable<Key>(file, {
    columns: COLUMNS,
    isComplete: (found) =>
      (["id", "campusId", "login", "email", "name", "lastName"] as const).some((key) => found.has(key)),
    needs: "a column headed id, name, username or email",
  });
  const keys = headings.map(headingKey);
  const isCanvas =
    ["id", "section"].every((key) => keys.includes(key)) &&
    (["student", "lastname"].includes(keys[0] ?? "") || keys.includes("sisuserid"));
  const entries = new Map<string, RosterEntry>();
  const problems: string[] = [];
  for (const row of rows) {
    const entry = entryOf(row, isCanvas);
    if (!entry) continue;
    const twin = entries.get(entry.id);
    const rounded = [row.cells.id, row.cells.campusId].find((id) => id && isRoundedId(id));
    if (row.overflow) {
      problems.push(
        `row ${row.number} has more cells than there are headings. Put quotes around a name with a comma: ${row.overflow}`,
      );
    } else if (rounded) {
      problems.push(
        `row ${row.number}: a spreadsheet has rounded the id to ${rounded}. Format the column as text, and enter the ids again.`,
      );
    } else if (!twin) entries.set(entry.id, entry);
    else if (twin.name !== entry.name || entry.id === entry.name) {
      problems.push(
        `rows ${twin.row} and ${row.number} both stand for "${entry.id}". Give each student an id of their own.`,
      );
    }
  }
  if (problems.length > 0) throw sheetError(file, problems);
  if (entries.size === 0) throw new UsageError(`${file} has headings, but no students.`);
  return { file, entries: [...entries.values()], headings };
}

function entryOf({ number, cells }: SheetRow<Key>, isCanvas: boolean): RosterEntry | undefined {
  // D2L puts # before ids, and Moodle's grading worksheet says "Participant 70012".
  const [id, campusId, login] = [cells.id, cells.campusId, cells.login].map(
    (text) => text?.replace(/^#|^Participant (?=\d+$)/, "") || undefined,
  );
  const name = cells.name ?? ([cells.firstName, cells.lastName].filter(Boolean).join(" ") || undefined);
  const { email, section, group } = cells;
  const own = id ?? campusId ?? login ?? email ?? name;
  // Canvas has rows for Points Possible and the posting policy, and a student of its own.
  if (own === undefined || (isCanvas && (id === undefined || name === "Student, Test"))) return undefined;
  const isRemark =
    /^(?:(?:grand )?total|sum|count|average|points possible)(?: students| rows)?[ :=]*(?:\d.*)?$|^# /i.test(
      cells.id ?? own,
    );
  if (isRemark && (name === undefined || name === own)) return undefined;
  const canvasId = isCanvas ? id : undefined;
  return { row: number, id: own, name: name ?? own, campusId, canvasId, login, email, section, group };
}
