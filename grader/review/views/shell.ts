import { basename } from "node:path";
import { INDEX_STYLE } from "../../batch/pages/index-style.ts";
import { STAFF_STYLE } from "../../batch/pages/staff-style.ts";
import { type Content, type Html, html } from "../../reports/html/html.ts";
import { page } from "../../reports/html/page.ts";
import { inboxOf } from "../inbox.ts";
import type { ReviewSession } from "../session.ts";
import controlsStyle from "./controls.css?raw";
import { hidden, keyHtml } from "./forms.ts";
import shellStyle from "./shell.css?raw";

/** A longer list is cut, so that its page stays quick. */
export const MOST_LISTED = 300;

/** The bundle of `page/`. */
export const SCRIPT = "review-page.js";

const TABS = {
  "": "Inbox",
  causes: "Causes",
  students: "Students",
  comments: "Comments",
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

/** A page that is one list. */
export function listPage(
  list: Omit<View, "body"> & { lead: string; lines: Content[]; none: string; more?: Content },
): View {
  const { title, tab, lead, lines, none, more } = list;
  const card = html`<section class="card list"><ul>${lines}</ul>${more && html`<p>${more}</p>`}</section>`;
  const body = html`<main class="class" data-page="${tab}"><header><div><h1>${title}</h1><p class="muted">${lead}</p></div></header>${lines.length > 0 ? card : html`<p class="empty">${none}</p>`}</main>`;
  return { title, tab, body };
}

const toastHtml = (tone: string, text: string, form: Content, dismiss = "×"): Html =>
  html`<div class="toast ${tone}"><p>${text}</p>${form}<button type="button" data-dismiss ${dismiss === "×" && html`aria-label="Dismiss"`}>${dismiss}</button></div>`;

/** Why a form was not carried out. With `again`, it is a question, whose answer sends these fields. */
export function refusalHtml(text: string, again?: URLSearchParams): Html {
  if (!again) return toastHtml("refused", text, undefined);
  const form = html`<form method="post" action="decide" ${!again.has("next") && html`data-turbo-action="replace"`}>${[...again].map(([name, value]) => hidden(name, value))}<button>Do it all the same</button></form>`;
  return toastHtml("asking", `Not saved yet. ${text}`, form, "Cancel");
}

/** A whole page of the review, whose addresses start with `top`. It takes the session's news. */
export function shellPage(session: ReviewSession, top: string, { title, tab, hasTable, body }: View): string {
  const {
    open: { sheet },
    shown,
    news,
    outsideEdit,
    trouble,
    revision,
    stamp,
  } = session;
  session.news = undefined;
  const open = inboxOf(shown).length;
  const undo =
    news?.canUndo && html`<form method="post" action="undo"><button>Undo${keyHtml("u")}</button></form>`;
  const hasCases = shown.assignment.sections.some(({ byHand }) => !byHand);
  const tabs = Object.entries(TABS)
    .filter(([path]) => (path === "index.html" ? !shown.isAnonymous : hasCases || path !== "causes"))
    .map(
      ([path, label]) =>
        html`<a href="${top}${path}" ${path === tab && html`aria-current="page"`} ${!path && html`data-key="i"`}>${label}${!path && html` <b class="count ${open === 0 && "zero"}">${open}</b>`}</a>`,
    );
  // A page with the table of students is drawn anew, since its script keeps the rows.
  const head = html`<meta name="turbo-cache-control" content="no-cache"><meta name="turbo-prefetch" content="false">
<meta name="turbo-refresh-method" content="${hasTable ? "replace" : "morph"}"><meta name="turbo-refresh-scroll" content="preserve">
<script type="module" src="${top}${SCRIPT}"></script>`;
  const shell = html`<header class="bar" data-revision="${revision}" data-stamp="${stamp}"><a class="brand" href="${top}"><b>Shipshape</b> <span>${shown.assignment.title}</span></a>
<nav aria-label="Pages">${tabs}</nav>
${!hasTable && html`<form action="${top}students" role="search"><input type="search" name="q" placeholder="Search" aria-label="Find a student" autocomplete="off"></form>`}
<form method="post" action="${top}undo"><button data-key="u" ${session.done.length === 0 && "disabled"}>Undo</button></form>
<button type="button" popovertarget="keys" data-key="?" aria-label="Keys">?</button></header>
<div id="keys" popover><h2>Keys</h2><dl>${Object.entries(KEYS).map(([key, does]) => html`<dt><kbd>${key}</kbd></dt><dd>${does}</dd>`)}</dl>
<p class="muted">Each decision is saved at once, as a row of <code title="${sheet}">${basename(sheet)}</code>.</p></div>
${trouble && html`<p class="banner refused" role="alert">${shown.message(trouble)}</p>`}${outsideEdit && html`<p class="banner" role="alert">${outsideEdit}</p>`}
<p id="unsaved" class="banner"></p>${body}<div id="news" role="status">${news && toastHtml("done", news.text, undo)}</div>`;
  const style = INDEX_STYLE + STAFF_STYLE + shellStyle + controlsStyle;
  return page({ title: `${title} · ${shown.assignment.title}`, head, style, body: shell });
}
