import { DEFAULT_SEED } from "../../engine/context.ts";
import { showTime } from "../../intake/download/time.ts";
import type { Assignment, Whitespace } from "../../model/assignment.ts";
import { maximumOf, total } from "../../model/points.ts";
import { pointsText, sectionTitle } from "../../reports/digest/scores.ts";
import { type Content, type Html, html } from "../../reports/html/html.ts";
import { page } from "../../reports/html/page.ts";
import { version } from "../../support/version.ts";
import { counted } from "../../support/wording.ts";
import { returnPath } from "../exports/return-zip.ts";
import { type Course, LAYOUT_NAMES } from "../plan/course.ts";
import { needsALook, type Row, whitespaceGains } from "../records/row.ts";
import { averagesOf, type GradeChange, gradeText } from "../records/summary.ts";
import {
  barHtml,
  flagListHtml,
  mostFailedHtml,
  oneSlipHtml,
  percentOf,
  sharedCausesHtml,
} from "./class-lists.ts";
import { INDEX_STYLE } from "./index-style.ts";
import { nameHtml } from "./links.ts";
import { STAFF_STYLE } from "./staff-style.ts";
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

/** `index.html`. It needs no other file and no network. */
export function indexPage(report: ClassReport): string {
  const title = `${report.course.assignment.title}: class report`;
  return page({ title, body: classReportHtml(report), style: STAFF_STYLE + INDEX_STYLE });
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

const BINS = 10;

/** The histogram of scores, with full marks as a bar of their own, and the count of each letter. */
function distributionHtml({ tiers, sections }: Assignment, all: readonly Row[]): Html {
  const [rows, maxScore] = [all.filter(({ isFinal }) => isFinal), maximumOf(sections)];
  const waiting = all.filter(({ score, isFinal }) => score !== null && !isFinal).length;
  const scores = rows.flatMap(({ score }) => score ?? []);
  if (scores.length === 0)
    return html`<section class="card" id="scores"><h2>Scores</h2><p class="muted">Nobody has a final score yet.</p></section>`;
  const binOf = (score: number): number =>
    score >= maxScore ? BINS : Math.floor((score * BINS) / maxScore + 1e-9);
  const counts = Array.from(
    { length: BINS + 1 },
    (_, bin) => scores.filter((score) => binOf(score) === bin).length,
  );
  const edge = (bin: number): string => pointsText((bin * maxScore) / BINS);
  const bars = counts.map((count, bin) => {
    const label = `${bin === BINS ? "Full marks" : `${edge(bin)} to under ${edge(bin + 1)}`}: ${counted(count, "student")}`;
    return html`<li title="${label}" aria-label="${label}"><b>${count || ""}</b><i style="height:${percentOf(count, Math.max(...counts)) * 0.09}rem"></i><span>${edge(bin)}</span></li>`;
  });
  const letters = rows.map(({ letter }) => letter ?? "No letter");
  const tally = [...new Set([...tiers.toReversed(), ...letters])].map(
    (letter) =>
      html`<li>${letter}: <strong>${letters.filter((other) => other === letter).length}</strong></li>`,
  );
  return html`<section class="card" id="scores"><h2>Scores</h2><p class="muted">${counted(scores.length, "student")} with a score, after adjustments${waiting > 0 && `, and without ${waiting} whose score is not final`}</p>
<ol class="histogram">${bars}</ol>${tiers.length > 0 && html`<ul class="chips">${tally}</ul>`}</section>`;
}

/** For each section, the share of graded students who pass all of it, and their mean points. */
function sectionRatesHtml({ sections }: Assignment, rows: readonly Row[]): Html {
  const lines = sections.map((section, index) => {
    const [title, { points }] = [sectionTitle(section), section];
    const results = rows.flatMap((row) => row.sections[index] ?? []);
    if (results.length === 0)
      return html`<tr><th scope="row">${title}</th><td colspan="3" class="muted">none ${section.byHand ? "marked" : "graded"} yet</td></tr>`;
    const percent = percentOf(results.filter(({ isFlawless }) => isFlawless).length, results.length);
    const mean = results.reduce((sum, { score }) => sum + score, 0) / results.length;
    return html`<tr><th scope="row">${title}</th><td>${barHtml(percent, "good")}</td><td>${percent}%</td><td class="muted">${mean.toFixed(1)} / ${points}</td></tr>`;
  });
  return html`<section class="card"><h2>Pass rates by section</h2><p class="muted">Graded students who pass every case of it, or have all its marks</p>
<table class="rates"><thead><tr><th scope="col">Section</th><th scope="col" colspan="2">Pass</th><th scope="col">Mean</th></tr></thead><tbody>${lines}</tbody></table></section>`;
}

/** How many students each looser whitespace policy would help. */
function whitespaceHtml(rows: readonly Row[], policy: Whitespace): Html {
  const line = (looser: "trailing" | "all", ignores: string): Content => {
    const gains = whitespaceGains(rows, looser);
    const [students, sum] = [gains.length, total(gains, Number)];
    const amount =
      students > 0 &&
      `, by ${pointsText(sum / students)} points on average and ${pointsText(Math.max(...gains))} at most`;
    return html`<p><strong>${counted(students, "student")} would gain</strong> under <code>--whitespace ${looser}</code> (${ignores})${amount}.</p>`;
  };
  const lines =
    whitespaceGains(rows, "all").length === 0
      ? html`<p>Nobody would gain under a looser policy.</p>`
      : [
          policy === "exact" && line("trailing", "ignores spaces at line ends and blank lines at the end"),
          line("all", "ignores all whitespace"),
        ];
  return html`<section class="card"><h2>Whitespace</h2><p class="muted">Graded with the policy <code>${policy}</code></p>${lines}</section>`;
}
