// Which files of an output folder follow from the grades. They are taken away before anything outdates them.
import { jsonText } from "../../reports/json.ts";
import type { Files } from "../../support/files.ts";
import { SAME_WORK_PAGE } from "../pages/same-work.ts";
import { feedbackPage, staffPage } from "../pages/student-pages.ts";
import type { StudentRecord } from "../records/record.ts";
import type { Row } from "../records/row.ts";
import { codePathsOf, studentPaths } from "./file-names.ts";
import type { OutputFolder } from "./output-folder.ts";

/** The files that hold the whole class's scores, but for `grades.csv`. Those to upload come first. */
const CLASS_FILES = [
  ...["canvas", "d2l", "blackboard", "moodle"].map((lms) => `${lms}.csv`),
  ...["canvas", "moodle", "d2l"].map((lms) => `return/${lms}.zip`),
  "index.html",
  SAME_WORK_PAGE,
];

/** Takes away the files about the whole class. */
export async function withdrawClassFiles(output: OutputFolder): Promise<void> {
  for (const path of CLASS_FILES) await output.remove(path);
  await output.remove("grades.csv", { keep: true });
}

/** Removes every student's pages, and moves to the history the results and code of those who are not among `fileNames`. */
export async function withdrawStudents(output: OutputFolder, fileNames: readonly string[]): Promise<void> {
  const paths = new Set(fileNames.flatMap((fileName) => Object.values(studentPaths(fileName))));
  for (const folder of ["feedback", "staff"]) await output.sweep(folder, (path) => path.endsWith(".html"));
  await output.sweep("results", (path) => path.endsWith(".json") && !paths.has(path), { keep: true });
  const isRetired = (path: string): boolean =>
    path in output.manifest.written && !paths.has(path.split("/", 2).join("/"));
  await output.sweep("code", isRetired, { keep: true });
}

/** Whether a student's files in the output folder were rendered from this record, and are all there. */
export function isRendered(output: OutputFolder, record: StudentRecord, fileName: string): boolean {
  const { result, feedback, staff } = studentPaths(fileName);
  const paths = [feedback, staff, result, ...codePathsOf(record, fileName).values()];
  return paths.every((path) => output.has(path)) && output.isOurs(result, jsonText(record));
}

/** Writes a student's code and documents, their pages, and last their result. */
export async function renderStudent(
  output: OutputFolder,
  record: StudentRecord,
  row: Row,
  files: Files,
): Promise<void> {
  const paths = studentPaths(row.fileName);
  const code = codePathsOf(record, row.fileName);
  const isOld = (path: string): boolean =>
    path in output.manifest.written && ![...code.values()].includes(path);
  await output.sweep(paths.code, isOld, { keep: true });
  for (const [path, stored] of code) await output.write(stored, files.get(path) ?? "", { keep: true });
  await output.write(paths.feedback, feedbackPage(record, files));
  await output.write(paths.staff, staffPage({ record, row, files }));
  await output.write(paths.result, jsonText(record), { keep: true });
}
