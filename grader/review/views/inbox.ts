import { nameHtml } from "../../batch/pages/links.ts";
import { gradeHtml } from "../../batch/pages/staff-view.ts";
import { diffHtml } from "../../reports/html/cause-html.ts";
import { type Html, html } from "../../reports/html/html.ts";
import { groupBy } from "../../support/group-by.ts";
import { counted, listed } from "../../support/wording.ts";
import { type Item, inboxOf, itemHref } from "../inbox.ts";
import type { ShownClass } from "../shown-class.ts";
import { choicesHtml, groupChoicesHtml, mendFor } from "./flag-choices.ts";
import { keyHtml } from "./forms.ts";
import { MOST_LISTED, type View } from "./shell.ts";

/** How many items of a group are listed among the other groups. */
const MOST_IN_ALL = 8;

/** All that is left to decide, or with `only` the group with that heading. */
export function inboxView(shown: ShownClass, only?: string): View {
  const all = inboxOf(shown);
  const chosen = all.filter(({ heading }) => heading === only);
  const items = chosen.length > 0 ? chosen : all;
  if (!items[0]) return { title: "Inbox", tab: "", body: emptyHtml(shown) };

  const byHeading = groupBy(items, ({ heading }) => heading);
  const most = byHeading.size === 1 ? MOST_LISTED : MOST_IN_ALL;
  const groups = [...byHeading].map(([heading, some]) => groupHtml(shown, heading, some, most));
  const students = new Set(all.flatMap(({ members }) => members)).size;
  const body = html`<main class="class"><header><div><h1>Inbox</h1><p class="muted">${counted(all.length, "thing")} to decide, for ${students} of ${counted(shown.rows.length, "student")}</p></div>
<a class="button primary" href="${itemHref(items[0])}" data-key="j">Go through them${keyHtml("j")}</a></header>${groups}</main>`;
  return { title: `Inbox (${all.length})`, tab: "", body };
}

function groupHtml(shown: ShownClass, heading: string, items: readonly Item[], most: number): Html {
  const lines = items.slice(0, most).map((item) => {
    const { row, flags, members } = item;
    const choices =
      flags[0]?.kind === "unmarked"
        ? html`<a class="button" href="${itemHref(item)}">Mark</a>`
        : flags[0] && choicesHtml(shown, row, flags[0], { students: members });
    const diff = flags[0] && mendFor(row, flags[0])?.mendDiff;
    const name =
      members.length > 1
        ? html`Team ${row.student.group} <span class="id">${listed(members.map(({ student }) => student.name))}</span>`
        : nameHtml(row.student);
    const line = html`<li><div><a href="${itemHref(item)}">${name}</a><small>${flags.map(({ message }) => message).join(" ")}</small>${diff && diffHtml(diff)}</div>
${choices}${gradeHtml(row, shown.maxScore)}</li>`;
    return shown.about(row, line);
  });
  const rest = items.length - lines.length;
  const more =
    most === MOST_LISTED
      ? `${rest} more follow as you decide these.`
      : html`<a href="?flag=${encodeURIComponent(heading)}">Show ${rest} more</a>`;
  return html`<section class="card list"><header><h2>${heading} <b class="count">${items.length}</b></h2><div class="choices">${groupChoicesHtml(shown, items)}</div></header>
<ul>${lines}</ul>${rest > 0 && html`<p>${more}</p>`}</section>`;
}

function emptyHtml(shown: ShownClass): Html {
  const waiting = shown.rows.filter(({ isFinal }) => !isFinal).length;
  const standing =
    waiting > 0
      ? `The import files leave out ${counted(waiting, "student")} with no final score.`
      : "Every student has a final score.";
  const onward = shown.isAnonymous
    ? "Stop the review, and the files to upload are in the output folder."
    : html`<a class="button primary" href="index.html">See the report and the files to upload</a> <a class="button" href="grades.csv">grades.csv</a>`;
  return html`<main class="class"><div class="empty"><span class="tick" aria-hidden="true">✓</span><h1>The inbox is empty</h1><p>${standing}</p><p>${onward}</p></div></main>`;
}
