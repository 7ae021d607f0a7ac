// What students of a class have in common: flags, causes and failed cases.

import type { Assignment } from "../../model/assignment.ts";
import { rounded, total } from "../../model/points.ts";
import { pointsText } from "../../reports/digest/scores.ts";
import { diffHtml } from "../../reports/html/cause-html.ts";
import { type Content, type Html, html } from "../../reports/html/html.ts";
import { groupBy } from "../../support/group-by.ts";
import { counted } from "../../support/wording.ts";
import { FLAG_KINDS, type Flag, headingOf } from "../records/flags.ts";
import { UNGRADED } from "../records/record.ts";
import {
  bestMended,
  type Gathering,
  gainOf,
  gathered,
  openFlags,
  type Row,
  type RowCause,
} from "../records/row.ts";
import { caseAnchor, staffHref, staffLink } from "./links.ts";

const KINDS = Object.keys(FLAG_KINDS);
const STATUS_ORDER: readonly string[] = Object.values(UNGRADED);
const MOST_SHOWN_OPEN = 5;

/** The flags that nobody has dealt with, by heading, from what holds up a grade to what is worth a glance. */
export const flagGroups = (rows: readonly Row[]): Gathering<Flag>[] =>
  gathered(rows, openFlags, headingOf).sort(
    (a, b) =>
      KINDS.indexOf(a.first.kind) - KINDS.indexOf(b.first.kind) ||
      STATUS_ORDER.indexOf(a.key) - STATUS_ORDER.indexOf(b.key) ||
      a.key.localeCompare(b.key, "en"),
  );

/** Everyone who needs a person's attention, grouped by the reason. */
export function flagListHtml(rows: readonly Row[], inbox?: string): Html {
  const blocks = flagGroups(rows).map(({ first: { kind }, key: heading, members }) => {
    const items = [...members].map(
      ([row, flags]) =>
        html`<li>${staffLink(row)}<span>${flags.map(({ message }) => message).join(" ")}</span></li>`,
    );
    const isOpen = kind === "ungraded" && heading !== UNGRADED.missing && members.size <= MOST_SHOWN_OPEN;
    return html`<details class="group" ${isOpen && "open"}><summary><span>${heading}${kind === "ungraded" && html` <em class="status">not graded</em>`}</span><b>${members.size}</b></summary>
<ul class="pairs">${items}</ul></details>`;
  });
  const advice = html`Decide each in ${inbox ? html`<a href="${inbox}">the inbox</a>` : html`<code>shipshape review</code>`}, or with a row in the adjustments.`;
  return html`<section class="card" id="looks"><h2>Needs a look</h2>
<p class="muted">${blocks.length > 0 ? advice : "Nobody does."}</p>${blocks}</section>`;
}

const MOST_CASES = 10;
const MOST_GROUPS = 40;
const GROUPS_IN_VIEW = 10;

/** The cases that most students failed, each linked to one such failure. */
export function mostFailedHtml(assignment: Assignment, rows: readonly Row[]): Html {
  const graded = rows.filter((row) => row.graded).length;
  const failures = rows.flatMap((row) => row.graded?.failed.map((place) => ({ row, place })) ?? []);
  const byCase = groupBy(failures, ({ place }) => place);
  const lines = assignment.sections
    .flatMap((section) => section.cases.map((testCase, index) => ({ section, testCase, index })))
    .map((one, place) => ({ ...one, count: byCase.get(place)?.length ?? 0, example: byCase.get(place)?.[0] }))
    .sort((a, b) => b.count - a.count)
    .slice(0, MOST_CASES)
    .flatMap(({ section, testCase, index, count, example }) => {
      if (!example) return [];
      const href = `${staffHref(example.row)}#${caseAnchor(section.id, index)}`;
      return html`<tr><th scope="row"><a href="${href}">${testCase.name}${testCase.hidden && " (hidden)"}</a><small>${section.title}</small></th>
<td>${barHtml(percentOf(count, graded), "bad")}</td><td>${count}</td></tr>`;
    });
  const table = html`<table class="rates"><thead><tr><th scope="col">Case</th><th scope="col" colspan="2">Students</th></tr></thead><tbody>${lines}</tbody></table>`;
  return html`<section class="card"><h2>Most-failed cases</h2><p class="muted">Without blocked cases and files that do not load. Each links to an example.</p>
${lines.length > 0 ? table : html`<p>Nobody failed a case.</p>`}</section>`;
}

