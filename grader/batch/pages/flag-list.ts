import { type Html, html } from "../../reports/html/html.ts";
import { FLAG_KINDS, type Flag, headingOf } from "../records/flags.ts";
import { UNGRADED } from "../records/record.ts";
import { type Gathering, gathered, openFlags, type Row } from "../records/row.ts";
import { staffLink } from "./links.ts";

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
