import { showTime } from "../../intake/download/time.ts";
import { studentView } from "../../model/student-view.ts";
import { scoreText } from "../../reports/digest/scores.ts";
import { type Content, type Html, html } from "../../reports/html/html.ts";
import { page } from "../../reports/html/page.ts";
import { resultHtml } from "../../reports/html/result-html.ts";
import type { Files } from "../../support/files.ts";
import { counted } from "../../support/wording.ts";
import { headingOf } from "../records/flags.ts";
import { type AttemptRecord, type StudentRecord, UNGRADED, type Ungraded } from "../records/record.ts";
import type { Row } from "../records/row.ts";
import { studentPaths } from "../store/output-folder.ts";
import { hrefOf } from "./links.ts";

const STAFF_STYLE = `
.staff { border-color: var(--accent); background: var(--accent-tint); overflow-wrap: anywhere; }
.staff nav { display: flex; flex-wrap: wrap; gap: .25rem 1.25rem; } .staff nav strong { margin-right: auto; }
.staff p, .staff ul { margin: .6rem 0 0; }
`;

/** How late an attempt was: "3 h 20 min late". Nothing if it was on time, or nobody knows. */
export function latenessText(attempt: AttemptRecord | undefined): string | undefined {
  if (!attempt?.late) return undefined;
  const { minutesLate: minutes } = attempt;
  if (minutes === undefined) return "late";
  const [days, hours] = [Math.floor(minutes / 1440), Math.floor(minutes / 60) % 24];
  const parts = [
    days && counted(days, "day"),
    hours && `${hours} h`,
    !days && minutes % 60 && `${minutes % 60} min`,
  ];
  return `${parts.filter(Boolean).join(" ")} late`;
}

/** A student's two pages: their own feedback, and the staff's view with hidden cases and flags. */
export function studentPages(
  record: StudentRecord,
  row: Row,
  _files: Files,
): { feedback: string; staff: string } {
  const { student, attempt } = record;
  const handedIn = attempt?.time && `handed in ${showTime(attempt.time)}`;
  const submission = [student.name, handedIn, latenessText(attempt)].filter(Boolean).join(" · ");
  const title = `${record.title}: ${student.name}`;
  const [forStudent, forStaff] = viewsOf({ ...record, submission });
  return {
    feedback: page({ title, body: html`<main>${forStudent}</main>` }),
    staff: page({
      title: `Staff view: ${title}`,
      style: STAFF_STYLE,
      body: html`<main>${staffHeader(row)}${forStaff}</main>`,
    }),
  };
}

function viewsOf(record: StudentRecord): [forStudent: Html, forStaff: Html] {
  if (record.status !== "graded") return [ungradedHtml(record, false), ungradedHtml(record, true)];
  const forStudent = resultHtml(studentView(record));
  const hidesFailure = record.sections.some(({ cases }) =>
    cases.some(({ hidden, status }) => hidden && status !== "passed"),
  );
  return [forStudent, hidesFailure ? resultHtml(record) : forStudent];
}

function staffHeader({ student, fileName, flags }: Row): Html {
  const { feedback, result } = studentPaths(fileName);
  const { id, campusId, login, email, section, group } = student;
  const facts = new Set([id, campusId, login, email, section, group && `group: ${group}`].filter(Boolean));
  const items = flags
    .filter(({ kind }) => kind !== "ungraded")
    .map((flag) => html`<li><strong>${headingOf(flag)}:</strong> ${flag.message}</li>`);
  return html`<aside class="card staff"><nav><strong>Staff view: shows hidden cases</strong><a href="../index.html">Class report</a>
<a href="../${hrefOf(feedback)}">Student's page</a><a href="../${hrefOf(result)}">JSON</a></nav>
<p>${[...facts].join(" · ")}</p>${items.length > 0 && html`<ul>${items}</ul>`}</aside>`;
}

const NEXT_STEPS: Partial<Record<Ungraded["status"], string>> = {
  "grader-error": "Run the same command to try again.",
  ambiguous: "Choose one with a row in the adjustments whose action is file.",
  "no-code": "If one of their files is the work, name it in a row of the adjustments whose action is file.",
};

function ungradedHtml(record: Ungraded, isForStaff: boolean): Html {
  const { status, score, maxScore, letter } = record;
  // The grader's own error may quote a hidden case.
  const problem = status === "grader-error" && !isForStaff ? "This is no fault of yours." : record.problem;
  const next = isForStaff
    ? NEXT_STEPS[status]
    : score === null && "Your work has no score yet. Please contact the course staff.";
  const list = (heading: string, items: string[]): Content =>
    items.length > 0 &&
    html`<section class="card"><h2>${heading}</h2><ul>${items.map((item) => html`<li>${item}</li>`)}</ul></section>`;
  return html`<div class="report"><section class="card"><header><div><h1>${record.title}</h1><p class="muted">${record.submission}</p></div>
<p class="total">${score === null ? "Not graded" : scoreText({ score, maxScore })} ${letter && html`<span class="tag">Letter: ${letter}</span>`}</p></header></section>
<section class="card review"><h2>${UNGRADED[status]}</h2><p>${problem}</p>${next && html`<p>${next}</p>`}</section>
${list(
  "Adjustments by course staff",
  (record.adjustments ?? []).map(({ description, reason }) => `${description}: ${reason}`),
)}
${list(
  "Notes",
  record.notes.map(({ message }) => message),
)}</div>`;
}
