// `a/b/work.py` beside `a/c/work.py` may be two students of a section, or two versions by one student.
// The shape cannot tell which, so only names do.
import type { Assignment } from "../../model/assignment.ts";
import { isZip } from "../file-names.ts";
import { lmsOf } from "./lms/recognise.ts";
import { holdsCode, idOf } from "./plain-students.ts";
import { type Item, itemsOf } from "./student.ts";
import { isOwnWork, mayBeSubmitted, othersWork, those } from "./whose-work.ts";

/** What helps to tell a student's folder from a section's. */
export interface Clues {
  /** Those that the download may hold work for. */
  assignments: readonly Assignment[];
  isOnRoster(name: string): boolean;
}

const SECTION_NAME = /^sec(?:t|(tion))?[-_ .]*(?:\d{1,5}[a-z]?|[a-z]\d{0,3})$/i;

/** What a folder holds that may be a student's. */
export const contentsOf = ({ parts }: Item, { assignments }: Clues): Promise<Item[]> =>
  those(itemsOf(parts), (item) => mayBeSubmitted(item, assignments));

/** Whether an item is a folder of students. */
export async function isSection(item: Item, clues: Clues): Promise<boolean> {
  if (!item.isFolder || clues.isOnRoster(item.name)) return false;
  const inside = await contentsOf(item, clues);
  if (await isExport(inside)) return true;
  if (inside.some((one) => isOwnWork(one, clues.assignments))) return false;
  const withCode = inside.filter(holdsCode);
  if (withCode.filter((one) => clues.isOnRoster(idOf(one))).length * 2 > withCode.length) return true;
  const [isNamed, isSpeltOut] = SECTION_NAME.exec(item.name) ?? [];
  // `sec42` may be a login.
  return Boolean(isSpeltOut || (isNamed && (await worksIn(item, clues)).length > 1));
}

/** The names of the submissions that lie side by side in a folder, if there are several. */
export async function worksIn(folder: Item, clues: Clues): Promise<string[]> {
  const withCode = (await contentsOf(folder, clues)).filter(holdsCode);
  const [only] = withCode;
  if (withCode.length < 2) return only?.isFolder ? worksIn(only, clues) : [];
  // Beside the assignment's own files, other source files are helpers and drafts.
  const hasOwnWork = withCode.some((item) => isOwnWork(item, clues.assignments));
  const possible = withCode.filter((item) => !hasOwnWork || item.isFolder || isZip(item.name));
  if (possible.length < 2) return [];
  const names = new Set((await othersWork(possible, clues.assignments)).map(idOf));
  return names.size > 1 ? [...names] : [];
}

/** Whether the items are an LMS's export for several students. One student may have a `submission_1` and a `submission_2`. */
async function isExport(items: readonly Item[]): Promise<boolean> {
  const lms = lmsOf(items);
  if (!lms) return false;
  const exported = items.filter(lms.recognises);
  return lms.name === "gradescope"
    ? exported.some(({ isFolder }) => !isFolder)
    : (await lms.students(exported)).length > 1;
}
