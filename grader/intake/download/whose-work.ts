// Whose work a file or folder of a download holds. `a/b/work.py` beside `a/c/work.py` may be two students of a
// section, or two versions by one student. The shape cannot tell which, so only names do.
import type { Assignment } from "../../model/assignment.ts";
import { fileDefinedBy, namesakesOf } from "../candidates.ts";
import { bearsName, documentsAskedBy, mayBeDocument } from "../documents.ts";
import { folderOf, isHidden, isZip, sourceName } from "../file-names.ts";
import { isEnvironmentName } from "../ignored.ts";
import { type ListedFile, smallContentOf } from "../upload.ts";
import { isExported, lmsOf } from "./lms/recognise.ts";
import { holdsCode, idOf, isStaffFile } from "./plain-students.ts";
import { type Item, itemsOf } from "./student.ts";

/** Whether an item is named as a tool would name it, though a student may bear that name too. */
export const looksLikeClutter = ({ name }: Item): boolean => isHidden(name) || isEnvironmentName(name);

/** Whether an item among a class's may be a student's. What looks like clutter must hold work. */
export const mayBeSubmitted = async (item: Item, clues: Clues): Promise<boolean> =>
  isExported(item) ||
  (looksLikeClutter(item) ? isAnothersWork(item, clues) : !isStaffFile(item) || isDocument(item.name, clues));

/** Whether an item is one of the assignment's files, or a folder that the assignment asks for with one in it. */
export const isOwnWork = (item: Item, clues: Clues): boolean =>
  isInOwnPlace(item, clues) && holdsWanted(item, clues);

/** Whether an item may be a submission by itself, and not a part of one. */
async function isAnothersWork(item: Item, clues: Clues): Promise<boolean> {
  if (holdsWanted(item, clues)) return !isInOwnPlace(item, clues);
  for (const { entry } of item.parts.filter(({ path }) => !isHidden(path)))
    if (isZip(entry.path) || isDocument(entry.path, clues) || (await definesWork(entry, clues))) return true;
  return false;
}

/** The items that pass a test, which reads one item at a time. */
export async function those(items: readonly Item[], test: (item: Item) => Promise<boolean>): Promise<Item[]> {
  const passed: Item[] = [];
  for (const item of items) if (await test(item)) passed.push(item);
  return passed;
}

/** The items that may each be a submission by themselves. */
export const othersWork = (items: readonly Item[], clues: Clues): Promise<Item[]> =>
  those(items, (item) => isAnothersWork(item, clues));

function holdsWanted({ name, isFolder, parts }: Item, clues: Clues): boolean {
  const paths = isFolder ? parts.map(({ path }) => path) : [name];
  if (paths.some((path) => isDocument(path, clues) && isAsked(path, clues))) return true;
  const stems = paths.flatMap((path) => (isHidden(path) ? [] : (sourceName(path)?.stem ?? [])));
  return clues.assignments.some((assignment) =>
    stems.some((stem) => namesakesOf(assignment, stem).length > 0),
  );
}

/** Whether a file is the work itself, as a PDF is for an assignment that has no code. */
const isDocument = (path: string, { assignments }: Clues): boolean =>
  assignments.every((assignment) => assignment.files.length === 0 && mayBeDocument(assignment, path));

const isAsked = (path: string, { assignments }: Clues): boolean =>
  assignments.flatMap(documentsAskedBy).some(([, file]) => bearsName(path, file));

const isInOwnPlace = ({ name, isFolder }: Item, clues: Clues): boolean =>
  !isFolder ||
  name === "starter" ||
  clues.assignments.some(({ files }) => files.some((file) => folderOf(file).startsWith(`${name}/`)));

async function definesWork(entry: ListedFile, clues: Clues): Promise<boolean> {
  if (!sourceName(entry.path)) return false;
  // One that cannot be read may be anyone's, and so must get a row.
  const content = await smallContentOf(entry).catch(() => undefined);
  return !content || clues.assignments.some((assignment) => fileDefinedBy(assignment, content));
}

/** What helps to tell a student's folder from a section's. */
export interface Clues {
  /** Those that the download may hold work for. */
  assignments: readonly Assignment[];
  isOnRoster(name: string): boolean;
}

const SECTION_NAME = /^sec(?:t|(tion))?[-_ .]*(?:\d{1,5}[a-z]?|[a-z]\d{0,3})$/i;

/** What a folder holds that may be a student's. */
export const contentsOf = ({ parts }: Item, clues: Clues): Promise<Item[]> =>
  those(itemsOf(parts), (item) => mayBeSubmitted(item, clues));

/** What a folder seems to be. `works` names the submissions that lie side by side in it, and `only` its one submission. */
export async function survey(
  folder: Item,
  clues: Clues,
): Promise<{ isSection?: boolean; works: string[]; only?: string }> {
  if (!folder.isFolder || clues.isOnRoster(folder.name)) return { works: [] };
  const inside = await contentsOf(folder, clues);
  const withCode = inside.filter(holdsCode);
  const works = await worksAmong(withCode, clues);
  const [isNamed, isSpeltOut] = SECTION_NAME.exec(folder.name) ?? [];
  const isOfRoster = withCode.filter((one) => clues.isOnRoster(idOf(one))).length * 2 > withCode.length;
  // `sec42` may be a login.
  const seemsSection = isOfRoster || Boolean(isSpeltOut || (isNamed && works.length > 1));
  const isSection =
    (await isExport(inside)) || (seemsSection && !inside.some((one) => isOwnWork(one, clues)));
  const [only] = withCode.length === 1 ? await othersWork(withCode, clues) : [];
  return { isSection, works, only: only && idOf(only) };
}

async function worksAmong(withCode: readonly Item[], clues: Clues): Promise<string[]> {
  const [only] = withCode;
  if (withCode.length < 2)
    return only?.isFolder ? worksAmong((await contentsOf(only, clues)).filter(holdsCode), clues) : [];
  // Beside the assignment's own files, other source files are helpers and drafts.
  const hasOwnWork = withCode.some((item) => isOwnWork(item, clues));
  const possible = withCode.filter((item) => !hasOwnWork || item.isFolder || isZip(item.name));
  const names = new Set(possible.length > 1 ? (await othersWork(possible, clues)).map(idOf) : []);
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
