import { type Html, html } from "../../reports/html/html.ts";
import { FLAG_KINDS, type Flag, headingOf } from "../records/flags.ts";
import { UNGRADED } from "../records/record.ts";
import type { Row } from "../records/row.ts";
import { staffLink } from "./links.ts";

const KINDS = Object.keys(FLAG_KINDS);
const STATUS_ORDER: readonly string[] = Object.values(UNGRADED);
const MOST_SHOWN_OPEN = 5;

/** Everyone who needs a person's attention, grouped by the reason. */
export function flagListHtml(rows: readonly Row[]): Html {
  const groups = new Map<string, Pick<Flag, "kind"> & { heading: string; details: Map<Row, string[]> }>();
  for (const row of rows) {
    for (const flag of row.flags.filter(({ seen }) => !seen)) {
      const heading = headingOf(flag);
      const group = groups.get(heading) ?? { kind: flag.kind, heading, details: new Map<Row, string[]>() };
      groups.set(heading, group);
      group.details.set(row, [...(group.details.get(row) ?? []), flag.message]);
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