/** A cause's title, as it is true of all who are listed with it. */
export const sharedTitle = ({ title }: RowCause): string => title.replace(/ (on|at) line \d+/, "");

/** Equal for the causes that are listed together: those with one key that are also told in the same words. */
export const groupKeyOf = (cause: RowCause): string => `${cause.key}: ${sharedTitle(cause)}`;

/** Every cause in the class, from the commonest. */
export const causeGroups = (rows: readonly Row[]): Gathering<RowCause>[] =>
  gathered(rows, ({ causes }) => causes, groupKeyOf).sort((a, b) => b.members.size - a.members.size);

/** What a cause costs those who have it. */
export function costText({ members }: Gathering<RowCause>): string {
  const costs = [...members.values()].map((causes) => total(causes, ({ points }) => points));
  const [least, most] = [Math.min(...costs), Math.max(...costs)].map(pointsText);
  return `Costs ${least === most ? most : `${least} to ${most}`} ${most === "1" ? "point" : "points"}`;
}

/** A link to where a student's page shows one of their causes. */
export const causeLink = (row: Row, cause: RowCause | undefined): Html =>
  staffLink(row, cause && `#cause-${row.causes.indexOf(cause) + 1}`);

/** The causes that several students have. */
export function sharedCausesHtml(rows: readonly Row[]): Html {
  const all = causeGroups(rows).filter(({ members }) => members.size > 1);
  const groups = all.slice(0, MOST_GROUPS).map(
    (group) =>
      html`<details class="group"><summary><span>${sharedTitle(group.first)}<small>${costText(group)}</small></span><b>${group.members.size}</b></summary>
<ul class="chips">${[...group.members].map(([row, [cause]]) => html`<li>${causeLink(row, cause)}</li>`)}</ul></details>`,
  );
  const rest = groups.slice(GROUPS_IN_VIEW);
  return html`<section class="card"><h2>Students with the same cause</h2><p class="muted">The bugs that more than one student has.</p>
${groups.length === 0 && html`<p>No two students have the same cause.</p>`}${groups.slice(0, GROUPS_IN_VIEW)}
${rest.length > 0 && html`<details class="more"><summary>The next ${counted(rest.length, "cause")}, of ${all.length} in all</summary>${rest}</details>`}</section>`;
}

/** Those who are one slip from a much better grade, each with the diff, from the greatest gain. */
export function oneSlipHtml(rows: readonly Row[]): Content {
  const slips = rows
    .flatMap((row) => {
      const cause = row.flags.some(({ kind }) => kind === "slip") && bestMended(row);
      return cause ? { row, cause, gain: rounded(gainOf(row, cause)) } : [];
    })
    .sort((a, b) => b.gain - a.gain)
    .map(
      ({
        row,
        cause,
      }) => html`<li><div>${causeLink(row, cause)}<small>${cause.title}</small></div>${diffHtml(cause.mendDiff ?? "")}
<b title="What the cases give">${row.graded?.caseScore} → <span class="good">${cause.mendScore}</span></b></li>`,
    );
  if (slips.length === 0) return undefined;
  return html`<section class="card" id="slips"><details ${slips.length <= 10 && "open"}><summary><h2>${counted(slips.length, "student is", "students are")} one slip from a much better grade</h2></summary>
<p class="muted">Each edit was proved by running the cases. It changes no grade until you accept it.</p><ul class="slips">${slips}</ul></details></section>`;
}

/** A share as a whole percentage that is 0 or 100 only when it is exactly so. */
export function percentOf(part: number, whole: number): number {
  if (part <= 0 || whole <= 0) return 0;
  return part >= whole ? 100 : Math.min(99, Math.max(1, Math.round((100 * part) / whole)));
}

/** A bar that is filled to a percentage. */
export const barHtml = (percent: number, tone: "good" | "bad"): Html =>
  html`<span class="meter ${tone}" aria-hidden="true"><span style="width:${percent}%"></span></span>`;
