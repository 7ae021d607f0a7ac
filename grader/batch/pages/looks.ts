import { type Html, html } from "../../reports/html/html.ts";
import { UNGRADED } from "../record.ts";
import type { Look, Row } from "../row.ts";
import { staffLink } from "./links.ts";

/** From what holds up a grade to what is only worth a glance. */
const KINDS: readonly Look["kind"][] = [
  "ungraded",
  "identity",
  "attempt",
  "zero",
  "missing-file",
  "load",
  "review",
  "blocked",
  "guess",
];
const STATUS_ORDER: readonly string[] = Object.values(UNGRADED);
const MOST_SHOWN_OPEN = 5;

/** Everyone who needs a person's attention, grouped by the reason. */
export function looksHtml(rows: readonly Row[]): Html {
  const groups = new Map<string, Look & { details: Map<Row, string[]> }>();
  for (const row of rows) {
    for (const look of row.looks.filter(({ isSettled }) => !isSettled)) {
      const group = groups.get(look.heading) ?? { ...look, details: new Map<Row, string[]>() };
      groups.set(look.heading, group);
      group.details.set(row, [...(group.details.get(row) ?? []), look.detail]);
    }
  }
  const sorted = [...groups.values()].sort(
    (a, b) =>
      KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind) ||
      STATUS_ORDER.indexOf(a.heading) - STATUS_ORDER.indexOf(b.heading) ||
      b.details.size - a.details.size,
  );
  const blocks = sorted.map(({ kind, heading, details }) => {
    const items = [...details].map(
      ([row, texts]) => html`<li>${staffLink(row)}<span>${texts.join(" ")}</span></li>`,
    );
    const isOpen = kind === "ungraded" && heading !== UNGRADED.missing && details.size <= MOST_SHOWN_OPEN;
    return html`<details class="group" ${isOpen && "open"}><summary><span>${heading}${kind === "ungraded" && html` <em class="status">not graded</em>`}</span><b>${details.size}</b></summary>
<ul class="pairs">${items}</ul></details>`;
  });
  return html`<section class="card" id="looks"><h2>Needs a look</h2>
<p class="muted">${blocks.length > 0 ? "Record what you decide in the adjustments, and run the command again." : "Nobody does."}</p>${blocks}</section>`;
}
