// Whether a file or folder of a download holds work for an assignment, and whose.
import type { Assignment } from "../../model/assignment.ts";
import { fileDefinedBy } from "../candidates.ts";
import { folderOf, isHidden, isZip, nameKey, sourceName, stemOf } from "../file-names.ts";
import { isEnvironmentName } from "../ignored.ts";
import { UPLOAD_LIMITS } from "../upload.ts";
import type { ArchiveEntry } from "./archive.ts";
import { isExported } from "./lms/recognise.ts";
import { isStaffFile } from "./plain-students.ts";
import type { Item } from "./student.ts";

/** Whether an item is named as a tool would name it, though a student may bear that name too. */
export const looksLikeClutter = ({ name }: Item): boolean => isHidden(name) || isEnvironmentName(name);

/** Whether an item among a class's may be a student's. What looks like clutter must hold work. */
export const mayBeSubmitted = async (item: Item, assignments: readonly Assignment[]): Promise<boolean> =>
  isExported(item) || (looksLikeClutter(item) ? isAnothersWork(item, assignments) : !isStaffFile(item));

/** Whether an item is one of the assignment's files, or a folder that the assignment asks for with one in it. */
export const isOwnWork = (item: Item, assignments: readonly Assignment[]): boolean =>
  isInOwnPlace(item, assignments) && holdsWanted(item, assignments);

/** Whether an item may be a submission by itself, and not a part of one. */
async function isAnothersWork(item: Item, assignments: readonly Assignment[]): Promise<boolean> {
  if (holdsWanted(item, assignments)) return !isInOwnPlace(item, assignments);
  for (const { path, entry } of item.parts) {
    if (!isHidden(path) && (isZip(entry.path) || (await definesWork(entry, assignments)))) return true;
  }
  return false;
}

/** The items that pass a test, which reads one item at a time. */
export async function those(items: readonly Item[], test: (item: Item) => Promise<boolean>): Promise<Item[]> {
  const passed: Item[] = [];
  for (const item of items) if (await test(item)) passed.push(item);
  return passed;
}

/** The items that may each be a submission by themselves. */
export const othersWork = (items: readonly Item[], assignments: readonly Assignment[]): Promise<Item[]> =>
  those(items, (item) => isAnothersWork(item, assignments));

function holdsWanted({ name, isFolder, parts }: Item, assignments: readonly Assignment[]): boolean {
  const keys = assignments.flatMap(({ files }) => files.map((file) => nameKey(stemOf(file))));
  const paths = isFolder ? parts.map(({ path }) => path) : [name];
  return paths.some((path) => !isHidden(path) && keys.includes(nameKey(sourceName(path)?.stem ?? "")));
}

const isInOwnPlace = ({ name, isFolder }: Item, assignments: readonly Assignment[]): boolean =>
  !isFolder ||
  name === "starter" ||
  assignments.some(({ files }) => files.some((file) => folderOf(file).startsWith(`${name}/`)));

async function definesWork(entry: ArchiveEntry, assignments: readonly Assignment[]): Promise<boolean> {
  try {
    if (!sourceName(entry.path) || entry.isLink || entry.size > UPLOAD_LIMITS.fileBytes) return false;
    const content = await entry.read();
    return assignments.some((assignment) => fileDefinedBy(assignment, content));
  } catch {
    // It may be anyone's, and so must get a row.
    return true;
  }
}
