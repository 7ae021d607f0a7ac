import type { Identity } from "../../model/identity.ts";
import { type Html, html } from "../../reports/html/html.ts";
import type { Row } from "../records/row.ts";

/** Enough to link to a student's staff view. */
export type Linked = Pick<Row, "student" | "fileName">;

/** A path in the output folder as a relative URL. */
export const hrefOf = (path: string): string => path.split("/").map(encodeURIComponent).join("/");

/** The URL of a staff view, from the top of the output folder. */
export const staffHref = ({ fileName }: Linked): string => hrefOf(`staff/${fileName}.html`);

/** The id of a case in a staff view, by its place in its section. */
export const caseAnchor = (section: string, index: number): string => `case-${section}-${index + 1}`;

/** A name with the id beside it, since two students can share a name. */
export const nameHtml = ({ name, id }: Identity): Html =>
  html`${name}${id !== name && html` <span class="id">${id}</span>`}`;

/** A link from the top of the output folder to a staff view. `rest` is a query or a fragment. */
export const staffLink = (row: Linked, rest = ""): Html =>
  html`<a href="${staffHref(row)}${rest}">${nameHtml(row.student)}</a>`;

/** All else that a student is known by. */
export function otherNames({ id, campusId, canvasId, login, email, section, group }: Identity): string[] {
  const names = new Set([campusId, canvasId, login, email, section, group && `group ${group}`]);
  return [...names].filter((name): name is string => Boolean(name) && name !== id);
}
