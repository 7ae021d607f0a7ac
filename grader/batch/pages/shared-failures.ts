import type { Assignment, Case } from "../../model/assignment.ts";
import { type Html, html } from "../../reports/html/html.ts";
import { counted } from "../../support/wording.ts";
import type { Row } from "../records/row.ts";
import { mostFailed, sameFailures } from "../records/statistics.ts";
import { barHtml, percentOf } from "./charts.ts";
import { staffLink } from "./links.ts";

const MOST_CASES = 10;
const MOST_GROUPS = 40;
const GROUPS_IN_VIEW = 10;

const nameOf = ({ name, hidden }: Case): string => (hidden ? `${name} (hidden)` : name);

/** The cases that most students failed, each linked to one such failure. */
export function mostFailedHtml(assignment: Assignment, rows: readonly Row[]): Html {
  const graded = rows.filter((row) => row.graded).length;
  const lines = mostFailed(assignment, rows)
    .slice(0, MOST_CASES)
    .map(
      ({ section, testCase, count, example }) =>
        html`<tr><th scope="row">${staffLink(example, section.id, nameOf(testCase))}<small>${section.title}</small></th>
<td>${barHtml(percentOf(count, graded), "bad")}</td><td>${count}</td></tr>`,
    );
  const table = html`<table class="rates"><thead><tr><th scope="col">Case</th><th scope="col" colspan="2">Students</th></tr></thead><tbody>${lines}</tbody></table>`;
  return html`<section class="card"><h2>Most-failed cases</h2><p class="muted">Without blocked cases and files that do not load. Each links to an example.</p>
${lines.length > 0 ? table : html`<p>Nobody failed a case.</p>`}</section>`;
}

/** Students grouped by the cases that they fail. */
export function sameFailuresHtml(assignment: Assignment, rows: readonly Row[]): Html {
  const all = sameFailures(assignment, rows);
  const groups = all.slice(0, MOST_GROUPS).map(({ section, cases, rows: members }) => {
    const [first, ...others] = cases.map(nameOf);
    return html`<details class="group"><summary><span>${section.title}<small>${first}${others.length > 0 && `, and ${others.length} more`}</small></span><b>${members.length}</b></summary>
${others.length > 0 && html`<ul>${cases.map((testCase) => html`<li>${nameOf(testCase)}</li>`)}</ul>`}
<ul class="chips">${members.map((row) => html`<li>${staffLink(row, section.id)}</li>`)}</ul></details>`;
  });
  const rest = groups.slice(GROUPS_IN_VIEW);
  return html`<section class="card"><h2>Students with the same failures</h2><p class="muted">Exactly the same cases of a section: most often the same bug.</p>
${groups.length === 0 && html`<p>No two students fail the same cases.</p>`}${groups.slice(0, GROUPS_IN_VIEW)}
${rest.length > 0 && html`<details class="more"><summary>The next ${counted(rest.length, "group")}, of ${all.length} in all</summary>${rest}</details>`}</section>`;
}
