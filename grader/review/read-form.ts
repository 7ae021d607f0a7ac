// From a form of views/forms.ts to a change of the sheets.
import type { Change, NewRow } from "../batch/open-class.ts";
import { groupKeyOf } from "../batch/pages/shared-failures.ts";
import {
  type Adjustment,
  commentValue,
  EVERYONE,
  placeOf,
  teamId,
  withAction,
} from "../batch/records/adjustment.ts";
import { type Flag, headingOf } from "../batch/records/flags.ts";
import { UNGRADED } from "../batch/records/record.ts";
import type { Row } from "../batch/records/row.ts";
import { UsageError } from "../support/errors.ts";
import { hashOf } from "../support/files.ts";
import { commentsIn, readComment } from "./comments.ts";
import { identityOf } from "./session.ts";
import type { ShownClass } from "./shown-class.ts";

/** How a form names one of a student's rows. */
export const keyOf = (one: Adjustment): string => hashOf(identityOf(one)).slice(0, 12);

/** What a form asks for, by each student whom it is for. Members of a team have equal parts. */
export type Asked = Map<Row, Required<Change>>;

type Typed = Omit<NewRow, "id">;

const tidied = (text: string): string => text.replaceAll(/\s+/g, " ").trim();

/** Reads a form. Where it is for every member of a team, its rows are the team's. */
export function readForm(shown: ShownClass, form: URLSearchParams): Asked {
  const typed = typedRows(form);
  const everywhere = form.get("everywhere");
  if (everywhere !== null) return changedEverywhere(shown, everywhere, typed[0]);

  const rows = new Set(studentsOf(shown, form));
  const cause = form.get("cause");
  const partOf = (row: Row): Required<Change> => {
    const named = (field: string): Adjustment[] =>
      form.getAll(field).flatMap((key) => row.decisions.find((one) => keyOf(one) === key) ?? []);
    const [team, { student }] = [shown.teamOf(row), shown.real(row)];
    const isTeams = team.length > 1 && team.every((member) => rows.has(member));
    const group = form.has("everyone") ? EVERYONE : isTeams ? teamId(student) : undefined;
    const [replaces] = named("replaces");
    const own = typed.flatMap((one) => (cause === null ? one : atCause(one, row, cause)));
    const { add, remove } = withMarks(own, row, group);
    if (form.has("replaces") && !replaces) throw new UsageError(GONE);
    return {
      add: add.map((one) => ({
        ...withPoints(one, replaces),
        id: replaces?.group ?? group ?? student.id,
        replaces,
      })),
      remove: [...remove, ...named("remove")],
      keep: named("keep"),
    };
  };
  const asked: Asked = new Map([...rows].map((row) => [row, partOf(row)]));
  const hasOld = [...asked.values()].some(({ remove, keep }) => remove.length + keep.length > 0);
  if ((form.has("remove") || form.has("keep")) && !hasOld) throw new UsageError(GONE);
  return asked;
}

const GONE = "That row is no longer in the sheet, so nothing was changed. Load the page again.";

/** The parts as one change, in which a team's row comes once. */
export function changeOf(asked: Asked): Required<Change> {
  const parts = [...asked.values()];
  const once = <Item>(items: Item[], by: (item: Item) => string): Item[] => [
    ...new Map(items.map((item) => [by(item), item])).values(),
  ];
  return {
    add: once(
      parts.flatMap(({ add }) => add),
      ({ replaces, ...row }) => JSON.stringify([row, replaces && placeOf(replaces)]),
    ),
    remove: once(
      parts.flatMap(({ remove }) => remove),
      placeOf,
    ),
    keep: once(
      parts.flatMap(({ keep }) => keep),
      placeOf,
    ),
  };
}

function typedRows(form: URLSearchParams): Typed[] {
  const [prefixes, values, reasons] = ["prefix", "value", "reason"].map((name) =>
    form.getAll(name).map(tidied),
  );
  return form.getAll("action").flatMap((action, index) => {
    const [prefix = "", value = "", reason = ""] = [prefixes?.[index], values?.[index], reasons?.[index]];
    if (reason || action === "seen" || action === "mark") return { action, value: prefix + value, reason };
    if (action === "comment") return [];
    throw new UsageError("Give a reason. The student reads it.");
  });
}

