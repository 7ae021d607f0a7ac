import type { Files } from "../../support/files.ts";
import type { StudentRecord } from "../records/record.ts";
import { codeNamesOf } from "./file-names.ts";
import { type OutputFolder, studentPaths } from "./output-folder.ts";

/** Gives a file of the output folder. */
export type Reader = (path: string) => Buffer | undefined;

/** A student's record, if `read` gives it. */
export function readRecord(read: Reader, fileName: string): StudentRecord | undefined {
  const content = read(studentPaths(fileName).result);
  return content && JSON.parse(content.toString());
}

/** For each graded file and each document of a record, its path in the output folder. */
export function codePathsOf(record: StudentRecord, fileName: string): Map<string, string> {
  const documents = (record.sections ?? []).flatMap(({ byHand }) => byHand?.found ?? []);
  const paths = new Set([...(record.status === "graded" ? Object.keys(record.files) : []), ...documents]);
  const { code } = studentPaths(fileName);
  return new Map([...codeNamesOf([...paths])].map(([path, name]) => [path, `${code}/${name}`]));
}

/** Those of a student's graded files and documents that `read` gives, under the paths that their record uses. */
export function readCode(read: Reader, record: StudentRecord, fileName: string): Files {
  const files = new Map<string, Uint8Array>();
  for (const [path, stored] of codePathsOf(record, fileName)) {
    const content = read(stored);
    if (content) files.set(path, content);
  }
  return files;
}

/** Makes `code/<id>/` hold a student's graded files and documents. */
export async function writeCode(
  output: OutputFolder,
  record: StudentRecord,
  fileName: string,
  files: Files,
): Promise<void> {
  const paths = codePathsOf(record, fileName);
  await output.prune(studentPaths(fileName).code, new Set(paths.values()));
  for (const [path, stored] of paths) {
    const content = files.get(path);
    if (content) await output.write(stored, content, { keep: true });
  }
}
