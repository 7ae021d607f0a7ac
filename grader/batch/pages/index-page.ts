import { DEFAULT_SEED } from "../../engine/context.ts";
import { showTime } from "../../intake/download/time.ts";
import { maximumOf } from "../../model/points.ts";
import { pointsText } from "../../reports/digest/scores.ts";
import { type Content, type Html, html } from "../../reports/html/html.ts";
import { page } from "../../reports/html/page.ts";
import { version } from "../../support/version.ts";
import { counted } from "../../support/wording.ts";
import { returnPath } from "../exports/return-zip.ts";
import { type Course, LAYOUT_NAMES } from "../plan/course.ts";
import { needsALook, type Row } from "../records/row.ts";
import { averagesOf, type GradeChange, gradeText } from "../records/summary.ts";
import { distributionHtml, sectionRatesHtml, whitespaceHtml } from "./charts.ts";
import { flagListHtml } from "./flag-list.ts";
import { INDEX_STYLE } from "./index-style.ts";
import { nameHtml } from "./links.ts";
import { mostFailedHtml, oneSlipHtml, sharedCausesHtml } from "./shared-failures.ts";
import { SHARED_STYLE } from "./staff-style.ts";
import { studentTableHtml } from "./student-table.ts";

/** What the class report shows. */
export interface ClassReport {
  course: Course;
  rows: readonly Row[];
  importFiles: ReadonlyMap<string, string>;
  changes: GradeChange[];
  warnings: string[];
  history?: string;
}

/** What a page needs that holds the class report. */
export const REPORT_STYLE: string = SHARED_STYLE + INDEX_STYLE;

/** `index.html`. It needs no other file and no network. */
export function indexPage(report: ClassReport): string {
  const title = `${report.course.assignment.title}: class report`;
  return page({ title, body: classReportHtml(report), style: REPORT_STYLE });
}

/** The class at a glance, for staff. `inbox` is the address at which its flags can be decided. */
export function classReportHtml(report: ClassReport, inbox?: string): Html {
  const [{ rows }, { assignment, due, layout, settings }] = [report, report.course];
  const { seed = DEFAULT_SEED, whitespace = assignment.whitespace } = settings;
  const files = ["grades.csv", ...report.importFiles.keys(), returnPath(layout) ?? []].flat();
  const maxScore = maximumOf(assignment.sections);
  const ranOn = [...new Set(rows.flatMap(({ graded }) => graded?.ranOn ?? []))].join("; ");
  const hasCases = assignment.sections.some(({ byHand }) => !byHand);
  return html`<main class="class">
<header><div><h1>${assignment.title}</h1>
<p class="muted">${counted(rows.length, "student")} from ${LAYOUT_NAMES[layout]}${due && ` · due ${showTime(due.text)}`} · for staff only</p></div>
<nav aria-label="Files">${files.map((path) => html`<a href="${path}">${path}</a>`)}</nav></header>
${tilesHtml(rows, maxScore)}${report.warnings.map((warning) => html`<p class="notice">${warning}</p>`)}
${changesHtml(report)}
<div class="columns"><div>${distributionHtml(assignment, rows)}${hasCases && whitespaceHtml(rows, whitespace)}</div>${sectionRatesHtml(assignment, rows)}</div>
${flagListHtml(rows, inbox)}${oneSlipHtml(rows)}
${hasCases && html`<div class="columns">${mostFailedHtml(assignment, rows)}${sharedCausesHtml(rows)}</div>`}
${studentTableHtml(assignment, rows)}
<footer>Shipshape ${version} · seed ${seed} · cases ${assignment.casesVersion}${ranOn && ` · ${ranOn}`}</footer></main>`;
}

function tilesHtml(rows: readonly Row[], maxScore: number): Html {
  const averages = averagesOf(rows.filter(({ isFinal }) => isFinal));
  const flagged = rows.filter(needsALook).length;
  const tile = (href: string, value: Content, label: string, tone = ""): Html =>
    html`<a class="card tile ${tone}" href="${href}"><strong>${value}</strong>${label}</a>`;
  const shown = (points: number | undefined): string =>
    points === undefined ? "–" : pointsText(Math.round(points * 10) / 10);
  return html`<div class="tiles">${[
    tile("#students", rows.filter(({ graded }) => graded).length, `graded, of ${rows.length}`),
    tile("#scores", shown(averages?.median), `median, out of ${maxScore}`),
    tile("#scores", shown(averages?.mean), "mean"),
    tile("#looks", flagged, flagged === 1 ? "needs a look" : "need a look", flagged > 0 ? "attention" : ""),
  ]}</div>`;
}

function changesHtml({ changes, history }: ClassReport): Content {
  if (changes.length === 0) return undefined;
  const items = changes.map(
    ({ id, name, before, after }) =>
      html`<li><span>${nameHtml({ id, name })}</span><span>${gradeText(before)} → <strong>${gradeText(after)}</strong></span></li>`,
  );
  return html`<section class="card"><details ${changes.length <= 10 && "open"}><summary><h2>${counted(changes.length, "grade")} moved in this run</h2></summary>
<ul class="pairs">${items}</ul>${history && html`<p class="muted">The earlier grades are in <a href="${history}/grades.csv">${history}/grades.csv</a>.</p>`}</details></section>`;
}
