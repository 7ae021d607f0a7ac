import { showTime } from "../../intake/download/time.ts";
import type { Assignment } from "../../model/assignment.ts";
import { type Content, Html, html } from "../../reports/html/html.ts";
import { needsALook, type Row } from "../records/row.ts";
import { latenessText, otherNames, staffLink } from "./links.ts";
import script from "./table-script.js?raw";

/** The inline script of a page that holds the table. */
export const TABLE_SCRIPT: string = script;

/** Rows past these are hidden until asked for, which keeps the page quick with thousands of students. */
const ROWS_IN_VIEW = 200;

/** Lets `Board.has_been_used` wrap at its joints. */
const breakable = (title: string): Content =>
  title.split(/(?<=\.|[a-z]_(?!_))/).map((piece) => html`${piece}<wbr>`);

/** The table of all students, which can be sorted and searched. */
export function studentTableHtml({ sections }: Assignment, rows: readonly Row[]): Html {
  const hasSections = rows.some(({ student }) => student.section);
  const hasLetters = rows.some(({ letter }) => letter !== null);
  const hasTimes = rows.some(({ attempt }) => attempt?.time ?? attempt?.late);
  const heading = (text: Content, kind = ""): Html =>
    html`<th scope="col" class="${kind}"><button type="button">${text}</button></th>`;
  const headings = [
    heading("Student"),
    heading("Score", "number"),
    hasLetters && heading("Letter"),
    heading("Status"),
    hasSections && heading("Section"),
    hasTimes && heading("Handed in"),
    sections.map(({ title }) => heading(breakable(title), "number upright")),
  ];
  const lines = rows.map((row, index) => {
    const { student, score, letter, status, attempt, graded, adjustments } = row;
    const marks: Content = graded && needsALook(row) && html` <em class="status">flagged</em>`;
    const late = latenessText(attempt);
    const cells = row.sections.map((section) => {
      if (!section) return html`<td class="blank"></td>`;
      return html`<td class="${section.isFlawless ? "all" : section.score > 0 ? "some" : "none"}">${section.score}</td>`;
    });
    return html`<tr data-names="${otherNames(student).join(" ")}"${index >= ROWS_IN_VIEW && " hidden"}><th scope="row">${staffLink(row)}</th><td class="score">${score}</td>${hasLetters && html`<td>${letter}</td>`}
<td>${graded ? status : html`<em class="status">${status}</em>`}${marks}${score !== null && !row.isFinal && html` <em class="status">${row.pointsToCome > 0 ? `${row.pointsToCome} to mark` : "not final"}</em>`}${adjustments.length > 0 && html` <em class="status calm">adjusted</em>`}</td>${hasSections && html`<td>${student.section}</td>`}${
      hasTimes &&
      html`<td>${attempt?.time && showTime(attempt.time)}${late && html` <em class="status">${late}</em>`}</td>`
    }${cells}</tr>`;
  });
  return html`<section class="card" id="students"><header><h2>Students</h2>
<input type="search" placeholder="Name, id, login, section or status" aria-label="Search the students"></header>
<div class="scroll" tabindex="0" role="region" aria-label="Table of students"><table data-in-view="${ROWS_IN_VIEW}"><thead><tr>${headings}</tr></thead><tbody>${lines}</tbody></table></div>
<p class="muted"><span role="status"></span> <button type="button" class="show-all" hidden>Show all</button></p></section>
<noscript><style>#students tr[hidden] { display: table-row; } #students input { display: none; }</style></noscript>
<script type="module">${new Html(script)}</script>`;
}
