import type { Result } from "../../model/result.ts";
import {
  blockedText,
  letterText,
  passedText,
  pointsText,
  rulesLost,
  scoreRemarks,
  scoreText,
  sectionTitle,
  shareText,
  standingOf,
} from "../digest/scores.ts";
import { type Html, html } from "./html.ts";

const MARKS = {
  passed: html`<span class="mark good" role="img" aria-label="Passed:">✓</span>`,
  failed: html`<span class="mark bad" role="img" aria-label="Failed:">✗</span>`,
  blocked: html`<span class="mark warn" role="img" aria-label="Blocked:">–</span>`,
  hidden: html`<span class="mark muted" role="img" aria-label="Hidden cases only:">?</span>`,
  unmarked: html`<span class="mark muted" role="img" aria-label="Not marked yet:">?</span>`,
};

/** The title, the total and what qualifies it. */
export function scoreHtml(result: Result): Html {
  const letter = letterText(result);
  const share = shareText(result);
  const remarks = [...(share ? [`That is ${share}.`] : []), ...scoreRemarks(result)];
  return html`<section class="card score"><header>
<div><h1>${result.title}</h1><p class="muted">${result.submission}</p></div>
<p class="total"><span class="visually-hidden">Score: </span>${scoreText(result)} ${letter && html`<span class="tag">${letter}</span>`}</p>
</header>${remarks.length > 0 && html`<p>${remarks.join(" ")}</p>`}</section>`;
}

/** The table of sections, with the rules that lost points. A section that lost any links to its first cause. */
export function tableHtml(result: Result): Html {
  const hasTiers = result.tiers.length > 0;
  const { causes } = result;
  const rows = result.sections.map((section) => {
    const cause = causes.findIndex(({ cases }) => cases.some((one) => one.section === section.id));
    // On a phone, a long function name breaks between its words.
    const name = sectionTitle(section)
      .split(/(?<=[a-z]_)(?=[a-z])/)
      .map((word, at) => html`${at > 0 && html`<wbr>`}${word}`);
    const title = cause >= 0 ? html`<a href="#cause-${cause + 1}">${name}</a>` : name;
    const standing = standingOf(section);
    const rules =
      standing === "blocked" ? [blockedText(section)] : section.score === 0 ? [] : rulesLost(section);
    const percent = Math.round((100 * section.score) / section.maxScore);
    const bar =
      section.maxScore > 0 &&
      standing !== "unmarked" &&
      html`<span class="bar"><span style="width:${percent}%"></span></span>`;
    const points = standing === "unmarked" ? `${pointsText(section.maxScore)} to come` : scoreText(section);
    return html`<tr id="section-${section.id}"><th scope="row">${MARKS[standing]}${title}${rules.map((rule) => html`<small>${rule}</small>`)}</th>${hasTiers && html`<td>${section.tier}</td>`}
<td class="wide-only">${passedText(section)}</td><td>${points}</td>
<td class="wide-only" aria-hidden="true">${bar}</td></tr>`;
  });
  return html`<section class="card"><h2>Scores by section</h2>
<table class="scores"><thead><tr><th scope="col">Section</th>${hasTiers && html`<th scope="col">Tier</th>`}
<th scope="col" class="wide-only">Cases</th><th scope="col">Points</th><td class="wide-only" aria-hidden="true"></td></tr></thead>
<tbody>${rows}</tbody></table></section>`;
}
