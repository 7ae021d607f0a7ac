// Only students who have a score are in these files, so an import never writes a zero or clears a grade for the rest.
import type { Identity } from "../../intake/download/student.ts";
import type { Plan } from "../plan.ts";
import type { Row } from "../row.ts";
import { headingKey } from "../sheets/table.ts";
import { csvText } from "./csv.ts";

type Source = Pick<Plan, "assignment" | "layout" | "roster">;

/** In a plain download, the folder's name is all that there is to go by. */
function loginOf({ id, login, campusId, canvasId }: Identity, { layout }: Source): string | undefined {
  return login ?? (layout === "plain" && !campusId && !canvasId ? id : undefined);
}

/** The title of the one column in an exported gradebook that names this assignment. `pattern` captures a title. */
function gradebookHeading({ assignment, roster }: Source, pattern: RegExp): RegExpExecArray | undefined {
  const names = [assignment.title, assignment.id].map(headingKey);
  const columns = (roster?.headings ?? [])
    .map((heading) => pattern.exec(heading))
    .filter((match) => match !== null);
  const found = columns.filter(([, title = ""]) => names.includes(headingKey(title)));
  return found.length === 1 ? found[0] : undefined;
}

/** `canvas.csv`, for Canvas's gradebook import. It has no Points Possible row, which would change the maximum. */
export function canvasCsv(source: Source, rows: readonly Row[]): string {
  const column = gradebookHeading(source, /^(.+) \(\d+\)$/)?.[0] ?? source.assignment.title;
  const lines = rows
    .filter(({ score }) => score !== null)
    .map(({ student, score }) => [
      student.name,
      student.canvasId,
      student.campusId,
      loginOf(student, source),
      student.section,
      score,
    ]);
  return csvText([["Student", "ID", "SIS User ID", "SIS Login ID", "Section", column], ...lines]);
}

/** `d2l.csv`, for D2L's grade import, with how many scores it lacks because their student has no id that D2L knows. */
export function d2lCsv(source: Source, rows: readonly Row[]): { text: string; leftOut: number } {
  const item = gradebookHeading(source, /^(.+) Points Grade\b/)?.[1] ?? source.assignment.title;
  const scored = rows.filter(({ score }) => score !== null);
  const lines = scored.flatMap(({ student, score }) => {
    const ids = [student.campusId, loginOf(student, source)];
    return ids.some(Boolean) ? [[...ids.map((id) => id && `#${id}`), score, "#"]] : [];
  });
  const text = csvText([
    ["OrgDefinedId", "Username", `${item} Points Grade`, "End-of-Line Indicator"],
    ...lines,
  ]);
  return { text, leftOut: scored.length - lines.length };
}
