import { groupBy } from "../../support/group-by.ts";
import { isZip, sourceName } from "../file-names.ts";
import { type Item, partsOf, type Student } from "./student.ts";

/** Whether a loose file is the staff's or the LMS's, such as a roster or an index, and not a student's. */
export const isStaffFile = ({ name, isFolder }: Item): boolean =>
  !isFolder &&
  /^(?:readme|licen[cs]e)(?:\.(?!py$|zip$)\w+)?$|^index\.html?$|\.(?:csv|tsv|xlsx?|ods|md|ya?ml|json|log|test\.[jt]s)$/i.test(
    name,
  );

/** Whether an item is a folder, a zip or a source file. */
export const holdsCode = ({ name, isFolder }: Item): boolean =>
  isFolder || isZip(name) || sourceName(name) !== undefined;

/** The id of the student that an item is named after. */
export const idOf = ({ name, isFolder }: Item): string =>
  isFolder ? name : name.replace(/(?<=.)(?:\.(?:py|tar))?\.\w+$/i, "");

/** A folder, zip or file for each student, named after them. `alice.pdf` goes with `alice.py`. */
export function plainStudents(items: readonly Item[]): Student[] {
  return [...groupBy(items, idOf)].flatMap(([id, all]) => {
    const withCode = all.filter(holdsCode);
    if (withCode.length <= 1) return [studentOf(id, all, [])];
    const flag = `${all.map(({ name }) => name).join(" and ")} may be one student's. Each has its own row.`;
    return withCode.map((item) => studentOf(item.name, [item], [flag]));
  });
}

function studentOf(id: string, items: readonly Item[], flags: string[]): Student {
  const parts = items.flatMap((item) => partsOf(item));
  const isOneFile = items.some(({ name, isFolder }) => !isFolder && sourceName(name));
  return { id, name: id, attempts: [isOneFile ? { parts, isOneFile } : { parts }], flags, remarks: [] };
}
