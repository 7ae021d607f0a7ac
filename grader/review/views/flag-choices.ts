import { basename } from "node:path";
import { waitingFor, withAction } from "../../batch/records/adjustment.ts";
import { canBeSeen, type Flag, headingOf } from "../../batch/records/flags.ts";
import { bestMended, openFlags, type Row, type RowCause } from "../../batch/records/row.ts";
import { showTime } from "../../intake/download/time.ts";
import { type Content, html } from "../../reports/html/html.ts";
import { type Item, isUntested } from "../inbox.ts";
import type { ShownClass } from "../shown-class.ts";
import { decisionHtml } from "./adjustments.ts";
import {
  allOf,
  buttonHtml,
  type DecisionForm,
  FORECAST,
  formHtml,
  hidden,
  mendRow,
  type RowForm,
  valueField,
} from "./forms.ts";

const MOST_FILES = 6;

/** What "seen" leaves standing, where that is worth saying. */
const SEEN_LABELS: Partial<Record<Flag["kind"], string>> = {
  zero: "Keep the zero",
  "set-zero": "Keep the zero",
  unchecked: "Accept the score",
  tampering: "Accept the score",
  ungraded: "Leave ungraded",
  slip: "Keep the score",
  load: "Keep the score",
  blocked: "Keep the score",
  "later-attempt": "Keep the deadline",
};

/** One way to settle a flag. */
interface Choice extends DecisionForm {
  label: Content;
}

/** The files that a flag offers. Where the only one was graded already, there is no choice. */
export const filesToChoose = ({ graded }: Row, { kind, files = [] }: Flag): string[] =>
  graded && kind === "guess" && files.length < 2 ? [] : files.slice(0, MOST_FILES);

/** The cause with the best mend, if a mend is an answer to this flag. */
export const mendFor = (row: Row, flag: Flag): RowCause | undefined =>
  isUntested(flag) ? bestMended(row) : undefined;

const seenRows = (flags: readonly Flag[]): RowForm[] =>
  [...new Set(flags.map(({ kind }) => kind))].map((value) => ({ action: "seen", value }));

/** The rows that are offered for one student and for a whole group. */
const rowsFor = (flag: Flag): Record<"score" | "waive" | "noFile", RowForm> => ({
  score: { action: "score", value: valueField("Score", { value: 0 }), reason: headingOf(flag) },
  waive: { action: "waive", value: flag.rule, reason: "The course staff allowed it" },
  // It settles both of the flags about a section whose file was not handed in.
  noFile: {
    action: "mark",
    prefix: `${flag.section}=`,
    value: valueField("Mark", { value: 0 }),
    reason: "Its file is missing",
  },
});

const LMS_CHARGES: RowForm = { action: "late", value: "lms", reason: "The LMS charges lateness itself" };

function waitingChoices(row: Row, flag: Flag): Choice[] {
  const waiting = waitingFor(flag.kind, row.decisions);
  const all = waiting.length > 1 ? allOf(waiting.length) : "it";
  const keep = { label: `Keep ${all}`, keep: waiting };
  if (flag.kind === "changed") return [keep, { label: `Drop ${all}`, remove: waiting }];
  const sheets = [...new Set(waiting.map(({ sheet }) => sheet))];
  const ofOneSheet = (sheets.length > 1 ? sheets : []).map((sheet) => ({
    label: `Only ${basename(sheet)}`,
    remove: waiting.filter((one) => one.sheet !== sheet),
  }));
  return waiting.some(({ waits }) => waits?.isExclusive) ? ofOneSheet : [...ofOneSheet, keep];
}

function choicesFor(shown: ShownClass, row: Row, flag: Flag, isOnOwnPage?: boolean): Choice[] {
  const { kind, rule, time, section } = flag;
  if (shown.hides(flag)) return [];
  if (kind === "changed" || kind === "conflict") return waitingChoices(row, flag);
  const [mend, { score, waive, noFile }] = [mendFor(row, flag), rowsFor(flag)];
  const seen = seenRows(isUntested(flag) ? openFlags(row).filter(isUntested) : [flag]);
  const others = flag.others && shown.othersOf(flag);
  const canBeScored =
    kind === "unchecked" ||
    kind === "tampering" ||
    (kind === "ungraded" && !["grader-error", "ambiguous"].includes(row.status));
  const adding = (label: Content, action: string, value: RowForm["value"], reason: string): Choice => ({
    label,
    rows: [{ action, value, reason }],
  });
  const value = valueField("Points", { draft: `points for ${headingOf(flag)}` });
  const earned = { action: "points", value, reason: "For work that the cases could not test" };
  const days = valueField("Days late", { value: 1 });
  const verb = section ? "Mark" : "Grade";
  const choices = [
    ...filesToChoose(row, flag).map((file) =>
      adding(html`${verb} <code>${file}</code>`, "file", file, "The course staff chose this file"),
    ),
    canBeScored && { label: "Give a score of", rows: [score] },
    kind === "set-zero" &&
      !section && { label: "Remove the zero", remove: withAction(row.decisions, "score") },
    kind === "missing-file" && section && { label: "Give a mark of", rows: [noFile] },
    kind === "late" && adding("Days late", "late", days, "The LMS marks the work as late"),
    kind === "late" && adding("On time", "late", "0", "The course staff count the work as on time"),
    others && { label: `Seen for ${allOf(others.length + 1)}`, rows: seen, students: [row, ...others] },
    rule && { label: `Waive ${rule}`, rows: [waive] },
    time && adding(`Extend to ${showTime(time)}`, "due", time, "An extension"),
    mend && { label: "Accept the mend", rows: [mendRow(shown, row, mend)] },
    // Nobody can judge that from the inbox's list.
    isUntested(flag) && isOnOwnPage && { label: "Give points", rows: [earned, ...seen] },
    canBeSeen(flag) && { label: SEEN_LABELS[kind] ?? "Seen", rows: seen },
  ];
  return choices.flatMap((choice) => choice || []);
}

