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

/** The parts of a report, in their order. */
const PARTS = {
  score: scoreHtml,
  adjustments: (result) => [
    listHtml(adjustmentsOf(result)),
    result.mended && html`<section class="card"><h2>${MENDED}</h2>${diffHtml(result.mended.diff)}</section>`,
  ],
  guesses: (result) => listHtml(notesOf(result, "guess")),
  bans: (result) => violationGroups(result).map((group) => group.kind === "zero" && violationsHtml(group)),
  causes: causesHtml,
  otherBans: (result) =>
    violationGroups(result).map((group) => group.kind !== "zero" && violationsHtml(group)),
  handMarks: (result) => handMarksOf(result).map(listHtml),
  comments: (result) => listHtml(commentsOf(result)),
  table: tableHtml,
  notes: (result) => listHtml(notesOf(result, "output")),
  provenance: (result) => html`<footer>${provenance(result)}</footer>`,
} satisfies Record<string, (result: Result) => Content>;

/** The report, to go inside a page that has `STYLESHEET`. A page that shows a part in its own way leaves it out. */
export function resultHtml(result: Result, without: readonly (keyof typeof PARTS)[] = []): Html {
  const parts = Object.entries(PARTS).filter(([name]) => !without.some((left) => left === name));
  return html`<div class="report">${parts.map(([, part]) => part(result))}</div>`;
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