function studentsOf(shown: ShownClass, form: URLSearchParams): Row[] {
  const rows = form.getAll("id").map((id) => {
    const row = shown.row(id);
    if (!row) throw new UsageError(`There is no student "${id}" in this class. Load the page again.`);
    return row;
  });
  if (rows.length === 0) throw new UsageError("Choose at least one student.");
  const heading = form.get("flag");
  const isOpen = (flag: Flag): boolean => !flag.seen && headingOf(flag) === heading;
  const open = rows.filter(({ flags }) => heading === null || flags.some(isOpen));
  if (open.length === 0) throw new UsageError("That has been decided already. Load the page again.");
  return open;
}

/** A comment's points go from the end of its text to its value. One that is corrected stays at its line. */
function withPoints(one: Typed, old?: Adjustment): Typed {
  if (one.action !== "comment") return one;
  const { text, points } = readComment(one.reason);
  if (old?.action === "comment") return { ...one, reason: text, value: commentValue(old.value, points) };
  return {
    ...one,
    reason: text,
    value: one.value && points ? `${one.value}=${points}` : one.value || commentValue(null, points),
  };
}

function changedEverywhere(shown: ShownClass, old: string, next: Typed | undefined): Asked {
  const uses = commentsIn(shown.rows).get(old);
  if (!uses) throw new UsageError(GONE);
  if (!next) throw new UsageError("A comment needs some words.");
  const partOf = (row: Row, comments: Adjustment[]): Required<Change> => ({
    add: comments.map((one) => ({
      ...withPoints(next, one),
      id: one.group ?? shown.real(row).student.id,
      replaces: one,
    })),
    remove: [],
    keep: [],
  });
  return new Map([...uses].map(([row, comments]) => [row, partOf(row, comments)]));
}

/** One decision about a cause, for one student: the same bug has another line and other cases in each one's work. */
function atCause(one: Typed, row: Row, key: string): Typed[] {
  const causes = row.causes.filter((cause) => groupKeyOf(cause) === key || cause.key === key);
  const lineOf = ({ file, line }: Row["causes"][number]): string => (file && line ? `${file}:${line}` : "");
  const withEach = (values: string[], action = one.action): Typed[] =>
    values.map((value) => ({ ...one, action, value }));
  if (one.action === "comment") {
    // One bug at several lines would cost the comment's points at each.
    return withEach(causes.map(lineOf).slice(0, readComment(one.reason).points ? 1 : undefined));
  }
  if (one.action === "mend")
    return withEach(
      causes.filter(({ mendDiff }) => mendDiff).map((cause) => `${lineOf(cause)}=${one.value}`),
    );
  if (!one.value)
    return withEach(
      causes.flatMap(({ excuses }) => excuses),
      "excuse",
    );
  const isZeroed = row.flags.some(({ kind }) => kind === "zero");
  return causes.length > 0 && !isZeroed ? [one] : [];
}

/** Marks take the place of those that the page showed, and of a zero that was given for want of work to mark. */
function withMarks(typed: Typed[], row: Row, group?: string): { add: Typed[]; remove: Adjustment[] } {
  const given = withAction(row.decisions, "mark");
  const remove: Adjustment[] = [];
  const add = typed.filter(({ action, value }) => {
    if (action !== "mark") return true;
    const [target = "", points] = value.split("=");
    const isOf = ({ value: { section, item } }: (typeof given)[number]): boolean =>
      target === (item ? `${section}.${item}` : section);
    const standing = given.filter((one) => isOf(one) && !one.waits && !one.idle);
    if (points && standing.some((one) => one.value.points === Number(points))) return false;
    const isTotal = (one: (typeof given)[number]): boolean =>
      !one.value.item && target.startsWith(`${one.value.section}.`);
    const old = points === "" ? standing : given.filter((one) => isOf(one) || isTotal(one));
    remove.push(...old.filter((one) => one.group === group));
    return points !== "";
  });
  const isForNoWork = ({ value, reason }: Adjustment): boolean =>
    value === 0 && (row.status !== "graded" || Object.values<string>(UNGRADED).includes(reason));
  if (add.some(({ action }) => action === "mark"))
    remove.push(...withAction(row.decisions, "score").filter(isForNoWork));
  return { add, remove };
}
