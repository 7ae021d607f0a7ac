import type { Change } from "../batch/plan-change.ts";
import { type Adjustment, type Decision, identityOf } from "../batch/records/adjustment.ts";
import { UNGRADED } from "../batch/records/record.ts";
import type { Row } from "../batch/records/row.ts";
import { total } from "../model/points.ts";
import { pointsText } from "../reports/digest/scores.ts";
import { UsageError } from "../support/errors.ts";
import { counted } from "../support/wording.ts";
import { seemsToHavePoints } from "./comments.ts";
import { inboxOf, itemHref, nextItem } from "./inbox.ts";
import { keyOf, readForm, studentsOf, typedRows } from "./read-form.ts";
import type { ReviewSession } from "./session.ts";
import type { ShownClass } from "./shown-class.ts";

/** For more students than this, a forecast would keep the next click waiting. */
const MOST_FORETOLD = 50;

/** A decision that is made only if its form comes again, as it is here. */
export class Question extends UsageError {
  readonly form: URLSearchParams;

  constructor(message: string, form: URLSearchParams) {
    super(message);
    this.form = form;
  }
}

/** The score that a form would give, as far as that can be told without running code. */
export async function forecast({ open, shown }: ReviewSession, form: URLSearchParams): Promise<string> {
  // The reason is often typed last.
  if (form.getAll("reason").join() === "") form.set("reason", "?");
  const students = studentsOf(shown, form);
  if (students.length > MOST_FORETOLD) return "";
  const change = readForm(shown, form, students);
  const outcomes = outcomesOf(shown, await open.preview(change, { isQuick: true }));
  if (outcomes.length > 0 && outcomes.every(whyIdle)) return "No effect";
  if (outcomes.some(({ added }) => added.some(({ waits }) => waits))) return "Conflicts with another row";
  const isPlain = change.add.every(({ action }) => action === "comment") && change.add.length > 0;
  if (isPlain && outcomes.every(({ before, after }) => before.score === after.score)) return "";
  const scores = rangeText(outcomes.map(({ after }) => after));
  return scores && `Gives ${scores}`;
}

/** Carries out a form, and gives the page to go to next. `page` is where the form stood. */
export async function decide(session: ReviewSession, form: URLSearchParams, page: string): Promise<string> {
  const { open, shown } = session;
  const students = studentsOf(shown, form);
  const foreseen = outcomesOf(shown, await open.preview(readForm(shown, form, students)));
  // A row that was typed for one student may wait for its time. Where a click wrote it, it must count or be left out.
  const isByClick = form.has("cause") || form.has("flag") || form.get("action") === "mend";
  const idle = foreseen.flatMap((outcome) => (isByClick && whyIdle(outcome) ? outcome.before : []));
  const outcomes = foreseen.filter(({ before }) => !idle.includes(before));
  const change = readForm(shown, form, students, idle);
  if (!students[0] || Object.values(change).flat().length === 0) {
    const why =
      foreseen.map(whyIdle).find(Boolean) ?? (form.has("cause") && "it applies to nobody who is ticked");
    throw new UsageError(`Nothing was changed: ${why || "nothing new was filled in"}.`);
  }
  askIfInDoubt(session, form, students, outcomes);

  const made = (): Row[] => outcomes.flatMap(({ before }) => open.graded.row(shown.real(before).id) ?? []);
  await session.change(change, () => newsText(shown, change, outcomesOf(shown, made())), page);

  const from = form.get("next");
  if (from === null) return page;
  const next = nextItem(inboxOf(shown), inboxOf(session.shown), students[0], from);
  return next ? itemHref(next) : "";
}

function askIfInDoubt(
  session: ReviewSession,
  form: URLSearchParams,
  students: readonly Row[],
  outcomes: readonly Outcome[],
): void {
  const { shown } = session;
  const stamp = Number(form.get("stamp") ?? session.stamp);
  const renewed = outcomes.filter(({ before }) => session.hasChanged("work", before, stamp));
  const decided = outcomes.filter(({ before }) => session.hasChanged("decisions", before, stamp));
  if (renewed.length > 0)
    throw new UsageError(
      `The work of ${whoText(shown, renewed)} has changed since this page was shown. Load it again, and look first.`,
    );

  const most = total(shown.assignment.sections, ({ points }) => points);
  const over = outcomes.filter(
    ({ before, after }) =>
      (after.score ?? 0) + after.pointsToCome > Math.max(most, (before.score ?? 0) + before.pointsToCome),
  );
  const wiped = outcomes.filter(
    ({ before, after, added }) =>
      before.score &&
      after.score === 0 &&
      added.some(({ action }) => action === "points" || action === "comment"),
  );
  const theirs = decided.length === 1 ? decided[0]?.before.decisions.slice(-3) : undefined;
  const isTeams = students.some(({ decisions }) =>
    decisions.some(
      (one) =>
        one.group?.startsWith("team:") &&
        ["replaces", "remove"].some((field) => form.getAll(field).includes(keyOf(one))),
    ),
  );
  const others =
    isTeams && !form.has("everywhere") ? outcomes.filter(({ before }) => !students.includes(before)) : [];
  const doubts = [
    !form.has("confirmed") &&
      others.length > 0 &&
      `This row is the team's, so the change is also for ${whoText(shown, others)}.`,
    !form.has("confirmed") &&
      typedRows(form).some(({ action, reason }) => action === "comment" && seemsToHavePoints(reason)) &&
      "This comment carries no points. To give it some, end it as in “Repeated code, -1 point”.",
    decided.length > 0 &&
      `The decisions for ${whoText(shown, decided)} have changed since this page was shown.${theirs?.map(({ action, written, reason }) => `\n· ${action} ${written} ${reason}`).join("") ?? ""}`,
    !form.has("confirmed") &&
      over.length > 0 &&
      `This ${over.some(({ after }) => after.pointsToCome > 0) ? "may take" : "takes"} ${whoText(shown, over)} above the maximum of ${pointsText(most)}.`,
    !form.has("confirmed") && wiped.length > 0 && `This takes every point from ${whoText(shown, wiped)}.`,
  ].filter(Boolean);
  if (doubts.length === 0) return;
  const again = new URLSearchParams(form);
  again.set("stamp", String(session.stamp));
  again.set("confirmed", "yes");
  throw new Question(`${doubts.join("\n")}\nScore ${scoresText(outcomes) || "none"}.`, again);
}

// What a change does to each student, and the words for it. They come from the rows that result, never from the form.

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
function outcomesOf(shown: ShownClass, rows: readonly Row[]): Outcome[] {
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
function rangeText(rows: readonly Row[]): string {
  const scores = rows.flatMap(({ score }) => score ?? []).sort((a, b) => a - b);
  return [...new Set([...scores.slice(0, 1), ...scores.slice(-1)].map(pointsText))].join(" to ");
}

/** "75 → 85" */
function scoresText(outcomes: readonly Outcome[]): string {
  const [before, after] = [outcomes.map((one) => one.before), outcomes.map((one) => one.after)];
  const [from, to] = [rangeText(before), rangeText(after)];
  const hadScore = before.some(({ isFinal, score }) => isFinal || score);
  return (
    to &&
    `${hadScore && from !== to ? `${from} → ` : ""}${to}${after.every(({ isFinal }) => isFinal) ? "" : " so far"}`
  );
}

/** A student's name, with their id if a classmate has the same one, or else their team or their number. */
function whoText(shown: ShownClass, outcomes: readonly Outcome[]): string {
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
function newsText(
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
