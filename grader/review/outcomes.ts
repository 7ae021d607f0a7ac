// What a change does to each student, and the words for it. They come from the rows that result, never from the form.
import type { Change } from "../batch/plan-change.ts";
import { type Adjustment, type Decision, identityOf } from "../batch/records/adjustment.ts";
import { UNGRADED } from "../batch/records/record.ts";
import type { Row } from "../batch/records/row.ts";
import { pointsText } from "../reports/digest/scores.ts";
import { counted } from "../support/wording.ts";
import type { ShownClass } from "./shown-class.ts";

/** One student before and after a change. */
export interface Outcome {
  before: Row;
  after: Row;
  added: Adjustment[];
}

const DONE: Record<Decision["action"], string> = {
  points: "points given",
  percent: "percentage taken off",
  score: "score set",
  letter: "letter set",
  file: "file chosen",
  waive: "rule waived",
  due: "extension given",
  late: "lateness settled",
  excuse: "cases excused",
  mark: "marked",
  comment: "comment added",
  mend: "mend accepted",
  seen: "flag seen",
};

/** Compares some rows, as they will be or have become, with the class before. */
export function outcomesOf(shown: ShownClass, rows: readonly Row[]): Outcome[] {
  return rows.flatMap((real) => {
    const after = shown.shown(real);
    const before = shown.row(after.student.id);
    const old = new Set(before?.decisions.map(identityOf));
    return before ? { before, after, added: after.decisions.filter((one) => !old.has(identityOf(one))) } : [];
  });
}

/** Why none of the rows that a student gets would count. A comment always reaches them. */
export const whyIdle = ({ added }: Outcome): string | undefined =>
  added.every(({ action, idle }) => action !== "comment" && idle) ? added[0]?.idle : undefined;

/** The score of some students, or the least and the most. */
export function rangeText(rows: readonly Row[]): string {
  const scores = rows.flatMap(({ score }) => score ?? []).sort((a, b) => a - b);
  return [...new Set([...scores.slice(0, 1), ...scores.slice(-1)].map(pointsText))].join(" to ");
}

/** "75 → 85" */
export function scoresText(outcomes: readonly Outcome[]): string {
  const [before, after] = [outcomes.map((one) => one.before), outcomes.map((one) => one.after)];
  const [from, to] = [rangeText(before), rangeText(after)];
  const hadScore = before.some(({ isFinal, score }) => isFinal || score);
  return (
    to &&
    `${hadScore && from !== to ? `${from} → ` : ""}${to}${after.every(({ isFinal }) => isFinal) ? "" : " so far"}`
  );
}

/** A student's name, with their id if a classmate has the same one, or else their team or their number. */
export function whoText(shown: ShownClass, outcomes: readonly Outcome[]): string {
  const rows = outcomes.map(({ before }) => before);
  const [first] = rows;
  if (!first) return "nobody";
  const { id, name, group } = first.student;
  if (rows.length > 1) {
    const students = counted(rows.length, "student");
    return group && rows.every(({ student }) => student.group === group)
      ? `${students} of team ${group}`
      : students;
  }
  return shown.rows.some(({ student }) => student.name === name && student.id !== id)
    ? `${name} (${id})`
    : name;
}

/** What a change did. */
export function newsText(
  shown: ShownClass,
  { add, remove, keep }: Required<Change>,
  outcomes: readonly Outcome[],
): string {
  const adding = add.map(({ action, value, replaces }) => {
    if (replaces) return `${action} changed`;
    return action === "points" && value.startsWith("-")
      ? "points taken off"
      : DONE[action as Decision["action"]];
  });
  const removing = remove.filter(({ action }) => !add.some((one) => one.action === action));
  const deeds = new Set([
    ...adding,
    ...keep.map(({ action }) => `${action} row kept`),
    ...removing.map(({ action }) => `${action} row removed`),
  ]);
  const done = [...deeds].join(", ").replace(/^./, (letter) => letter.toUpperCase());
  const [first] = outcomes;
  const { idle, waits } = first?.added.find((one) => one.idle ?? one.waits) ?? {};
  const status = add.some(({ action }) => action === "file") && first?.after.status;
  const isMoved = outcomes.some(
    ({ before, after }) => before.score !== after.score || before.isFinal !== after.isFinal,
  );
  const scores = isMoved && scoresText(outcomes);
  const remarks = [
    `${done}: ${whoText(shown, outcomes)}`,
    scores && `Score ${scores}`,
    status && status !== "graded" && `It is still not graded. ${UNGRADED[status]}`,
    idle && `It has no effect for now: ${idle}`,
    waits && "It waits in the inbox, beside another row",
  ];
  return `${remarks.filter(Boolean).join(". ")}.`;
}
