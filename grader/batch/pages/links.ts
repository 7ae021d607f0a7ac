// How the pages name a student and their attempt, and link to them.
import type { Identity } from "../../model/identity.ts";
import { type Html, html } from "../../reports/html/html.ts";
import { counted } from "../../support/wording.ts";
import type { AttemptRecord } from "../records/record.ts";
import type { Row } from "../records/row.ts";

/** A path in the output folder as a relative URL. */
export const hrefOf = (path: string): string => path.split("/").map(encodeURIComponent).join("/");

/** The URL of a staff view, from the top of the output folder. */
export const staffHref = ({ fileName }: Row): string => hrefOf(`staff/${fileName}.html`);

/** The id of a case in a staff view, by its place in its section. */
export const caseAnchor = (section: string, index: number): string => `case-${section}-${index + 1}`;

/** A name with the id beside it, since two students can share a name. */
export const nameHtml = ({ name, id }: Identity): Html =>
  html`${name}${id !== name && html` <span class="id">${id}</span>`}`;

/** A link from the top of the output folder to a staff view. `rest` is a query or a fragment. */
export const staffLink = (row: Row, rest = ""): Html =>
  html`<a href="${staffHref(row)}${rest}">${nameHtml(row.student)}</a>`;

/** All else that a student is known by. */
export function otherNames({ id, campusId, canvasId, login, email, section, group }: Identity): string[] {
  const names = new Set([campusId, canvasId, login, email, section, group && `group ${group}`]);
  return [...names].filter((name): name is string => Boolean(name) && name !== id);
}

/** How late an attempt was: "3 h 20 min late". Nothing if it was on time, or nobody knows. */
export function latenessText(attempt: AttemptRecord | undefined): string | undefined {
  if (!attempt?.late) return undefined;
  const { minutesLate: minutes } = attempt;
  if (minutes === undefined) return "late";
  const [days, hours] = [Math.floor(minutes / 1440), Math.floor(minutes / 60) % 24];
  const parts = [
    days && counted(days, "day"),
    hours && `${hours} h`,
    !days && minutes % 60 && `${minutes % 60} min`,
  ];
  return `${parts.filter(Boolean).join(" ")} late`;
}
