import { basename } from "node:path";
import { staffLink } from "../../batch/pages/links.ts";
import type { Row } from "../../batch/records/row.ts";
import { showTime } from "../../intake/download/time.ts";
import { type Content, type Html, html } from "../../reports/html/html.ts";
import { counted } from "../../support/wording.ts";
import { stampOf } from "../decide.ts";
import type { ReviewSession } from "../session.ts";
import { buttonHtml } from "./forms.ts";
import type { View } from "./shell.ts";

const MOST_LISTED = 300;

/** The form that takes one of a student's rows out of its sheet. */
export const removeFormHtml = (row: Row, place: number, button: Html): Html =>
  html`<form method="post" action="remove" data-turbo-action="replace"><input type="hidden" name="id" value="${row.student.id}"><input type="hidden" name="place" value="${place}"><input type="hidden" name="stamp" value="${stampOf(row)}">${button}</form>`;

/** One of a student's rows, with the button that removes it. */
export function adjustmentHtml(row: Row, place: number, who?: Content): Content {
  const one = row.decisions[place];
  if (!one) return undefined;
  const value = one.action === "due" ? showTime(one.value.text) : one.written;
  return html`<li><div>${who} <em class="status calm">${one.action}</em> <b>${value}</b>${value && one.reason && " · "}${one.reason}
<small>${basename(one.sheet)}, row ${one.row}${one.idle && html` · <span class="warn">No effect: ${one.idle}</span>`}</small></div>
${removeFormHtml(row, place, buttonHtml("Remove", undefined, "quiet"))}</li>`;
}

/** Every row of every sheet, from the last. */
export function adjustmentsView({ graded, sheet }: ReviewSession, showsAll: boolean): View {
  const all = graded.rows
    .flatMap((row) => row.decisions.map((one, place) => ({ row, place, one })))
    .sort(
      (a, b) =>
        Number(b.one.sheet === sheet) - Number(a.one.sheet === sheet) ||
        a.one.sheet.localeCompare(b.one.sheet) ||
        b.one.row - a.one.row,
    );
  const lines = (showsAll ? all : all.slice(0, MOST_LISTED)).map(({ row, place }) =>
    adjustmentHtml(row, place, staffLink(row)),
  );
  const list: Html =
    all.length > 0
      ? html`<section class="card list"><ul>${lines}</ul>${all.length > lines.length && html`<p><a href="?all">Show all ${all.length}</a></p>`}</section>`
      : html`<p class="empty">Nothing has been decided yet.</p>`;
  const body = html`<main class="class"><header><div><h1>Adjustments</h1><p class="muted">${counted(all.length, "row")}, the newest first. Yours go to ${sheet}</p></div></header>${list}</main>`;
  return { title: "Adjustments", tab: "adjustments", body };
}
