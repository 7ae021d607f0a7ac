import { basename } from "node:path";
import {
  headingKey,
  isRoundedId,
  parseTable,
  readSheetBytes,
  type SheetKind,
  type Table,
} from "../../intake/table.ts";
import type { Assignment } from "../../model/assignment.ts";
import type { Identity } from "../../model/identity.ts";
import { groupBy } from "../../support/group-by.ts";
import { closestName } from "../../support/wording.ts";
import type { Course } from "../plan/course.ts";
import { type Adjustment, type Column, clash, EVERYONE, type Line, teamId } from "../records/adjustment.ts";
import type { Deadline } from "../records/deadline.ts";
import { labelOf } from "../records/record.ts";
import { RowError, throwProblems } from "./cells.ts";
import { checkDecision, decisionOf, keyOf } from "./decisions.ts";
import { Directory } from "./directory.ts";
import { STUDENT_COLUMNS } from "./roster.ts";
import { setTitlesAside } from "./staff-titles.ts";

const { id, campusId, login, email, name } = STUDENT_COLUMNS;

/** What a sheet of adjustments looks like. */
export const ADJUSTMENTS_SHEET: SheetKind<Column> = {
  columns: {
    id: [...id, ...campusId, ...login, ...email],
    name,
    action: ["action", "decision", "adjustment", "type", "kind"],
    value: ["value", "amount"],
    reason: ["reason", "why", "comment", "note", "notes"],
    madeFor: ["made_for"],
  },
  isComplete: (found) => (found.has("id") || found.has("name")) && found.has("action") && found.has("value"),
  needs: "the columns id, action, value and reason",
};

/** Each sheet as it was last parsed. One decision looks at its sheet four times, and a large one is slow to parse. */
const parsed = new Map<string, { bytes: Buffer; table: Table<Column> }>();

/** Reads a sheet of adjustments. */
export function readSheet(file: string): Table<Column> {
  const [bytes, last] = [readSheetBytes(file), parsed.get(file)];
  const table = last?.bytes.equals(bytes) ? last.table : parseTable(file, bytes, ADJUSTMENTS_SHEET);
  parsed.set(file, { bytes, table });
  return table;
}

/** Whom and what the rows of the sheets may name. */
export interface Names {
  assignment: Assignment;
  due?: Deadline;
  students: readonly Identity[];
  directory: Directory<Identity>;
  /** The members of each team, by the `headingKey` of its name. */
  teams: ReadonlyMap<string, Identity[]>;
  /** Those who had a row in an earlier run, and have none now. */
  former: Directory<Identity>;
}

/** The names in a class. */
export function namesOf({ assignment, due, former, absent }: Course, students: readonly Identity[]): Names {
  const teams = groupBy(students, ({ group = "" }) => headingKey(group));
  teams.delete("");
  const [directory, gone] = [new Directory(students), new Directory([...former, ...absent])];
  return { assignment, due, students, teams, directory, former: gone };
}

/** Says what a student's row with some key was made for, where its sheet does not. */
interface Memory {
  get(id: string, key: string): string | undefined;
}

/** The staff's decisions. */
export interface Decided {
  /** A student's own rows come before those of their team and of everyone. */
  byId: Map<string, Adjustment[]>;
  /** About rows that do not do all that they say. */
  warnings: string[];
}

/** Reads all the sheets as one. Any row that is not clear is an error, and all are reported at once. */
export function readAdjustments(sheets: readonly string[], names: Names, memory?: Memory): Decided {
  const [all, warnings, problems]: [Adjustment[], string[], RowError[]] = [[], [], []];
  for (const sheet of sheets) {
    for (const line of readSheet(sheet).rows) {
      const { number: row, cells, overflow } = line;
      const who = cells.id ?? cells.name ?? "";
      const isRemark =
        (!cells.value && who.startsWith("# ")) || /^(?:(?:grand )?total|sum|average):?$/i.test(who);
      if (!cells.action && isRemark) continue;
      try {
        if (overflow)
          throw new RowError(
            `it has more cells than there are headings. Put quotes around a cell with a comma: ${overflow}`,
          );
        all.push(...adjustmentsOf(sheet, line, names, memory));
      } catch (error) {
        if (!(error instanceof RowError)) throw error;
        if (names.directory.find(who).length === 0 && names.former.find(who).length > 0)
          warnings.push(`Row ${row} of ${basename(sheet)} has no effect: ${who} is no longer in the class.`);
        else problems.push(new RowError(error.message, [{ sheet, row }]));
      }
    }
  }
  throwProblems(problems);
  const byId = groupBy(all.toSorted(ownFirst), ({ student }) => student);
  return { byId, warnings: [...setTitlesAside(all, names.assignment), ...warnings] };
}

