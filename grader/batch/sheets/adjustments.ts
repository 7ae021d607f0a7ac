import { basename } from "node:path";
import {
  headingKey,
  isRoundedId,
  parseTable,
  readSheetBytes,
  type SheetKind,
  type SheetRow,
  sheetError,
  type Table,
} from "../../intake/table.ts";
import type { Assignment } from "../../model/assignment.ts";
import type { Identity } from "../../model/identity.ts";
import { UsageError } from "../../support/errors.ts";
import { closestName } from "../../support/wording.ts";
import type { Plan } from "../plan/plan.ts";
import { type Adjustment, clash, EVERYONE, teamId } from "../records/adjustment.ts";
import type { Deadline } from "../records/deadline.ts";
import { RowError } from "./cells.ts";
import { checkDecision, decisionOf, keyOf } from "./decisions.ts";
import { Directory } from "./directory.ts";
import { STUDENT_COLUMNS } from "./roster.ts";
import { setTitlesAside } from "./staff-titles.ts";

/** A column of a sheet of adjustments. */
export type Key = "id" | "name" | "action" | "value" | "reason" | "madeFor";

const { id, campusId, login, email, name } = STUDENT_COLUMNS;

/** What a sheet of adjustments looks like. */
export const ADJUSTMENTS_SHEET: SheetKind<Key> = {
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
const parsed = new Map<string, { bytes: Buffer; table: Table<Key> }>();

/** Reads a sheet of adjustments. */
export function readSheet(file: string): Table<Key> {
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
export function namesOf({ assignment, due, former, absent }: Plan, students: readonly Identity[]): Names {
  const teams = new Map<string, Identity[]>();
  for (const student of students) {
    const key = student.group && headingKey(student.group);
    if (key) teams.set(key, [...(teams.get(key) ?? []), student]);
  }
  return {
    assignment,
    due,
    students,
    teams,
    directory: new Directory(students),
    former: new Directory([...former, ...absent]),
  };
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
  const [all, warnings]: [Adjustment[], string[]] = [[], []];
  const problems: [sheet: string, problem: string][] = [];
  for (const sheet of sheets) {
    for (const { number: row, cells, overflow } of readSheet(sheet).rows) {
      const who = cells.id ?? cells.name ?? "";
      const isRemark =
        (!cells.value && who.startsWith("# ")) || /^(?:(?:grand )?total|sum|average):?$/i.test(who);
      if (!cells.action && isRemark) continue;
      try {
        if (overflow)
          throw new RowError(
            `it has more cells than there are headings. Put quotes around a cell with a comma: ${overflow}`,
          );
        for (const adjustment of adjustmentsOf(cells, { sheet, row }, names, memory)) all.push(adjustment);
      } catch (error) {
        if (!(error instanceof RowError)) throw error;
        if (names.directory.find(who).length === 0 && names.former.find(who).length > 0)
          warnings.push(`Row ${row} of ${basename(sheet)} has no effect: ${who} is no longer in the class.`);
        else problems.push([sheet, `row ${row}: ${error.message}`]);
      }
    }
  }
  throwProblems(problems);
  const byId = new Map<string, Adjustment[]>();
  for (const one of all.toSorted(ownFirst))
    if (!byId.get(one.student)?.push(one)) byId.set(one.student, [one]);
  return { byId, warnings: [...setTitlesAside(all, names.assignment), ...warnings] };
}

/** The order of a student's rows. */
export const ownFirst = (a: Adjustment, b: Adjustment): number =>
  Number(Boolean(a.group)) - Number(Boolean(b.group));

/** One row, for each student whom it names. Throws a RowError if it is not clear. */
export function adjustmentsOf(
  cells: SheetRow<Key>["cells"],
  place: Pick<Adjustment, "sheet" | "row">,
  names: Names,
  memory?: Memory,
): Adjustment[] {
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
  const key = keyOf(decision, written, reason);
  const copies = students.map(({ id: student }) => {
    const madeFor = cells.madeFor ?? memory?.get(student, key);
    return { ...decision, ...place, student, reason, written, key, group, madeFor, isByHand: !cells.madeFor };
  });
  checkDecision(decision, names.assignment, copies.find(({ madeFor }) => madeFor)?.madeFor);
  return copies;
}

/** Throws an error for the rows of one sheet that repeat or contradict each other, about the same work. */
export function refuseClashes(byId: Decided["byId"], students: readonly Identity[]): void {
  const problems = new Map<string, [string, string]>();
  for (const { id, name } of students) {
    const rows = byId.get(id) ?? [];
    for (const [place, one] of rows.entries()) {
      const isAlike = (other: Adjustment): boolean =>
        other.madeFor === one.madeFor || (other.isByHand && one.isByHand);
      const first = rows.slice(0, place).find((other) => clash(other, one) && isAlike(other));
      if (!first) continue;
      const problem = `row ${one.row}: row ${first.row} already has this decision (${one.action}) for ${one.group ?? name}. Keep one of them.`;
      problems.set(one.sheet + problem, [one.sheet, problem]);
    }
  }
  throwProblems([...problems.values()].sort(([, a], [, b]) => a.localeCompare(b, "en", { numeric: true })));
}

/** How a message about the sheet `within` names a row, which may be in another. */
export const rowName = ({ sheet, row }: Adjustment, within?: string): string =>
  sheet === within ? `row ${row}` : `row ${row} of ${sheet}`;

/** Throws one error with the problems of all the sheets, if there are any. */
export function throwProblems(problems: readonly [sheet: string, problem: string][]): void {
  const messages = [...new Set(problems.map(([sheet]) => sheet))].map((sheet) => {
    const own = problems.filter(([other]) => other === sheet).map(([, problem]) => problem);
    return sheetError(sheet, own).message;
  });
  if (messages.length > 0) throw new UsageError(messages.join("\n"));
}

/** A team goes by its name, or by any of its members. */
function whoIs(
  cells: SheetRow<Key>["cells"],
  names: Names,
): { students: readonly Identity[]; group?: string } {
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

function studentOf({ id, name }: SheetRow<Key>["cells"], { directory, students }: Names): Identity {
  const text = id ?? name;
  if (text === undefined) throw new RowError("it names no student.");
  if (isRoundedId(text))
    throw new RowError(`a spreadsheet has rounded the id to ${text}. Format the column as text.`);
  const namesakes = id && name ? directory.withName(name) : [];
  const found = directory.find(text);
  const named = found.filter((one) => namesakes.includes(one));
  const [student, ...others] = named.length > 0 ? named : found;
  const label = (one: Identity): string => (one.id === one.name ? one.id : `${one.id} (${one.name})`);
  if (!student) {
    const closest = /^\d+$/.test(text)
      ? undefined
      : closestName(
          text,
          students.flatMap((one) => [one.id, one.name]),
        );
    const advice = closest
      ? `Did you mean "${closest}"?`
      : "Use an id from grades.csv, or give a --roster that lists them.";
    throw new RowError(`there is no student "${text}". ${advice}`);
  }
  if (others.length > 0) {
    const advice = found.some((one) => one.id === text) ? "Use the name, or another id" : "Use the id";
    throw new RowError(`"${text}" could be ${[student, ...others].map(label).join(" or ")}. ${advice}.`);
  }
  if (namesakes.length > 0 && !namesakes.includes(student))
    throw new RowError(`the id is that of ${label(student)}, but the name is ${name}.`);
  return student;
}
