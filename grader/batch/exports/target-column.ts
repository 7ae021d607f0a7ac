import { blackboardName } from "../../intake/download/lms/blackboard.ts";
import { baseName } from "../../intake/file-names.ts";
import { headingKey } from "../../intake/table.ts";
import { maximumOf } from "../../model/points.ts";
import { listed } from "../../support/wording.ts";
import type { Course } from "../plan/course.ts";
import type { Row } from "../records/row.ts";
import type { GradeColumn } from "../sheets/gradebook.ts";

/** Where in the gradebook the scores go, and on what scale. */
export interface Target {
  /** The roster's column for this assignment, if it has one. */
  column?: GradeColumn;
  /** The heading of a new column. */
  title: string;
  scaled(score: number): number;
  warnings: string[];
}

/** Finds the assignment's column in the gradebook that was given as the roster. */
export function targetOf(course: Course, rows: readonly Row[]): Target {
  const { assignment, roster } = course;
  const { outOf } = course.settings;
  const named = roster?.worksheet?.column ?? columnNamed(course, rows);
  const column = named ?? columnNamedAlike(course);
  const own = maximumOf(assignment.sections);
  const maximum = outOf ?? column?.maximum ?? own;
  const isScaled = maximum !== own && own > 0;
  const warnings = column ? [] : newColumnWarnings(course);
  if (column && !named)
    warnings.push(
      `${column.lms}.csv fills "${column.title}", the one empty column with a name like this assignment's.`,
    );
  if (isScaled) {
    const why = outOf === undefined ? `the maximum of "${column?.title}" in the roster` : "as --out-of asks";
    warnings.unshift(
      `The import files are scaled from ${own} to ${maximum}, ${why}. grades.csv and the feedback stay out of ${own}.`,
    );
  }
  if (column?.maximum !== undefined && column.maximum !== maximum) {
    warnings.push(
      `--out-of is ${maximum}, but the roster says that "${column.title}" is out of ${column.maximum}.`,
    );
  } else if (column && column.maximum === undefined && outOf === undefined) {
    warnings.push(
      `The roster states no maximum for "${column.title}". If it is not ${own}, give it with --out-of.`,
    );
  }
  // Gradebooks keep two decimals. Twelve digits take the error out of 1.005 * 100.
  const scaled = (score: number): number =>
    isScaled ? Math.round(Number(((score * maximum * 100) / own).toPrecision(12))) / 100 : score;
  return { column, title: assignment.title, scaled, warnings };
}

/** The one column that bears the title in Blackboard's download, or else the assignment's title or id. */
function columnNamed({ assignment, roster }: Course, rows: readonly Row[]): GradeColumn | undefined {
  for (const names of [titlesInDownload(rows), [assignment.title, assignment.id]]) {
    const keys = new Set(names.map(headingKey));
    const found = roster?.columns.filter(({ title }) => keys.has(headingKey(title))) ?? [];
    if (found.length === 1) return found[0];
  }
  return undefined;
}

/** "HW 5: Battleship" for "Battleship", or the reverse. One that has grades may be the week before's. */
function columnNamedAlike({ assignment, roster }: Course): GradeColumn | undefined {
  const partsOf = (title: string): string[] =>
    title
      .split(/[:(),]| [-–] /)
      .map(headingKey)
      .filter((key) => /\p{L}{4}/u.test(key));
  const names = [assignment.title, assignment.id];
  const found = (roster?.columns ?? []).filter(({ title }) =>
    names.some(
      (name) => partsOf(name).includes(headingKey(title)) || partsOf(title).includes(headingKey(name)),
    ),
  );
  return found.length === 1 && found[0]?.isEmpty ? found[0] : undefined;
}

const titlesInDownload = (rows: readonly Row[]): string[] =>
  rows.flatMap(({ student: { id }, attempt }) => {
    const owner = blackboardName(baseName(attempt?.entries?.[0] ?? ""))?.owner;
    return owner?.endsWith(`_${id}`) ? [owner.slice(0, -id.length)] : [];
  });

function newColumnWarnings({ assignment, layout, roster, settings }: Course): string[] {
  const columns = roster?.columns ?? [];
  const [first] = columns;
  const blackboard = "Blackboard makes a text column worth 0 of a heading that has no id.";
  if (!first) {
    return layout === "blackboard"
      ? [
          `${blackboard} Give the Grade Center's download as --roster, so that blackboard.csv fills the assignment's column.`,
        ]
      : [];
  }
  const shown = columns.map(({ heading, maximum }) => `"${heading}"${maximum ? ` (out of ${maximum})` : ""}`);
  const scale =
    settings.outOf === undefined && columns.some(({ maximum }) => maximum)
      ? "give its maximum with --out-of, and "
      : "";
  return [
    `${first.lms}.csv heads its grades "${assignment.title}", so importing it may create a new column. To fill one that you have, ${scale}change that heading in a text editor. The roster has ${listed(shown)}.`,
  ];
}
