import type { Result } from "../../model/result.ts";
import { notesOf } from "../digest/excerpts.ts";
import {
  blockedText,
  caseTitle,
  type Explained,
  failuresOf,
  type Group,
  groupText,
  hintOf,
  type SectionFailures,
} from "../digest/failures.ts";
import { type LoadFailure, loadFailuresOf } from "../digest/load-failures.ts";
import { adjustmentsOf, provenance, scoreText, titleOf } from "../digest/scores.ts";
import { type ViolationGroup, violationGroups } from "../digest/violations.ts";
import { failureHtml } from "./failure-html.ts";
import { type Content, type Html, html } from "./html.ts";
import { page } from "./page.ts";
import { anchorOf, tableHtml } from "./table-html.ts";

/** The report as a page of its own. */
export function resultPage(result: Result): string {
  return page({ title: titleOf(result), body: html`<main>${resultHtml(result)}</main>` });
}

/** The report, to go inside a page that has `STYLESHEET`. Each section's first failure is open, and the rest folded. */
export function resultHtml(result: Result): Html {
  return html`<div class="report">${[
    tableHtml(result),
    listHtml(...adjustmentsOf(result)),
    listHtml(...notesOf(result, "guess")),
    violationGroups(result).map(violationsHtml),
    loadFailuresOf(result).map(loadHtml),
    failuresOf(result).map(sectionHtml),
    listHtml(...notesOf(result, "output")),
  ]}<footer>${provenance(result)}</footer></div>`;
}

function listHtml(title: string, items: string[]): Content {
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

function loadHtml(load: LoadFailure): Html {
  return html`<section class="card" id="${anchorOf(load)}"><h2 class="bad">${load.title}</h2>${failureHtml(load.failure)}</section>`;
}

function sectionHtml({ section, explained, groups }: SectionFailures): Html {
  const failures = explained.map((shown, index) =>
    index === 0 || shown.isSharedCause
      ? html`<h3>${caseTitle(shown.outcome)}</h3>${explanationHtml(shown)}`
      : html`<details><summary>Also failed: ${caseTitle(shown.outcome)}</summary>${explanationHtml(shown)}</details>`,
  );
  return html`<section class="card" id="${anchorOf(section)}"><header><h2>${section.title}</h2>
<p class="muted">${section.handout && `Handout: ${section.handout} · `}${scoreText(section)}</p></header>
${failures}${groups.map(groupHtml)}</section>`;
}

function explanationHtml({ outcome, failure }: Explained): Content {
  const hint = hintOf(outcome);
  return [
    outcome.blockedBy && html`<p>This case ${blockedText(outcome.blockedBy.name)}</p>`,
    failureHtml(failure),
    hint && html`<p class="hint"><strong>Hint:</strong> ${hint}</p>`,
  ];
}

function groupHtml(group: Group): Html {
  const names = group.cases.map((outcome) => html`<li>${caseTitle(outcome)}</li>`);
  const link =
    group.see && html`<p><a href="#${anchorOf(group.see)}">See the cause: ${group.see.title}</a></p>`;
  return html`<details><summary>${groupText(group)}</summary>${link}<ul>${names}</ul></details>`;
}
