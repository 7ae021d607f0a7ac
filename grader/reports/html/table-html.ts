import type { Result } from "../../model/result.ts";
import { letterText, passedText, scoreRemarks, scoreText, standingOf } from "../digest/scores.ts";
import { type Html, html } from "./html.ts";

const MARKS = {
  passed: html`<span class="mark good" role="img" aria-label="Passed:">✓</span>`,
  failed: html`<span class="mark bad" role="img" aria-label="Failed:">✗</span>`,
  blocked: html`<span class="mark warn" role="img" aria-label="Blocked:">–</span>`,
  hidden: html`<span class="mark muted" role="img" aria-label="Hidden cases only:">?</span>`,
};

/** The id of the element that holds a section's failures. */
export const anchorOf = ({ id }: { id: string }): string => `section-${id}`;

/** The total and the table of sections. A section with something to read links to it. */
export function tableHtml(result: Result): Html {
  const hasTiers = result.tiers.length > 0;
  const letter = letterText(result);
  const rows = result.sections.map((section) => {
    const hasFindings = section.cases.some(({ status }) => status !== "passed");
    // On a phone, a long function name breaks between its words.
    const name = section.title
      .split(/(?<=[a-z]_)(?=[a-z])/)
      .map((word, at) => html`${at > 0 && html`<wbr>`}${word}`);
    const title = hasFindings ? html`<a href="#${anchorOf(section)}">${name}</a>` : name;
    const percent = Math.round((100 * section.score) / section.maxScore);
    const bar =
      section.maxScore > 0 && html`<span class="bar"><span style="width:${percent}%"></span></span>`;
    return html`<tr><th scope="row">${MARKS[standingOf(section)]}${title}</th>${hasTiers && html`<td>${section.tier}</td>`}
<td class="wide-only">${passedText(section)}</td><td>${scoreText(section)}</td>
<td class="wide-only" aria-hidden="true">${bar}</td></tr>`;
  });
  return html`<section class="card"><header>
<div><h1>${result.title}</h1><p class="muted">${result.submission}</p></div>
<p class="total"><span class="visually-hidden">Score: </span>${scoreText(result)} ${letter && html`<span class="tag">${letter}</span>`}</p>
</header>${scoreRemarks(result).map((remark) => html`<p>${remark}</p>`)}
<table class="scores"><thead><tr><th scope="col">Section</th>${hasTiers && html`<th scope="col">Tier</th>`}
<th scope="col" class="wide-only">Cases</th><th scope="col">Points</th><td class="wide-only" aria-hidden="true"></td></tr></thead>
<tbody>${rows}</tbody></table></section>`;
}
