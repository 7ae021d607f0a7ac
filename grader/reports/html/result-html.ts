import type { Result } from "../../model/result.ts";
import { studentView } from "../../model/student-view.ts";
import { notesOf } from "../digest/excerpts.ts";
import { adjustmentsOf, commentsOf, handMarksOf, type List } from "../digest/lists.ts";
import { MENDED, provenance, titleOf } from "../digest/scores.ts";
import { type ViolationGroup, violationGroups } from "../digest/violations.ts";
import { causesHtml, diffHtml } from "./cause-html.ts";
import { type Content, type Html, html } from "./html.ts";
import { page } from "./page.ts";
import { scoreHtml, tableHtml } from "./table-html.ts";

/** The report as a page that its student may be given. */
export function resultPage(result: Result): string {
  return page({ title: titleOf(result), body: html`<main>${resultHtml(studentView(result))}</main>` });
}

/** The report, to go inside a page that has `STYLESHEET`. */
export function resultHtml(result: Result): Html {
  const groups = violationGroups(result);
  return html`<div class="report">${[
    scoreHtml(result),
    listHtml(adjustmentsOf(result)),
    result.mended && html`<section class="card"><h2>${MENDED}</h2>${diffHtml(result.mended.diff)}</section>`,
    listHtml(notesOf(result, "guess")),
    groups.filter(({ kind }) => kind === "zero").map(violationsHtml),
    causesHtml(result),
    groups.filter(({ kind }) => kind !== "zero").map(violationsHtml),
    [...handMarksOf(result), commentsOf(result)].map(listHtml),
    tableHtml(result),
    listHtml(notesOf(result, "output")),
  ]}<footer>${provenance(result)}</footer></div>`;
}

/** A card with a list, or nothing if the list is empty. */
export function listHtml([title, items]: List): Content {
  if (items.length === 0) return undefined;
  return html`<section class="card"><h2>${title}</h2><ul>${items.map((item) => html`<li>${item}</li>`)}</ul></section>`;
}

function violationsHtml({ kind, title, explanation, uses, omitted }: ViolationGroup): Html {
  const items = uses.map(
    ({ place, name, source }) => html`<li><strong>${place}</strong>: ${name}<pre>${source}</pre></li>`,
  );
  return html`<section class="card ${kind}"><h2>${title}</h2><p>${explanation}</p><ul>${items}</ul>${
    omitted > 0 && html`<p>… and ${omitted} more.</p>`
  }</section>`;
}
