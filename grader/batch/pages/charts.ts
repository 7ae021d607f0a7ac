import type { Assignment, Whitespace } from "../../model/assignment.ts";
import { maximumOf, total } from "../../model/points.ts";
import { pointsText, sectionTitle } from "../../reports/digest/scores.ts";
import { type Content, type Html, html } from "../../reports/html/html.ts";
import { counted } from "../../support/wording.ts";
import { type Row, whitespaceGains } from "../records/row.ts";

const BINS = 10;

/** A share as a whole percentage that is 0 or 100 only when it is exactly so. */
export function percentOf(part: number, whole: number): number {
  if (part <= 0 || whole <= 0) return 0;
  return part >= whole ? 100 : Math.min(99, Math.max(1, Math.round((100 * part) / whole)));
}

/** A bar that is filled to a percentage. */
export const barHtml = (percent: number, tone: "good" | "bad"): Html =>
  html`<span class="meter ${tone}" aria-hidden="true"><span style="width:${percent}%"></span></span>`;

/** The histogram of scores, with full marks as a bar of their own, and the count of each letter. */
export function distributionHtml({ tiers, sections }: Assignment, all: readonly Row[]): Html {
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
export function sectionRatesHtml({ sections }: Assignment, rows: readonly Row[]): Html {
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
export function whitespaceHtml(rows: readonly Row[], policy: Whitespace): Html {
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
