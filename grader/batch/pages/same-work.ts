import { type Content, type Html, html } from "../../reports/html/html.ts";
import { page } from "../../reports/html/page.ts";
import { type Files, toText } from "../../support/files.ts";
import { groupBy } from "../../support/group-by.ts";
import { counted } from "../../support/wording.ts";
import type { Row } from "../records/row.ts";
import { nameHtml, staffHref, staffLink } from "./links.ts";
import { sideBySideHtml } from "./side-by-side.ts";
import { STAFF_STYLE } from "./staff-style.ts";

/** The page's name in the output folder. */
export const SAME_WORK_PAGE = "same-work.html";

const MOST_SHOWN = 100;

/** The id of a student's group on that page. */
export const sameWorkAnchor = ({ graded }: Row): string => `same-${graded?.shape?.slice(0, 12)}`;

/** A line without its comment, spacing and words, so that renamed copies line up. */
const outlineOf = (line: string): string =>
  line
    .replace(/#.*/, "")
    .replaceAll(/[\p{L}_][\p{L}\p{N}_]*/gu, "w")
    .replaceAll(/\s/g, "");

/** Two students' code side by side, file by file. `top` leads from the page to the top of the output folder. */
export function pairHtml(one: Row, other: Row, filesOf: (row: Row) => Files, top = ""): Html {
  const sidesOf = (row: Row) =>
    [...filesOf(row)]
      .filter(([file]) => /\.(py|[cm]?[jt]s)$/i.test(file))
      .map(([file, bytes]) => ({
        heading: html`<a href="${top}${staffHref(row)}">${nameHtml(row.student)}</a> · ${file}`,
        file,
        text: toText(bytes),
      }));
  const [lefts, rights] = [sidesOf(one), sidesOf(other)];
  const renamed = rights.filter(({ file }) => !lefts.some((left) => left.file === file));
  return html`${lefts.map((left): Content => {
    const right = rights.find(({ file }) => file === left.file) ?? renamed.shift();
    return right && sideBySideHtml(left, right, { likeness: outlineOf });
  })}`;
}

/** Each group of students with the same work, with its first two side by side. */
export function sameWorkPage(title: string, rows: readonly Row[], filesOf: (row: Row) => Files): string {
  const flagged = rows.filter(({ flags }) => flags.some(({ kind }) => kind === "same-work"));
  const groups = groupBy(flagged, sameWorkAnchor);
  const sections = [...groups].map(([anchor, members], index) => {
    const [one, other] = members;
    return html`<section class="compare" id="${anchor}"><h2>${counted(members.length, "student")}</h2>
<p>${members.map((row, place) => [place > 0 && ", ", staffLink(row)])}</p>${one && other && index < MOST_SHOWN && pairHtml(one, other, filesOf)}</section>`;
  });
  const lead =
    groups.size > 0
      ? "These submissions are the same but for comments, layout and names. The lines that differ are tinted."
      : "No two submissions are the same.";
  const body = html`<main class="staff"><nav class="strip"><a href="index.html">← Class report</a><span class="muted">For staff only</span></nav>
<header class="who"><div><h1>The same work</h1><p class="muted">${lead}${groups.size > MOST_SHOWN && ` Code is shown for the first ${MOST_SHOWN} groups; shipshape review shows it for all.`}</p></div><div></div></header>${sections}</main>`;
  return page({ title: `${title}: the same work`, style: STAFF_STYLE, body });
}
