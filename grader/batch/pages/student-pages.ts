import { showTime } from "../../intake/download/time.ts";
import { studentView } from "../../model/student-view.ts";
import { adjustmentsOf, commentsOf, type List } from "../../reports/digest/lists.ts";
import { scoreText } from "../../reports/digest/scores.ts";
import { CODE_STYLE, codeHtml } from "../../reports/html/code-html.ts";
import { Html, html } from "../../reports/html/html.ts";
import { page } from "../../reports/html/page.ts";
import { listHtml, resultHtml } from "../../reports/html/result-html.ts";
import { type Files, toText } from "../../support/files.ts";
import { problemText, type StudentRecord, UNGRADED, type Ungraded } from "../records/record.ts";
import { studentPaths } from "../store/file-names.ts";
import { hrefOf, latenessText } from "./links.ts";
import { STAFF_STYLE } from "./staff-style.ts";
import { commentMarks, OPEN_TARGET, type ShownWork, staffViewHtml } from "./staff-view.ts";

/** What a student reads: their report, and the code that staff commented on. */
export function feedbackPage(record: StudentRecord, files: Files): string {
  const { student, attempt } = record;
  const handedIn = attempt?.time && `handed in ${showTime(attempt.time)}`;
  const submission = [student.name, handedIn, latenessText(attempt)].filter(Boolean).join(" · ");
  const shown = { ...record, submission };
  const report = shown.status === "graded" ? resultHtml(studentView(shown)) : ungradedHtml(shown);
  const notFinal =
    record.score !== null &&
    !record.isFinal &&
    html`<p class="card warn">This score is not final. The course staff have more to decide.</p>`;
  const commented = [...files].flatMap(([path, bytes]) => {
    const marks = commentMarks(record, path, "Course staff");
    return marks.length > 0 ? codeHtml(path, toText(bytes), marks) : [];
  });
  return page({
    title: titleOf(record),
    style: commented.length > 0 ? CODE_STYLE : "",
    body: html`<main>${notFinal}${report}${commented}</main>`,
  });
}

const titleOf = ({ title, student }: StudentRecord): string => `${title}: ${student.name}`;

/** The staff's view of a student, with their code, hidden cases and flags. */
export function staffPage(work: ShownWork): string {
  const links = html`<nav class="strip"><a href="../index.html">← Class report</a><span class="muted">Staff view: shows hidden cases</span>
<a href="../${hrefOf(studentPaths(work.row.fileName).feedback)}">Student's page</a></nav>`;
  const body = html`<main class="staff">${links}${staffViewHtml(work)}</main><script type="module">${new Html(OPEN_TARGET)}</script>`;
  return page({ title: `Staff view: ${titleOf(work.record)}`, style: STAFF_STYLE, body });
}

function ungradedHtml(record: Ungraded): Html {
  const { title, submission, status, score, maxScore, letter, sections = [], notes } = record;
  const marks = sections.flatMap((one) => (one.byHand?.marked ? `${one.title}: ${scoreText(one)}` : []));
  const lists: List[] = [
    ["Marked by hand", marks],
    commentsOf(record),
    adjustmentsOf(record),
    ["Notes", notes.map(({ message }) => message)],
  ];
  return html`<div class="report"><section class="card"><header><div><h1>${title}</h1><p class="muted">${submission}</p></div>
<p class="total">${score === null ? "Not graded" : scoreText({ score, maxScore })} ${letter && html`<span class="tag">Letter: ${letter}</span>`}</p></header></section>
<section class="card review"><h2>${UNGRADED[status]}</h2>${problemText(record).map((text) => html`<p>${text}</p>`)}</section>
${lists.map(listHtml)}</div>`;
}
