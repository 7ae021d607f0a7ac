// `a/b/work.py` beside `a/c/work.py` may be two students of a section, or two versions by one student.
// The shape cannot tell which, so only names do.
import type { Assignment } from "../../model/assignment.ts";
import { isZip } from "../file-names.ts";
import { layoutOf } from "./layouts.ts";
import { holdsCode, idOf } from "./plain.ts";
import { type Item, itemsOf } from "./student.ts";
import { isAnothersWork, isOwnWork, mayBeSubmitted } from "./work.ts";

/** What helps to tell a student's folder from a section's. */
export interface Clues {
  /** Those that the download may hold work for. */
  assignments: readonly Assignment[];
  isOnRoster(name: string): boolean;
}

const SECTION_NAME = /^sec(?:t|(tion))?[-_ .]*(?:\d{1,5}[a-z]?|[a-z]\d{0,3})$/i;

/** What a folder holds that may be a student's. */
export const contentsOf = ({ parts }: Item, { assignments }: Clues): Item[] =>
  itemsOf(parts).filter((item) => mayBeSubmitted(item, assignments));

/** Whether an item is a folder of students. */
export function isSection(item: Item, clues: Clues): boolean {
  if (!item.isFolder || clues.isOnRoster(item.name)) return false;
  const inside = contentsOf(item, clues);
  if (isExport(inside)) return true;
  if (inside.some((one) => isOwnWork(one, clues.assignments))) return false;
  const withCode = inside.filter(holdsCode);
  if (withCode.filter((one) => clues.isOnRoster(idOf(one))).length * 2 > withCode.length) return true;
  const [isNamed, isSpeltOut] = SECTION_NAME.exec(item.name) ?? [];
  // `sec42` may be a login.
  return Boolean(isSpeltOut || (isNamed && worksIn(item, clues).length > 1));
}

/** The names of the submissions that lie side by side in a folder, if there are several. */
export function worksIn(folder: Item, clues: Clues): string[] {
  const withCode = contentsOf(folder, clues).filter(holdsCode);
  const [only] = withCode;
  if (withCode.length < 2) return only?.isFolder ? worksIn(only, clues) : [];
  // Beside the assignment's own files, other source files are helpers and drafts.
  const hasOwnWork = withCode.some((item) => isOwnWork(item, clues.assignments));
  const possible = withCode.filter((item) => !hasOwnWork || item.isFolder || isZip(item.name));
  if (possible.length < 2) return [];
  const names = new Set(possible.filter((item) => isAnothersWork(item, clues.assignments)).map(idOf));
  return names.size > 1 ? [...names] : [];
}

/** Whether the items are an LMS's export for several students. One student may have a `submission_1` and a `submission_2`. */
function isExport(items: readonly Item[]): boolean {
  const layout = layoutOf(items);
  if (!layout) return false;
  const exported = items.filter(layout.recognises);
  return layout.name === "gradescope"
    ? exported.some(({ isFolder }) => !isFolder)
    : layout.students(exported).length > 1;
}
