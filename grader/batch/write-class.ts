import { basename, join } from "node:path";
import { maximumOf, total } from "../model/points.ts";
import { groupBy } from "../support/group-by.ts";
import { counted, listed } from "../support/wording.ts";
import { changesCsv, gradesCsv } from "./exports/csv.ts";
import { importFileNames, importFiles } from "./exports/import-files.ts";
import { returnPath, returnWarnings, returnZip } from "./exports/return-zip.ts";
import type { GradedClass } from "./graded-class.ts";
import { type ClassReport, indexPage } from "./pages/index-page.ts";
import { SAME_WORK_PAGE, sameWorkPage } from "./pages/same-work.ts";
import { placeOf } from "./records/adjustment.ts";
import type { StoredGrade, StudentWork } from "./records/record.ts";
import { needsALook, type Row, whitespaceGains } from "./records/row.ts";
import { type ClassSummary, changesBetween, finalGrade } from "./records/summary.ts";
import type { OutputFolder } from "./store/output-folder.ts";

const MOST_IDLE_ROWS = 10;

const gradesOf = (rows: readonly Row[]): StoredGrade[] =>
  rows.map((row) => ({ id: row.student.id, name: row.student.name, ...finalGrade(row) }));

const idsOf = (rows: readonly Row[]): string[] => rows.map(({ student }) => student.id);

/** What the class report shows, where the grades were `earlier` before. */
export function classReport(graded: GradedClass, earlier: readonly StoredGrade[]): ClassReport {
  const { course, rows } = graded;
  const { files, warnings } = importFiles(course, rows);
  return {
    course,
    rows,
    importFiles: files,
    changes: changesBetween(earlier, gradesOf(rows)),
    warnings: [...course.warnings, ...warnings, ...rowWarnings(graded), ...returnWarnings(course, rows)],
  };
}

/** Writes the files that are about the whole class. The feedback zip takes longest, and is left out if `hurry` aborts. */
export async function writeClassFiles(
  graded: GradedClass,
  output: OutputFolder,
  hurry?: AbortSignal,
): Promise<Omit<ClassSummary, "reused">> {
  const { course, rows } = graded;
  const { assignment, layout, former } = course;
  const report = classReport(graded, output.manifest.grades);
  const { changes, warnings } = report;
  const workOf = ({ student }: Row): StudentWork => graded.work(student.id);

  await output.write("grades.csv", gradesCsv(assignment, rows), { keep: true });
  for (const [path, content] of report.importFiles) await output.write(path, content);
  const zip = await returnZip(course, rows, workOf, hurry);
  if (zip) await output.write(returnPath(layout) ?? "", zip);
  const sameWork = sameWorkPage(assignment.title, rows, (row) => workOf(row).files);
  await output.write(SAME_WORK_PAGE, sameWork);
  const history = (await output.tidyHistory()) ? output.history : undefined;
  if (history && changes.length > 0) await output.put(`${history}/changes.csv`, changesCsv(changes));
  await output.write("index.html", indexPage({ ...report, history }));

  return {
    assignment: assignment.id,
    maxScore: maximumOf(assignment.sections),
    layout,
    grades: gradesOf(rows),
    needALook: rows.filter(needsALook).length,
    wouldGain: {
      trailing: whitespaceGains(rows, "trailing").length,
      all: whitespaceGains(rows, "all").length,
    },
    changes,
    history,
    warnings: [...editWarnings(output), ...warnings],
    gone: [
      ...former.map(({ id }) => id).filter((id) => changes.some((change) => change.id === id)),
      ...idsOf(rows.filter((row) => row.flags.some(({ kind, seen }) => kind === "gone" && !seen))),
    ],
    importFiles: importFileNames(course),
    notFinal: idsOf(rows.filter(({ isHeld }) => isHeld)),
  };
}

/** Records the grades that were written. The next run compares its own with these, and starts a new folder of history. */
export function endEdition({ course, rows }: GradedClass, output: OutputFolder): Promise<void> {
  const { edition } = output.manifest;
  const isGone = (row: Row): boolean => row.flags.some(({ kind }) => kind === "gone");
  const gone = [...course.former, ...rows.filter(isGone).map(({ student: { id, name } }) => ({ id, name }))];
  return output.save({
    edition: edition === 0 || output.has(output.history) ? edition + 1 : edition,
    grades: gradesOf(rows),
    gone: gone.length > 0 ? gone : undefined,
  });
}

function editWarnings({ edited, root, history }: OutputFolder): string[] {
  if (edited.length === 0) return [];
  const [was, it] = edited.length > 1 ? ["were", "them"] : ["was", "it"];
  return [
    `${listed(edited)} ${was} edited by hand or damaged. Shipshape kept ${it} in ${join(root, history)} and wrote ${it} anew. To change a grade for good, add a row to the adjustments.`,
  ];
}

function rowWarnings({ course, rows, sheetWarnings }: GradedClass): string[] {
  const decisions = rows.flatMap((row) => row.decisions);
  // A row for several students has an effect if it has one for any of them.
  const idle = [...groupBy(decisions, placeOf).values()]
    .flatMap((copies) => (copies.every((one) => one.idle) && copies[0]) || [])
    .map(
      ({ row, sheet, action, student, group, idle }) =>
        `Row ${row} of ${basename(sheet)} (${action} for ${group ?? student}) has no effect${action === "comment" ? " at its line" : ""}: ${idle}.`,
    );
  const all = [...sheetWarnings, ...idle];
  const more = all.length - MOST_IDLE_ROWS;
  const most = total(course.assignment.sections, ({ points }) => points);
  const over = idsOf(rows.filter(({ score }) => score !== null && score > most));
  return [
    ...all.slice(0, MOST_IDLE_ROWS),
    ...(more > 0 ? [`${counted(more, "more row has", "more rows have")} no effect.`] : []),
    ...(over.length > 0 ? [`Adjustments take ${listed(over)} above the maximum of ${most}.`] : []),
  ];
}