/** Where a flag's choices stand, and whom they are for. */
interface ChoiceSettings extends Pick<DecisionForm, "students" | "next"> {
  isOnOwnPage?: boolean;
  hasKeys?: boolean;
}

/** Each way to settle a student's flag, as a form of one click, below any rows that it holds up. */
export function choicesHtml(shown: ShownClass, row: Row, flag: Flag, settings: ChoiceSettings): Content {
  const { students, next, isOnOwnPage, hasKeys } = settings;
  const target = { students, next, flag: headingOf(flag) };
  const choices = choicesFor(shown, row, flag, isOnOwnPage);
  const forms = choices.map(({ label, ...choice }, index) => {
    const isSeen = choice.rows?.every(({ action }) => action === "seen");
    const key = isSeen && !choice.students ? "s" : String(index + 1);
    const lead = buttonHtml(label, "", hasKeys ? key : undefined);
    return formHtml({ ...target, ...choice, lead }, !isSeen && FORECAST);
  });
  const hasReason = isOnOwnPage && choices.some(({ rows }) => rows?.some(({ reason }) => reason));
  const reason = html`<input class="text" data-reason data-draft="reason ${headingOf(flag)}" list="reasons" placeholder="Your own reason, if you like" aria-label="Your own reason" maxlength="2000" autocomplete="off">`;
  const waiting = waitingFor(flag.kind, row.decisions);
  const rows = waiting.map(
    (one) =>
      html`<li>${decisionHtml(one)}${waiting.length > 1 && formHtml({ ...target, remove: [one] }, buttonHtml("Drop", "quiet"))}</li>`,
  );
  if (rows.length + forms.length === 0) return undefined;
  return html`${rows.length > 0 && html`<div class="list waiting"><ul>${rows}</ul></div>`}<div class="choices ${hasKeys && "current"}">${forms}${hasReason && reason}</div>`;
}

/** The ways to settle the items under one heading at once. */
export function groupChoicesHtml(shown: ShownClass, items: readonly Item[]): Content {
  const [flag] = items[0]?.flags ?? [];
  if (!flag || shown.hides(flag)) return undefined;
  const [heading, { score, waive, noFile }] = [headingOf(flag), rowsFor(flag)];
  const forAll = (fits: (item: Item) => unknown, label: (who: string) => string, row: RowForm): Content => {
    const some = items.filter(fits);
    const who = some.length === items.length ? allOf(some.length) : `${some.length} of them`;
    const form = { students: some.flatMap(({ members }) => members), flag: heading, rows: [row] };
    return some.length > 1 && formHtml({ ...form, lead: buttonHtml(label(who)) });
  };
  const hasNoWork = ({ row }: Item): boolean => row.status === "missing" || row.status === "empty";
  // Any other file may be the document, under another name or of another type.
  const hasNoDocument = ({ flags }: Item): boolean =>
    flags.every(({ section, files }) => section === flag.section && !files);
  // A `seen` row covers a whole kind, and must not hide a flag that this list does not show.
  const hasNoOther = ({ row }: Item): boolean =>
    row.flags.every((one) => one.seen || one.kind !== flag.kind || headingOf(one) === heading);
  const students = items.slice(0, 1).map(({ row }) => row);
  const forEveryone = [hidden("everyone", "yes"), buttonHtml(LMS_CHARGES.reason)];
  return [
    flag.kind === "ungraded" && forAll(hasNoWork, (who) => `Give ${who} a score of`, score),
    flag.kind === "missing-file" &&
      flag.section &&
      forAll(hasNoDocument, (who) => `Give ${who}, who sent no document, a mark of`, noFile),
    flag.kind === "late" && formHtml({ students, rows: [LMS_CHARGES] }, forEveryone),
    flag.rule && forAll(Boolean, (who) => `Waive for ${who}`, waive),
    canBeSeen(flag) &&
      forAll(hasNoOther, (who) => `Mark ${who} as seen`, { action: "seen", value: flag.kind }),
  ];
}
