import { basename } from "node:path";
import { staffLink } from "../../batch/pages/links.ts";
import { type Adjustment, EVERYONE, placeOf } from "../../batch/records/adjustment.ts";
import type { Row } from "../../batch/records/row.ts";
import { showTime } from "../../intake/download/time.ts";
import { type Content, type Html, html } from "../../reports/html/html.ts";
import { counted } from "../../support/wording.ts";
import { typedComment } from "../comments.ts";
import { keyOf } from "../read-form.ts";
import type { ReviewSession } from "../session.ts";
import type { ShownClass } from "../shown-class.ts";
import {
  allOf,
  buttonHtml,
  FORECAST,
  formHtml,
  hidden,
  reasonField,
  typedForm,
  valueField,
} from "./forms.ts";
import { listPage, MOST_LISTED, type View } from "./shell.ts";

const MOST_NAMED = 12;

/** A row of a sheet in words, with where it stands and what holds it up. */
export function decisionHtml(one: Adjustment, who?: Content): Html {
  const { action, group, sheet, row, idle, waits } = one;
  const place = one.action === "comment" && one.value && `${one.value.file}:${one.value.line}`;
  const value = one.action === "due" ? showTime(one.value.text) : action === "comment" ? place : one.written;
  const reason = one.action === "comment" ? typedComment(one) : one.reason;
  const hold = waits ? `Waits: ${waits.message}` : idle && `No effect: ${idle}`;
  return html`<div>${who} <em class="status calm">${action}</em> ${group && html`<em class="status calm">${group === EVERYONE ? "everyone" : "team"}</em> `}<b>${value}</b>${value && reason && " · "}${reason}
<small>${basename(sheet)}, row ${row}${hold && html` · <span class="warn">${hold}</span>`}</small></div>`;
}

/** The ways to correct a row where it stands, and to remove it. */
export function rowToolsHtml(shown: ShownClass, row: Row, one: Adjustment, isAlone = false): Html {
  const { comments } = shown;
  const students = one.group && one.group !== EVERYONE && !isAlone ? shown.teamOf(row) : [row];
  const draft = `edit ${row.student.id} ${keyOf(one)}`;
  const isComment = one.action === "comment";
  const text = isComment ? typedComment(one) : one.reason;
  const uses = isComment ? [...(comments.get(text)?.values() ?? [])].flat() : [];
  const sharing = new Set(uses.map(placeOf)).size;
  const value = isComment ? "" : valueField("Value", { value: one.written, draft: `${draft} value` });
  const reason = reasonField(isComment ? "Comment" : "Reason", { value: text, draft }, "");
  const buttons =
    sharing > 1
      ? html`<button class="primary" name="everywhere" value="${text}">Save in ${allOf(sharing)} places</button>${buttonHtml("Only here")}`
      : buttonHtml("Save", "primary");
  const edit =
    ["comment", "points", "percent", "score", "late"].includes(one.action) &&
    html`<details class="edit"><summary>Edit</summary>${formHtml({ students, rows: [{ action: one.action, value, reason }], replaces: one }, [buttons, FORECAST])}</details>`;
  return html`${formHtml({ students, remove: [one] }, buttonHtml("Remove", "quiet"))}${edit}`;
}

/** Every row of every sheet, from the last. */
export function adjustmentsView({ shown, open: { sheet } }: ReviewSession, showsAll: boolean): View {
  const places = shown.rows.flatMap((row) =>
    row.decisions.map((one) => [placeOf(one), { row, one }] as const),
  );
  const all = [...new Map(places.toReversed()).values()].sort(
    ({ one: a }, { one: b }) =>
      Number(b.sheet === sheet) - Number(a.sheet === sheet) ||
      a.sheet.localeCompare(b.sheet) ||
      b.row - a.row,
  );
  const lines = (showsAll ? all : all.slice(0, MOST_LISTED)).map(({ row, one }) =>
    shown.about(
      row,
      html`<li>${decisionHtml(one, one.group !== EVERYONE && staffLink(row))}${rowToolsHtml(shown, row, one)}</li>`,
    ),
  );
  return listPage({
    title: "Adjustments",
    tab: "adjustments",
    lead: `${counted(all.length, "row")}, the newest first. Yours go to ${sheet}`,
    lines,
    none: "Nothing has been decided yet.",
    more: all.length > lines.length && html`<a href="?all">Show all ${all.length}</a>`,
  });
}

/** Each comment once, where it is changed for all who have it. */
export function commentsView(shown: ShownClass): View {
  const lines = [...shown.comments].map(([text, uses]) => {
    const rows = [...uses.keys()];
    const form = typedForm(rows.length > 1 ? `Save for ${allOf(rows.length)}` : "Save", {
      lead: hidden("everywhere", text),
      rows: [{ action: "comment", reason: reasonField("Comment", { value: text, draft: text }, "") }],
      attributes: html`class="line" data-comment`,
    });
    const links = rows.slice(0, MOST_NAMED).map((row, index) => [index > 0 && ", ", staffLink(row)]);
    return html`<li><div>${form}<small>${links}${rows.length > MOST_NAMED && ` and ${rows.length - MOST_NAMED} more`}</small></div></li>`;
  });
  return listPage({
    title: "Comments",
    tab: "comments",
    lead: "A change here reaches everyone who has the comment. End one with its points, as in “Repeated code, -1”.",
    lines,
    none: "Click a line of a student's code to write the first.",
  });
}
