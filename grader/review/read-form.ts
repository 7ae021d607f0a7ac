// From a form of views/forms.ts to a change of the sheets.
import { excusesFor } from "../batch/grading/excused.ts";
import { groupKeyOf } from "../batch/pages/class-lists.ts";
import type { Change, NewRow } from "../batch/plan-change.ts";
import {
  type Adjustment,
  counting,
  EVERYONE,
  identityOf,
  teamId,
  withAction,
} from "../batch/records/adjustment.ts";
import { headingOf } from "../batch/records/flags.ts";
import { type Graded, UNGRADED } from "../batch/records/record.ts";
import { openFlags, type Row, type RowCause } from "../batch/records/row.ts";
import { idOf } from "../batch/store/ids.ts";
import { UsageError } from "../support/errors.ts";
import { readComment } from "./comments.ts";
import type { ShownClass } from "./shown-class.ts";

type Typed = Omit<NewRow, "id">;

const GONE = "That row is no longer in the sheet, so nothing was changed. Load the page again.";

/** How a form names one of a student's rows. */
export const keyOf = (one: Adjustment): string => idOf(identityOf(one));

/** Whom a form is for. */
export function studentsOf(shown: ShownClass, form: URLSearchParams): Row[] {
  const everywhere = form.get("everywhere");
  if (everywhere !== null) {
    const uses = shown.comments.get(everywhere);
    if (!uses) throw new UsageError(GONE);
    return [...uses.keys()];
  }
  const rows = [...new Set(form.getAll("id"))].map((id) => {
    const row = shown.row(id);
    if (!row) throw new UsageError(`There is no student "${id}" in this class. Load the page again.`);
    return row;
  });
  if (rows.length === 0) throw new UsageError("Choose at least one student.");
  const heading = form.get("flag");
  const open = rows.filter((row) => heading === null || openFlags(row).map(headingOf).includes(heading));
  if (open.length === 0) throw new UsageError("That has been decided already. Load the page again.");
  return open;
}

/** What a form asks for its students, but for those `leftOut`. Where it is for every member of a team, its rows are the team's. */
export function readForm(
  shown: ShownClass,
  form: URLSearchParams,
  students: readonly Row[],
  leftOut: readonly Row[] = [],
): Required<Change> {
  const [typed, cause, everywhere] = [typedRows(form), form.get("cause"), form.get("everywhere")];
  if (everywhere !== null && typed.length === 0) throw new UsageError("A comment needs some words.");
  const change: Required<Change> = { add: [], remove: [], keep: [] };
  for (const row of students.filter((one) => !leftOut.includes(one))) {
    const named = (field: string): Adjustment[] =>
      form.getAll(field).flatMap((key) => row.decisions.find((one) => keyOf(one) === key) ?? []);
    const [team, student] = [shown.teamOf(row), shown.real(row)];
    const isTeams = team.length > 1 && team.every((member) => students.includes(member));
    const group = form.has("everyone") ? EVERYONE : isTeams ? teamId(student) : undefined;
    const old = everywhere === null ? named("replaces") : (shown.comments.get(everywhere)?.get(row) ?? []);
    if (form.has("replaces") && old.length === 0) throw new UsageError(GONE);
    const own = typed.flatMap((one) => (cause === null ? one : atCause(shown, one, row, cause)));
    const { add, remove } = withMarks(own, row, group);
    for (const replaces of old.length > 0 ? old : [undefined]) {
      for (const one of add.map((typedRow) => withPoints(typedRow, replaces))) {
        // A member's own comment takes the place of the team's that has the same words.
        const isApart =
          !isTeams &&
          everywhere === null &&
          replaces?.action === "comment" &&
          replaces.group &&
          replaces.reason === one.reason;
        const id = (replaces ? replaces.group : group) ?? student.id;
        change.add.push(isApart ? { ...one, id: student.id } : { ...one, id, replaces });
      }
    }
    change.remove.push(...remove, ...named("remove"));
    change.keep.push(...named("keep"));
  }
  const isAboutRows = form.has("remove") || form.has("keep");
  if (isAboutRows && change.remove.length + change.keep.length === 0) throw new UsageError(GONE);
  return change;
}

/** The rows of a form, as they were typed. */
export function typedRows(form: URLSearchParams): Typed[] {
  return form.getAll("action").flatMap((action, index) => {
    const [prefix, value = "", reason = ""] = ["prefix", "value", "reason"].map((name) =>
      (form.getAll(name)[index] ?? "").replaceAll(/\s+/g, " ").trim(),
    );
    if (reason || action === "seen" || action === "mark") return { action, value: prefix + value, reason };
    if (action === "comment") return [];
    throw new UsageError("Give a reason. The student reads it.");
  });
}

/** A comment's points go from the end of its text to its value. One that is corrected stays at its line. */
function withPoints(one: Typed, old?: Adjustment): Typed {
  if (one.action !== "comment") return one;
  const { text, points } = readComment(one.reason);
  const line = old?.action === "comment" ? lineOf(old.value ?? {}) : one.value;
  // A spreadsheet would drop a plus sign, and a bare number could be taken for a line.
  return { ...one, reason: text, value: points ? `${line}${line || points > 0 ? "=" : ""}${points}` : line };
}

/** `FILE:LINE`, or nothing. */
export const lineOf = ({ file, line }: Pick<RowCause, "file" | "line">): string =>
  file && line ? `${file}:${line}` : "";

/** One decision about a cause, for one student: the same bug has another line and other cases in each one's work. */
function atCause(shown: ShownClass, one: Typed, row: Row, key: string): Typed[] {
  const causes = row.causes.filter((cause) => groupKeyOf(cause) === key || cause.key === key);
  const withEach = (values: string[], action = one.action): Typed[] =>
    values.map((value) => ({ ...one, action, value }));
  // One bug at several lines would cost the comment's points at each.
  if (one.action === "comment")
    return withEach(causes.map(lineOf).slice(0, readComment(one.reason).points ? 1 : undefined));
  if (one.action === "mend")
    return withEach(causes.flatMap((cause) => (cause.mendDiff ? `${lineOf(cause)}=${one.value}` : [])));
  if (causes.length === 0) return [];
  if (one.value) return row.flags.some(({ kind }) => kind === "zero") ? [] : [one];
  const record = shown.work(row).record as Graded;
  return withEach(
    causes.flatMap((cause) => excusesFor(row.causes.indexOf(cause), record)),
    "excuse",
  );
}

/** Marks take the place of those that the page showed, and of a zero that was given for want of work to mark. */
function withMarks(typed: Typed[], row: Row, group?: string): { add: Typed[]; remove: Adjustment[] } {
  const remove: Adjustment[] = [];
  const add = typed.filter(({ action, value }) => {
    if (action !== "mark") return true;
    const [target = "", points] = value.split("=");
    const [section, item] = target.split(".");
    const given = withAction(row.decisions, "mark").filter(({ value }) => value.section === section);
    const standing = counting(given).filter(({ value }) => value.item === item);
    if (points && standing.some(({ value }) => value.points === Number(points))) return false;
    const old = points === "" ? standing : given.filter(({ value }) => !value.item || value.item === item);
    remove.push(...old.filter((one) => one.group === group));
    return points !== "";
  });
  const isForNoWork = ({ value, reason }: Adjustment): boolean =>
    value === 0 && (row.status !== "graded" || Object.values<string>(UNGRADED).includes(reason));
  if (add.some(({ action }) => action === "mark"))
    remove.push(...withAction(row.decisions, "score").filter(isForNoWork));
  return { add, remove };
}
