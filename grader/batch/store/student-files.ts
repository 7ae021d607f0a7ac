import { jsonText } from "../../reports/json.ts";
import type { Files } from "../../support/files.ts";
import { parsedJson } from "../../support/json.ts";
import { studentPages } from "../pages/student-pages.ts";
import type { Graded, StudentRecord } from "../records/record.ts";
import type { Row } from "../records/row.ts";
import { readIn } from "./disk.ts";
import { codePathsOf, studentPaths } from "./file-names.ts";
import type { OutputFolder } from "./output-folder.ts";

/** What a student's file of results holds. No grade is ever made from it. */
export function readResult(
  { root }: OutputFolder,
  fileName: string,
): (StudentRecord & Partial<Pick<Graded, "grading">>) | undefined {
  return parsedJson(readIn(root, studentPaths(fileName).result)?.toString() ?? "") as
    | StudentRecord
    | undefined;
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
  const wanted = new Set(code.values());
  await output.sweep(paths.code, (path) => path in output.manifest.written && !wanted.has(path), {
    keep: true,
  });
  for (const [path, stored] of code) await output.write(stored, files.get(path) ?? "", { keep: true });
  const pages = studentPages(record, row, files);
  await output.write(paths.feedback, pages.feedback);
  await output.write(paths.staff, pages.staff);
  await output.write(paths.result, jsonText(record), { keep: true });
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