/** The order of a student's rows. */
export const ownFirst = (a: Adjustment, b: Adjustment): number =>
  Number(Boolean(a.group)) - Number(Boolean(b.group));

/** One row, for each student whom it names. Throws a RowError if it is not clear. */
export function adjustmentsOf(sheet: string, line: Line, names: Names, memory?: Memory): Adjustment[] {
  const { cells, number: row = 0 } = line;
  const { action = "", value: written = "", reason = "" } = cells;
  const { students, group } = whoIs(cells, names);
  const decision = decisionOf(action, written, names.assignment, names.due?.zone);
  if (!reason && !["seen", "mark"].includes(decision.action) && decision.value !== "lms")
    throw new RowError("it gives no reason. Add one in a column headed reason.");
  if (group === EVERYONE && !["excuse", "waive"].includes(decision.action) && decision.value !== "lms")
    throw new RowError(
      `${EVERYONE} stands for everyone only with excuse, waive, or late with the value lms.`,
    );
  if (cells.madeFor?.split(" ").some((word) => !/^[a-z]+:./.test(word)))
    throw new RowError(
      `review did not write "${cells.madeFor}" under made_for. Clear that cell, or put quotes around a reason with a comma.`,
    );
  const [key, isByHand] = [keyOf(decision, written, reason), !cells.madeFor];
  const copies = students.map(({ id: student }) => {
    const madeFor = cells.madeFor ?? memory?.get(student, key);
    // V8 is slow to add keys after a spread, and this runs for every row at each decision.
    return { student, sheet, row, line, reason, written, key, group, madeFor, isByHand, ...decision };
  });
  checkDecision(decision, names.assignment, copies.find(({ madeFor }) => madeFor)?.madeFor);
  return copies;
}

/** Throws an error for the rows of one sheet that repeat or contradict each other, about the same work. */
export function refuseClashes(byId: Decided["byId"], students: readonly Identity[]): void {
  const problems = students.flatMap(({ id, name }) =>
    (byId.get(id) ?? []).flatMap((one, place, rows) => {
      const isAlike = (other: Adjustment): boolean =>
        other.madeFor === one.madeFor || (other.isByHand && one.isByHand);
      const first = rows.slice(0, place).find((other) => clash(other, one) && isAlike(other));
      const problem = `row ${first?.row} already has this decision (${one.action}) for ${one.group ?? name}. Keep one of them.`;
      return first ? new RowError(problem, [one]) : [];
    }),
  );
  throwProblems(problems.sort((a, b) => (a.rows[0]?.row ?? 0) - (b.rows[0]?.row ?? 0)));
}

/** A team goes by its name, or by any of its members. */
function whoIs(cells: Line["cells"], names: Names): { students: readonly Identity[]; group?: string } {
  const text = cells.id ?? cells.name ?? "";
  if (text === EVERYONE) return { students: names.students, group: EVERYONE };
  const [, team] = /^team ?: ?(.+)$/i.exec(text) ?? [];
  const members = names.teams.get(headingKey(team ?? text));
  if (members?.[0] && (team || names.directory.find(text).length === 0))
    return { students: members, group: teamId(members[0]) };
  if (team === undefined) return { students: [studentOf(cells, names)] };
  if (names.directory.find(team).length === 0)
    throw new RowError(`there is no team "${team}". Use a group from grades.csv, or the id of a member.`);
  const member = studentOf({ id: team }, names);
  return { students: names.teams.get(headingKey(member.group ?? "")) ?? [member], group: teamId(member) };
}

function studentOf({ id, name }: Line["cells"], { directory, students }: Names): Identity {
  const text = id ?? name;
  if (text === undefined) throw new RowError("it names no student.");
  if (isRoundedId(text))
    throw new RowError(`a spreadsheet has rounded the id to ${text}. Format the column as text.`);
  const namesakes = id && name ? directory.withName(name) : [];
  const found = directory.find(text);
  const named = found.filter((one) => namesakes.includes(one));
  const [student, ...others] = named.length > 0 ? named : found;
  if (!student) {
    const known = /^\d+$/.test(text) ? [] : students.flatMap((one) => [one.id, one.name]);
    const closest = closestName(text, known);
    const advice = closest
      ? `Did you mean "${closest}"?`
      : "Use an id from grades.csv, or give a --roster that lists them.";
    throw new RowError(`there is no student "${text}". ${advice}`);
  }
  if (others.length > 0) {
    const advice = found.some((one) => one.id === text) ? "Use the name, or another id" : "Use the id";
    throw new RowError(`"${text}" could be ${[student, ...others].map(labelOf).join(" or ")}. ${advice}.`);
  }
  if (namesakes.length > 0 && !namesakes.includes(student))
    throw new RowError(`the id is that of ${labelOf(student)}, but the name is ${name}.`);
  return student;
}
