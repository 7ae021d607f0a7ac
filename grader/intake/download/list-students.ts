import type { Assignment } from "../../suite/assignment.ts";
import { fileDefinedBy } from "../candidates.ts";
import { listed } from "../choose.ts";
import { folderOf, isZip, nameKey, sourceName, stemOf } from "../file-names.ts";
import { UPLOAD_LIMITS } from "../upload.ts";
import type { ArchiveEntry } from "./archive.ts";
import { canvas } from "./canvas.ts";
import { d2l } from "./d2l.ts";
import { gradescope } from "./gradescope.ts";
import { moodle } from "./moodle.ts";
import { holdsCode, isStaffFile, plainStudents } from "./plain.ts";
import type { Item, Layout, Part, Student } from "./student.ts";

const LAYOUTS = [gradescope, moodle, d2l, canvas];

/** Who is in a download. */
export interface ClassList {
  layout: Layout["name"] | "plain";
  students: Student[];
  /** What was passed over, as sentences. */
  warnings: string[];
}

/** Sorts a download's entries by student. `assignments` are those that it may hold work for. */
export function listStudents(
  entries: readonly ArchiveEntry[],
  downloadName: string,
  assignments: readonly Assignment[],
): ClassList {
  const skipped: string[] = [];
  const done = (layout: ClassList["layout"], students: Student[]): ClassList => {
    const warnings = skipped.length > 0 ? [`Not taken as a submission: ${listed(skipped)}.`] : [];
    return { layout, students, warnings };
  };

  let level: Item = {
    name: downloadName,
    isFolder: true,
    parts: entries.map((entry) => ({ path: entry.path, entry })),
  };
  for (;;) {
    const items: Item[] = [];
    for (const item of itemsOf(level.parts)) {
      if (leadsOutside(item)) skipped.push(...item.parts.slice(0, 5).map(({ entry }) => entry.path));
      else if (isExported(item) || !isStaffFile(item)) items.push(item);
      else if (item.name !== "index.html") skipped.push(item.name);
    }

    const layout = layoutOf(items);
    if (layout) {
      const strays = plainStudents(items.filter((item) => !layout.recognises(item)));
      for (const { doubts } of strays)
        doubts.push("Its name does not follow the pattern of the rest of the download.");
      return done(layout.name, [...layout.students(items.filter(layout.recognises)), ...strays]);
    }
    if (isOneSubmission(items, assignments)) return done("plain", plainStudents([level]));
    const wrapping = wrappingFolder(items, assignments);
    if (!wrapping) return done("plain", plainStudents(items));
    skipped.push(...items.filter((item) => item !== wrapping).map(({ name }) => name));
    level = wrapping;
  }
}

const leadsOutside = ({ name }: Item): boolean => /^(?:|\.\.|[a-z]:)$/i.test(name);

const isExported = (item: Item): boolean => LAYOUTS.some(({ recognises }) => recognises(item));

const layoutOf = (items: readonly Item[]): Layout | undefined =>
  LAYOUTS.find(({ recognises }) => items.filter(recognises).length * 2 >= Math.max(1, items.length));

function itemsOf(parts: readonly Part[]): Item[] {
  const items = new Map<string, Item>();
  for (const { path, entry } of parts) {
    if (path === "") continue;
    const isFolder = path.includes("/");
    const key = isFolder ? path.slice(0, path.indexOf("/") + 1) : path;
    const item = items.get(key) ?? { name: isFolder ? key.slice(0, -1) : key, isFolder, parts: [] };
    items.set(key, item);
    item.parts.push({ path: path.slice(key.length), entry });
  }
  return [...items.values()];
}

/** The one folder that holds everything. Beside loose documents, it must clearly hold a class. */
function wrappingFolder(items: readonly Item[], assignments: readonly Assignment[]): Item | undefined {
  const [folder, ...others] = items.filter(holdsCode);
  if (!folder?.isFolder || others.length > 0) return undefined;
  const inside = itemsOf(folder.parts);
  if (inside.some(isExported)) return folder;
  const isClass = inside.filter((item) => isAnothersWork(item, assignments)).length > 1;
  return isClass || (items.length === 1 && inside.some(holdsCode)) ? folder : undefined;
}

/** Whether the assignment's own files lie right here, and nothing beside them looks like another student's. */
function isOneSubmission(items: readonly Item[], assignments: readonly Assignment[]): boolean {
  const isOwn = (item: Item): boolean => isInOwnPlace(item, assignments) && holdsWanted(item, assignments);
  return items.some(isOwn) && !items.some((item) => isAnothersWork(item, assignments));
}

function holdsWanted({ name, isFolder, parts }: Item, assignments: readonly Assignment[]): boolean {
  const keys = assignments.flatMap(({ files }) => files.map((file) => nameKey(stemOf(file))));
  const paths = isFolder ? parts.map(({ path }) => path) : [name];
  return paths.some((path) => keys.includes(nameKey(sourceName(path)?.stem ?? "")));
}

const isInOwnPlace = ({ name, isFolder }: Item, assignments: readonly Assignment[]): boolean =>
  !isFolder ||
  name === "starter" ||
  assignments.some(({ files }) => files.some((file) => folderOf(file).startsWith(`${name}/`)));

function isAnothersWork(item: Item, assignments: readonly Assignment[]): boolean {
  if (holdsWanted(item, assignments)) return !isInOwnPlace(item, assignments);
  return item.parts.some(({ entry }) => isZip(entry.path) || definesWork(entry, assignments));
}

function definesWork(entry: ArchiveEntry, assignments: readonly Assignment[]): boolean {
  try {
    if (!sourceName(entry.path) || entry.isLink || entry.size > UPLOAD_LIMITS.fileBytes) return false;
    const content = entry.read();
    return assignments.some((assignment) => fileDefinedBy(assignment, content));
  } catch {
    // It may be anyone's, and so must get a row.
    return true;
  }
}
