import type { Cause } from "../../model/cause.ts";
import type { Result } from "../../model/result.ts";
import {
  type CauseDigest,
  caseTitle,
  causesTitle,
  digestOf,
  TRAIL,
  WORKED_EXAMPLES,
} from "../digest/causes.ts";
import { proseExcerpt } from "../digest/excerpts.ts";
import { pointsText } from "../digest/scores.ts";
import { failureHtml } from "./failure-html.ts";
import { type Content, type Html, html } from "./html.ts";

const MOST_CASES_NAMED = 30;

/** All the things to fix, under their heading. The first three have their example open. */
export function causesHtml(result: Result): Content {
  const { causes } = result;
  const cards = causes.map((cause, index) => causeHtml(result, cause, index, index < WORKED_EXAMPLES));
  return causes.length > 0 && html`<h2 class="causes-title">${causesTitle(causes.length)}</h2>${cards}`;
}

/** One of a result's causes, with the id `cause-N`, counting from 1. It needs `STYLESHEET`. */
export function causeHtml(result: Result, cause: Cause, index: number, isOpen = true): Html {
  const digest = digestOf(result, cause);
  const { place, source, cost, advice } = digest;
  const { title, slip, hint, mend } = cause;
  return html`<section class="card cause" id="cause-${index + 1}"><header>
<h3><span class="number">${index + 1}</span> ${proseExcerpt(title)}</h3><p class="cost">${cost}</p></header>${[
    place && html`<p class="place">${place}</p>`,
    source && html`<pre class="source">${source}</pre>`,
    slip && html`<p class="slip">${slip}</p>`,
    advice && html`<p class="hint">${advice}</p>`,
    hint && html`<p class="hint"><strong>Hint:</strong> ${hint}</p>`,
    mend &&
      html`<p class="label">For staff: with this edit the cases give ${pointsText(mend.score)}</p>${diffHtml(mend.diff)}`,
    digest.alsoBreaks && html`<p class="muted">${digest.alsoBreaks}</p>`,
    exampleHtml(digest, isOpen),
    casesHtml(digest),
  ]}</section>`;
}

/** A unified diff, with its added and removed lines tinted, and the numbers of the student's own. */
export function diffHtml(diff: string): Html {
  let number = 0;
  const lines = diff.split(/\r?\n/).map((line): Content => {
    const start = /^@@ -(\d+)/.exec(line)?.[1];
    if (start) number = Number(start);
    const code = html`<code>${line.slice(1)}</code>`;
    if (line[0] === "+") return html`<ins data-line="+">${code}</ins>`;
    if (line[0] === "-") return html`<del data-line="${number++} −">${code}</del>`;
    return line[0] === " " && html`<span data-line="${number++}">${code}</span>`;
  });
  return html`<div class="diff">${lines}</div>`;
}

function exampleHtml({ example, variables, trail, cause }: CauseDigest, isOpen: boolean): Content {
  if (!example) return undefined;
  const { section, outcome, failure } = example;
  const body = [
    failureHtml(failure.kind === "load" ? { ...failure, code: [] } : failure),
    trail.length > 0 && html`<p class="label">${TRAIL}</p><ol class="trail">${trail.map(trailLineHtml)}</ol>`,
    variables && html`<p class="label">At line ${cause.line}</p><pre>${variables}</pre>`,
    cause.prints && html`<p class="label">Your own prints showed</p><pre>${cause.prints}</pre>`,
  ];
  if (failure.kind === "load") return body;
  const handout = section.handout && html` <span class="muted">(handout: ${section.handout})</span>`;
  return html`<details ${isOpen && "open"}><summary>Example: ${caseTitle(outcome)}${handout}</summary>${body}</details>`;
}

function trailLineHtml({ place, source, note, isOwn }: CauseDigest["trail"][number]): Html {
  return html`<li data-line="${place}" ${isOwn && html`class="own"`}><code>${source}</code>${note && html`<small>${note}</small>`}</li>`;
}

function casesHtml({ cases, reach, example }: CauseDigest): Content {
  if (cases.length === 1 && example) return undefined;
  const names = cases
    .slice(0, MOST_CASES_NAMED)
    .map(({ section, outcome }) => html`<li>${section.title}: ${caseTitle(outcome)}</li>`);
  const more = cases.length - names.length;
  return html`<details><summary class="muted">${reach}</summary><ul>${names}${more > 0 && html`<li>… and ${more} more</li>`}</ul></details>`;
}
