import { basename, join } from "node:path";
import { maximumOf, total } from "../model/points.ts";
import type { Files } from "../support/files.ts";
import { counted, listed } from "../support/wording.ts";
import { changesCsv, gradesCsv } from "./exports/grades-csv.ts";
import { importFileNames, importFiles } from "./exports/import-files.ts";
import { RETURNING, returnWarnings, returnZip, type Work } from "./exports/return-zip.ts";
import type { Source } from "./exports/target-column.ts";
import { type ClassReport, indexPage } from "./pages/index-page.ts";
import { SAME_WORK_PAGE, sameWorkPage } from "./pages/same-work.ts";
import type { Plan } from "./plan/plan.ts";
import { changesBetween, gradeOf } from "./records/changes.ts";
import type { StoredGrade } from "./records/record.ts";
import type { Row } from "./records/row.ts";
import { needsALook, whitespaceGains } from "./records/statistics.ts";
import type { ClassSummary } from "./records/summary.ts";
import { type OutputFolder, studentPaths } from "./store/output-folder.ts";
import { readCode, readRecord } from "./store/student-files.ts";

const MOST_IDLE_ROWS = 10;

const gradesOf = (rows: readonly Row[]): StoredGrade[] =>
  rows.map(({ student: { id, name }, ...row }) => ({ id, name, ...gradeOf(row) }));

const importSource = (plan: Omit<Plan, "tasks">): Source => ({
  ...plan,
  outOf: plan.settings.outOf,
});

/** What the class report shows, where the grades were `earlier` before. */
export function classReport(
  plan: Omit<Plan, "tasks">,
  rows: readonly Row[],
  earlier: readonly StoredGrade[],
): ClassReport {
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

/**
 * Writes the files that are about the whole class, and ends the run.
 * The feedback zip takes longest. If `hurry` aborts before it is made, the folder has none rather than an old one.
 */
export async function writeClassFiles(
  plan: Omit<Plan, "tasks">,
  rows: readonly Row[],
  output: OutputFolder,
  notes: readonly string[] = [],
  hurry?: AbortSignal,
): Promise<Omit<ClassSummary, "reused">> {
  const { assignment, layout, former } = plan;
  const maxScore = maximumOf(assignment.sections);
  const grades = gradesOf(rows);
  const report = classReport(plan, rows, output.manifest.grades);
  const { changes, warnings } = report;

  await output.write("grades.csv", gradesCsv(assignment, rows), { keep: true });
  await writeForLms(importSource(plan), rows, output, hurry);
  const kept = (): string | undefined => (output.hasHistory() ? output.history : undefined);
  if (kept() && changes.length > 0) await output.put(`${output.history}/changes.csv`, changesCsv(changes));
  const read = (path: string): Buffer | undefined => output.read(path);
  const filesOf = ({ fileName }: Row): Files => {
    const record = readRecord(read, fileName);
    return record ? readCode(read, record, fileName) : new Map();
  };
  await output.write(SAME_WORK_PAGE, sameWorkPage(assignment.title, rows, filesOf));
  await output.write("index.html", indexPage({ ...report, history: kept() }));

  const isGone = (row: Row): boolean => row.flags.some(({ kind }) => kind === "gone");
  const gone = [...former, ...rows.filter(isGone).map(({ student: { id, name } }) => ({ id, name }))];
  const finished = { layout, fingerprint: assignment.fingerprint, warnings: plan.warnings };
  await output.finish({ grades, gone: gone.length > 0 ? gone : undefined, finished });

  const idsOf = (some: readonly Row[]): string[] => some.map(({ student }) => student.id);
  return {
    assignment: assignment.id,
    maxScore,
    layout,
    grades,
    needALook: rows.filter(needsALook).length,
    wouldGain: {
      trailing: whitespaceGains(rows, "trailing").students,
      all: whitespaceGains(rows, "all").students,
    },
    changes: [...changes],
    history: kept(),
    warnings: [...notes, ...editWarnings(output), ...warnings],
    gone: [
      ...former.map(({ id }) => id).filter((id) => changes.some((change) => change.id === id)),
      ...idsOf(rows.filter((row) => row.flags.some(({ kind, seen }) => kind === "gone" && !seen))),
    ],
    importFiles: importFileNames(plan),
    notFinal: idsOf(rows.filter(({ score, isFinal }) => score !== null && !isFinal)),
  };
}

/** Writes the import files and the feedback to upload, and removes any that an earlier run's download called for. */
async function writeForLms(
  source: Source,
  rows: readonly Row[],
  output: OutputFolder,
  hurry?: AbortSignal,
): Promise<void> {
  const put = async (path: string, content: string | Uint8Array | undefined): Promise<void> => {
    if (content !== undefined) await output.write(path, content);
    else if (output.read(path)) await output.remove(path);
  };
  for (const [path, content] of Object.entries(importFiles(source, rows).files)) await put(path, content);
  const read = (path: string): Buffer | undefined => output.read(path);
  const workOf = ({ fileName }: Row): Work => {
    const [record, page] = [readRecord(read, fileName), read(studentPaths(fileName).feedback)];
    if (!record || !page) throw new Error(`The result of ${fileName} is gone from the output folder.`);
    return { record, files: readCode(read, record, fileName), page };
  };
  const zip = await returnZip(source, rows, workOf, hurry);
  for (const lms of RETURNING) await put(`return/${lms}.zip`, lms === source.layout ? zip : undefined);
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
  const idle = rows.flatMap(({ student, decisions }) =>
    decisions
      .filter((one) => one.idle)
      .map(
        ({ row, sheet, action, idle }) =>
          `Row ${row} of ${basename(sheet)} (${action} for ${student.id}) has no effect${action === "comment" ? " at its line" : ""}: ${idle}.`,
      ),
  );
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
