import { basename } from "node:path";
import { isRoundedId, readTable, type SheetKind, type SheetRow, sheetError } from "../../intake/table.ts";
import type { Assignment } from "../../model/assignment.ts";
import type { Identity } from "../../model/identity.ts";
import { UsageError } from "../../support/errors.ts";
import { closestName } from "../../support/wording.ts";
import type { Adjustment } from "../records/adjustment.ts";
import type { Deadline } from "../records/deadline.ts";
import { RowError } from "./cells.ts";
import { decisionOf } from "./decisions.ts";
import { Directory } from "./directory.ts";
import { STUDENT_COLUMNS } from "./roster.ts";
import { setTitlesAside } from "./staff-titles.ts";

type Key = "id" | "name" | "action" | "value" | "reason";

const { id, campusId, login, email, name } = STUDENT_COLUMNS;

/** What a sheet of adjustments looks like. */
export const ADJUSTMENTS_SHEET: SheetKind<Key> = {
  columns: {
    id: [...id, ...campusId, ...login, ...email],
    name,
    action: ["action", "decision", "adjustment", "type", "kind"],
    value: ["value", "amount"],
    reason: ["reason", "why", "comment", "note", "notes"],
  },
  isComplete: (found) => (found.has("id") || found.has("name")) && found.has("action") && found.has("value"),
  needs: "the columns id, action, value and reason",
};

/** Whom and what the rows of the sheets may name. */
export interface Names {
  assignment: Assignment;
  due?: Deadline;
  students: readonly Identity[];
  directory: Directory<Identity>;
  /** Those who had a row in an earlier run, and have none now. */
  former: readonly Identity[];
}

/** The staff's decisions. */
export interface Decided {
  byId: Map<string, Adjustment[]>;
  /** About rows that do not do all that they say. */
  warnings: string[];
}

/** Reads all the sheets as one. Any row that is not clear is an error, and all are reported at once. */
export function readAdjustments(sheets: readonly string[], names: Names): Decided {
  const { assignment, due, students, directory } = names;
  const former = new Directory(names.former);
  const decided: Decided = { byId: new Map(), warnings: [] };
  const problems: [sheet: string, problem: string][] = [];
  for (const sheet of sheets) {
    for (const { number: row, cells, overflow } of readTable(sheet, ADJUSTMENTS_SHEET).rows) {
      const { action = "", value: written = "", reason = "" } = cells;
      const who = cells.id ?? cells.name ?? "";
      const isRemark =
        (!written && who.startsWith("# ")) || /^(?:(?:grand )?total|sum|average):?$/i.test(who);
      if (!action && isRemark) continue;
      if (directory.find(who).length === 0 && former.find(who).length > 0) {
        decided.warnings.push(
          `Row ${row} of ${basename(sheet)} has no effect: ${who} is no longer in the class.`,
        );
        continue;
      }
      try {
        if (overflow)
          throw new RowError(
            `it has more cells than there are headings. Put quotes around a cell with a comma: ${overflow}`,
          );
        const student = studentOf(cells, directory, students);
        const decision = decisionOf(action, written, assignment, due?.zone);
        if (!reason && decision.action !== "seen" && decision.action !== "mark")
          throw new RowError("it gives no reason. Add one in a column headed reason.");
        const adjustment = { ...decision, reason, sheet, row, written };
        const earlier = decided.byId.get(student.id) ?? [];
        const clash = earlier.find((other) => clashes(other, adjustment));
        if (clash)
          throw new RowError(
            `${rowName(clash, sheet)} already has this decision (${clash.action}) for ${student.name}. Keep one of them.`,
          );
        decided.byId.set(student.id, [...earlier, adjustment]);
      } catch (error) {
        if (!(error instanceof RowError)) throw error;
        problems.push([sheet, `row ${row}: ${error.message}`]);
      }
    }
  }
  throwProblems(problems);
  decided.warnings.unshift(...setTitlesAside([...decided.byId.values()].flat(), assignment));
  return decided;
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

/** Whether two rows for one student disagree, or would count twice. Two sheets may well agree on the rest. */
export function clashes(a: Adjustment, b: Adjustment): boolean {
  if (a.action !== b.action || a.action === "seen") return false;
  const isSame = JSON.stringify(a.value) === JSON.stringify(b.value);
  if (["points", "percent", "comment"].includes(a.action))
    return isSame && a.reason === b.reason && a.aside === b.aside;
  if (a.action === "mend" && b.action === "mend")
    return !a.value.at || !b.value.at || JSON.stringify(a.value.at) === JSON.stringify(b.value.at);
  if (isSame) return a.sheet === b.sheet;
  if (a.action === "mark" && b.action === "mark")
    return a.value.section === b.value.section && a.value.item === b.value.item;
  return a.action !== "file" && a.action !== "waive";
}

function studentOf(
  { id, name }: SheetRow<Key>["cells"],
  directory: Directory<Identity>,
  students: readonly Identity[],
): Identity {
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
