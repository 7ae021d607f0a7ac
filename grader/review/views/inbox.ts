import { type FlagGroup, flagGroups } from "../../batch/pages/flag-list.ts";
import { nameHtml } from "../../batch/pages/links.ts";
import { gradeHtml } from "../../batch/pages/staff-view.ts";
import { UNSEEABLE } from "../../batch/records/flags.ts";
import { type Html, html } from "../../reports/html/html.ts";
import { counted } from "../../support/wording.ts";
import { inboxOf, itemHref } from "../inbox.ts";
import type { ReviewSession } from "../session.ts";
import { choicesHtml, groupChoicesHtml } from "./flag-choices.ts";
import { maxScoreOf, usualMendCost } from "./forms.ts";
import type { View } from "./shell.ts";

/** How many students of a group are listed among the others, and on the group's own page. */
const [MOST_IN_ALL, MOST_ALONE] = [8, 300];

/** All that is left to decide, or with `only` the group with that heading. */
export function inboxView(session: ReviewSession, only?: string): View {
  const { rows } = session.graded;
  const all = flagGroups(rows);
  const chosen = all.filter(({ heading }) => heading === only);
  const items = inboxOf(rows);
  const first = items.find(({ heading }) => heading === only) ?? items[0];
  if (!first) return { title: "Inbox", tab: "", body: emptyHtml(session) };

  const students = new Set(items.map(({ row }) => row)).size;
  const groups = (chosen.length > 0 ? chosen : all).map((group) =>
    groupHtml(session, group, chosen.length > 0 || all.length === 1 ? MOST_ALONE : MOST_IN_ALL),
  );
  const body = html`<main class="class"><header><div><h1>Inbox</h1><p class="muted">${counted(items.length, "thing")} to decide, for ${students} of ${counted(rows.length, "student")}</p></div>
<a class="button primary" href="${itemHref(first)}" data-key="j">Go through them <kbd aria-hidden="true">j</kbd></a></header>${groups}</main>`;
  return { title: `Inbox (${items.length})`, tab: "", body };
}

function groupHtml(session: ReviewSession, { heading, kind, members }: FlagGroup, most: number): Html {
  const [maxScore, mendCost] = [maxScoreOf(session), usualMendCost(session)];
  const lines = [...members].slice(0, most).map(([row, flags]) => {
    const href = itemHref({ row, heading });
    const choices =
      kind === UNSEEABLE
        ? html`<a class="button" href="${href}">Mark</a>`
        : flags[0] && choicesHtml(row, flags[0], { mendCost });
    return html`<li><div><a href="${href}">${nameHtml(row.student)}</a><small>${flags.map(({ message }) => message).join(" ")}</small></div>
<div class="choices">${choices}</div>${gradeHtml(row, maxScore)}</li>`;
  });
  const rest = members.size - lines.length;
  const more =
    most === MOST_ALONE
      ? `${rest} more follow as you decide these.`
      : html`<a href="?flag=${encodeURIComponent(heading)}">Show ${rest} more</a>`;
  return html`<section class="card list"><header><h2>${heading} <b class="count">${members.size}</b></h2><div class="choices">${groupChoicesHtml(members)}</div></header>
<ul>${lines}</ul>${rest > 0 && html`<p>${more}</p>`}</section>`;
}

function emptyHtml({ graded: { rows } }: ReviewSession): Html {
  const waiting = rows.filter(({ isFinal }) => !isFinal).length;
  const standing =
    waiting > 0
      ? `The import files leave out ${counted(waiting, "student")} with no final score.`
      : "Every student has a final score.";
  return html`<main class="class"><div class="empty"><span class="tick" aria-hidden="true">✓</span><h1>The inbox is empty</h1><p>${standing}</p>
<p><a class="button primary" href="index.html">See the report and the files to upload</a> <a class="button" href="grades.csv">grades.csv</a></p></div></main>`;
}
