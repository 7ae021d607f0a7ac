import { basename, join } from "node:path";
import { maximumOf, total } from "../model/points.ts";
import { type Files, toBytes } from "../support/files.ts";
import { counted, listed } from "../support/wording.ts";
import { changesCsv, gradesCsv } from "./exports/grades-csv.ts";
import { importFileNames, importFiles } from "./exports/import-files.ts";
import { RETURNING, returnPath, returnWarnings, returnZip, type Work } from "./exports/return-zip.ts";
import type { Source } from "./exports/target-column.ts";
import { type ClassReport, indexPage } from "./pages/index-page.ts";
import { SAME_WORK_PAGE, sameWorkPage } from "./pages/same-work.ts";
import { feedbackPage } from "./pages/student-pages.ts";
import type { Plan } from "./plan/plan.ts";
import { changesBetween, finalGrade } from "./records/changes.ts";
import type { StoredGrade, StudentRecord } from "./records/record.ts";
import type { Row } from "./records/row.ts";
import { needsALook, whitespaceGains } from "./records/statistics.ts";
import type { ClassSummary } from "./records/summary.ts";
import { studentPaths } from "./store/file-names.ts";
import type { OutputFolder } from "./store/output-folder.ts";

const MOST_IDLE_ROWS = 10;

/** The files that hold the whole class's scores, but for `grades.csv`. Those to upload come first. */
const CLASS_FILES = [
  ...["canvas", "d2l", "blackboard", "moodle"].map((lms) => `${lms}.csv`),
  ...RETURNING.map((lms) => `return/${lms}.zip`),
  "index.html",
  SAME_WORK_PAGE,
];

/** What the files about a whole class are rendered from. */
interface Graded {
  plan: Plan;
  rows: readonly Row[];
  record(id: string): StudentRecord | undefined;
  files(record: StudentRecord | undefined): Files;
}

const gradesOf = (rows: readonly Row[]): StoredGrade[] =>
  rows.map(({ student: { id, name }, ...row }) => ({ id, name, ...finalGrade(row) }));

const importSource = (plan: Plan): Source => ({
  ...plan,
  outOf: plan.settings.outOf,
});

/** What the class report shows, where the grades were `earlier` before. */
export function classReport(plan: Plan, rows: readonly Row[], earlier: readonly StoredGrade[]): ClassReport {
  const most = total(plan.assignment.sections, ({ points }) => points);
  const imports = importFiles(importSource(plan), rows);
  const warnings = [
    ...plan.warnings,
    ...imports.warnings,
    ...adjustmentWarnings(plan, rows, most),
    ...returnWarnings(importSource(plan), rows),
  ];
  return {
    ...plan.settings,
    ...plan,
    due: plan.due,
    files: [
      "grades.csv",
      ...Object.entries(imports.files).flatMap(([path, content]) => (content === undefined ? [] : path)),
      ...RETURNING.filter((lms) => lms === plan.layout).map((lms) => `return/${lms}.zip`),
    ],
    rows,
    changes: changesBetween(earlier, gradesOf(rows)),
    warnings,
  };
}

/** Takes away the files about the whole class, before anything changes that they follow from. */
export async function withdrawClassFiles(output: OutputFolder): Promise<void> {
  for (const path of CLASS_FILES) await output.remove(path);
  await output.remove("grades.csv", { keep: true });
}

/** Writes the files that are about the whole class. The feedback zip takes longest, and is left out if `hurry` aborts. */
export async function writeClassFiles(
  graded: Graded,
  output: OutputFolder,
  hurry?: AbortSignal,
): Promise<Omit<ClassSummary, "reused">> {
  const { plan, rows } = graded;
  const { assignment, layout, former } = plan;
  const report = classReport(plan, rows, output.manifest.grades);
  const { changes, warnings } = report;

  await output.write("grades.csv", gradesCsv(assignment, rows), { keep: true });
  for (const [path, content] of Object.entries(importFiles(importSource(plan), rows).files))
    if (content !== undefined) await output.write(path, content);
  const workOf = ({ student, fileName }: Row): Work => {
    const record = graded.record(student.id) as StudentRecord;
    const files = graded.files(record);
    return {
      record,
      files,
      page: output.read(studentPaths(fileName).feedback) ?? toBytes(feedbackPage(record, files)),
    };
  };
  const zip = await returnZip(importSource(plan), rows, workOf, hurry);
  if (zip) await output.write(returnPath(layout) ?? "", zip);
  await output.write(
    SAME_WORK_PAGE,
    sameWorkPage(assignment.title, rows, ({ student }) => graded.files(graded.record(student.id))),
  );
  const history = (await output.tidyHistory()) ? output.history : undefined;
  if (history && changes.length > 0) await output.put(`${history}/changes.csv`, changesCsv(changes));
  await output.write("index.html", indexPage({ ...report, history }));

  const idsOf = (some: readonly Row[]): string[] => some.map(({ student }) => student.id);
  return {
    assignment: assignment.id,
    maxScore: maximumOf(assignment.sections),
    layout,
    grades: gradesOf(rows),
    needALook: rows.filter(needsALook).length,
    wouldGain: {
      trailing: whitespaceGains(rows, "trailing").students,
      all: whitespaceGains(rows, "all").students,
    },
    changes: [...changes],
    history,
    warnings: [...editWarnings(output), ...warnings],
    gone: [
      ...former.map(({ id }) => id).filter((id) => changes.some((change) => change.id === id)),
      ...idsOf(rows.filter((row) => row.flags.some(({ kind, seen }) => kind === "gone" && !seen))),
    ],
    importFiles: importFileNames(plan),
    notFinal: idsOf(rows.filter(({ isHeld }) => isHeld)),
  };
}

/** Records the grades that were written. The next run compares its own with these, and starts a new folder of history. */
export function endEdition({ plan, rows }: Graded, output: OutputFolder): Promise<void> {
  const { edition } = output.manifest;
  const isGone = (row: Row): boolean => row.flags.some(({ kind }) => kind === "gone");
  const gone = [...plan.former, ...rows.filter(isGone).map(({ student: { id, name } }) => ({ id, name }))];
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

function adjustmentWarnings(
  { sheetWarnings }: Pick<Plan, "sheetWarnings">,
  rows: readonly Row[],
  maxScore: number,
): string[] {
  // A row for several students has an effect if it has one for any of them.
  const notes = new Map<string, string | undefined>();
  for (const { row, sheet, action, student, group, idle } of rows.flatMap(({ decisions }) => decisions)) {
    const place = `${row} ${sheet}`;
    const note = `Row ${row} of ${basename(sheet)} (${action} for ${group ?? student}) has no effect${action === "comment" ? " at its line" : ""}: ${idle}.`;
    if (!idle || !notes.has(place)) notes.set(place, idle && note);
  }
  const idle = [...notes.values()].filter((note) => note !== undefined);
  const all = [...sheetWarnings, ...idle];
  const more = all.length - MOST_IDLE_ROWS;
  const over = rows
    .filter(({ score }) => score !== null && score > maxScore)
    .map(({ student }) => student.id);
  return [
    ...all.slice(0, MOST_IDLE_ROWS),
    ...(more > 0 ? [`${counted(more, "more row has", "more rows have")} no effect.`] : []),
    ...(over.length > 0 ? [`Adjustments take ${listed(over)} above the maximum of ${maxScore}.`] : []),
  ];
}
