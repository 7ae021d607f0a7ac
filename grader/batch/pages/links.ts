import { type Html, html } from "../../reports/html/html.ts";
import type { Row } from "../records/row.ts";
import { studentPaths } from "../store/output-folder.ts";

/** A path in the output folder as a relative URL. */
export const hrefOf = (path: string): string => path.split("/").map(encodeURIComponent).join("/");

/** A link from the class report to a student's staff view, or to one section of it. */
export function staffLink({ fileName, student }: Row, section?: string, text = student.name): Html {
  return html`<a href="${hrefOf(studentPaths(fileName).staff)}${section && `#section-${section}`}">${text}</a>`;
}
