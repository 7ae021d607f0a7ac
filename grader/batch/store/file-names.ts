import { hashOf } from "../../support/files.ts";
import type { StudentRecord } from "../records/record.ts";

const UNSAFE = /[^\p{L}\p{M}\p{N} _.,@+=()'&-]|^[ .-]|[ .]$/gu;
const DEVICE = /^(?=(?:con|prn|aux|nul|com\d|lpt\d) *(?:\.|$))/i;

const safeName = (id: string): string =>
  [...id].slice(0, 50).join("").replaceAll(UNSAFE, "_").replace(DEVICE, "_");

/** What macOS and Windows take for the same name. */
const folded = (name: string): string => name.normalize("NFKC").toLowerCase().toUpperCase();

/** A file name for each id: the id itself where that is safe on every disk, else a safe form and a short hash. */
export function fileNamesOf(ids: readonly string[]): string[] {
  const counts = new Map<string, number>();
  for (const id of ids) counts.set(folded(id), (counts.get(folded(id)) ?? 0) + 1);
  return ids.map((id) =>
    id !== "" && safeName(id) === id && counts.get(folded(id)) === 1
      ? id
      : `${safeName(id)}~${hashOf(id).slice(0, 12)}`,
  );
}

const UNSAFE_IN_PATH = /[\p{Cc}<>:"|?*\\]|^$|[ .]$/u;

/** Where each of a student's files goes within their folder: under its own path, if that is safe on every disk. */
export function codeNamesOf(paths: readonly string[]): Map<string, string> {
  const all = paths.map((path) => `${folded(path)}/`);
  const isSafe = (path: string, index: number): boolean =>
    Buffer.byteLength(path) <= 150 &&
    !path.split("/").some((part) => UNSAFE_IN_PATH.test(part) || DEVICE.test(part)) &&
    !all.some((other, place) => place !== index && other.startsWith(all[index] ?? ""));
  const safeForm = (path: string): string =>
    `${safeName(path)}~${hashOf(path).slice(0, 12)}${/\.\w{1,8}$/.exec(path)?.[0] ?? ""}`;
  return new Map(paths.map((path, index) => [path, isSafe(path, index) ? path : safeForm(path)]));
}

/** The paths of one student's files in the output folder. `code` is a folder. */
export const studentPaths = (fileName: string): Record<"result" | "feedback" | "staff" | "code", string> => ({
  result: `results/${fileName}.json`,
  feedback: `feedback/${fileName}.html`,
  staff: `staff/${fileName}.html`,
  code: `code/${fileName}`,
});

/** For each graded file and each document of a record, its path in the output folder. */
export function codePathsOf(record: StudentRecord, fileName: string): Map<string, string> {
  const documents = (record.sections ?? []).flatMap(({ byHand }) => byHand?.found ?? []);
  const paths = new Set([...(record.status === "graded" ? Object.keys(record.files) : []), ...documents]);
  const { code } = studentPaths(fileName);
  return new Map([...codeNamesOf([...paths])].map(([path, name]) => [path, `${code}/${name}`]));
}
