import { basename } from "node:path";
import { REPORT_STYLE } from "../../batch/pages/index-page.ts";
import { STAFF_STYLE } from "../../batch/pages/staff-style.ts";
import { type Content, type Html, html } from "../../reports/html/html.ts";
import { page } from "../../reports/html/page.ts";
import { inboxOf } from "../inbox.ts";
import type { News, ReviewSession } from "../session.ts";
import controlsStyle from "./controls.css?raw";
import shellStyle from "./shell.css?raw";

/** The bundle of `page/`. */
export const SCRIPT = "review-page.js";

const TABS = {
  "": "Inbox",
  causes: "Causes",
  slips: "Slips",
  students: "Students",
  adjustments: "Adjustments",
  "index.html": "Report",
} as const;

const KEYS = {
  "1 to 9": "Take that choice, and move on",
  s: "Mark the flag as seen, and move on",
  "j and k": "Go to the next and the previous",
  f: "Give full marks, and move on",
  m: "Type marks",
  c: "Write a comment",
  p: "Give points",
  e: "Give an extension",
  u: "Undo",
  i: "Go to the inbox",
  "/": "Search",
  Esc: "Leave a field, so that these keys work",
};

/** What one page puts in the shell. */
export interface View {
  title: string;
  tab?: keyof typeof TABS;
  /** The body holds the table of students, with its own search. */
  hasTable?: boolean;
  body: Content;
}

/** A message about the last thing done, or about why it was refused. */
export function newsHtml({ text, canUndo }: News, top: string, tone: "done" | "refused" = "done"): Html {
  return html`<div class="toast ${tone}"><p>${text}</p>${
    canUndo &&
    html`<form method="post" action="${top}undo"><button>Undo <kbd aria-hidden="true">u</kbd></button></form>`
  }<button type="button" data-dismiss aria-label="Dismiss">×</button></div>`;
}

/** A whole page of the review, whose addresses start with `top`. It takes the session's news. */
export function shellPage(session: ReviewSession, top: string, { title, tab, hasTable, body }: View): string {
  const { graded, news, outsideEdit, trouble, sheet, revision } = session;
  session.news = undefined;
  const open = inboxOf(graded.rows).length;
  const hasCases = graded.assignment.sections.some(({ byHand }) => !byHand);
  const tabs = Object.entries(TABS)
    .filter(([path]) => hasCases || !["causes", "slips"].includes(path))
    .map(
      ([path, label]) =>
        html`<a href="${top}${path}" ${path === tab && html`aria-current="page"`} ${!path && html`data-key="i"`}>${label}${!path && html` <b class="count ${open === 0 && "zero"}">${open}</b>`}</a>`,
    );
  // A page with the table of students is drawn anew, since its script keeps the rows.
  const head = html`<meta name="turbo-cache-control" content="no-cache"><meta name="turbo-prefetch" content="false">
<meta name="turbo-refresh-method" content="${hasTable ? "replace" : "morph"}"><meta name="turbo-refresh-scroll" content="preserve">
<script type="module" src="${top}${SCRIPT}"></script>`;
  const shell = html`<header class="bar" data-revision="${revision}"><a class="brand" href="${top}"><b>Shipshape</b> <span>${graded.assignment.title}</span></a>
<nav aria-label="Pages">${tabs}</nav>
${!hasTable && html`<form action="${top}students" role="search"><input type="search" name="q" placeholder="Search" aria-label="Find a student" autocomplete="off"></form>`}
<form method="post" action="${top}undo"><button data-key="u" ${!session.canUndo && "disabled"}>Undo</button></form>
<button type="button" popovertarget="keys" data-key="?" aria-label="Keys">?</button></header>
<div id="keys" popover><h2>Keys</h2><dl>${Object.entries(KEYS).map(([key, does]) => html`<dt><kbd>${key}</kbd></dt><dd>${does}</dd>`)}</dl>
<p class="muted">Each decision is saved at once, as a row of <code title="${sheet}">${basename(sheet)}</code>.</p></div>
${trouble && html`<p class="banner refused" role="alert">${trouble}</p>`}${outsideEdit && html`<p class="banner" role="alert">${outsideEdit}</p>`}
${body}<div id="news" role="status">${news && newsHtml(news, top)}</div>`;
  const style = REPORT_STYLE + STAFF_STYLE + shellStyle + controlsStyle;
  return page({ title: `${title} · ${graded.assignment.title}`, head, style, body: shell });
}
