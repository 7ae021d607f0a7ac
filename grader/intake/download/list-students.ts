import type { Assignment } from "../../suite/assignment.ts";
import { listed } from "../choose.ts";
import { folderOf, isZip, nameKey, sourceName, stemOf } from "../file-names.ts";
import type { ArchiveEntry } from "./archive.ts";
import { canvas } from "./canvas.ts";
import { d2l } from "./d2l.ts";
import { gradescope } from "./gradescope.ts";
import { moodle } from "./moodle.ts";
import { isStaffFile, plainStudents } from "./plain.ts";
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
  const wanted = assignments.flatMap(({ files }) => files);
  const skipped: string[] = [];
  let level: Item = {
    name: downloadName,
    isFolder: true,
    parts: entries.map((entry) => ({ path: entry.path, entry })),
  };
  const done = (layout: ClassList["layout"], students: Student[]): ClassList => {
    const warnings = skipped.length > 0 ? [`Not taken as a submission: ${listed(skipped)}.`] : [];
    return { layout, students, warnings };
  };

  for (;;) {
    const all = itemsOf(level.parts);
    const isOutside = ({ name }: Item): boolean => /^(?:|\.\.|[a-z]:)$/i.test(name);
    skipped.push(...all.filter(isOutside).flatMap(({ parts }) => parts.map(({ entry }) => entry.path)));
    const items = all.filter(
      (item) => !isOutside(item) && (gradescope.recognises(item) || !isStaffFile(item) || isExported(item)),
    );
    const kept = new Set(items);
    const isWorthMention = (item: Item): boolean =>
      !kept.has(item) && !isOutside(item) && item.name !== "index.html";
    skipped.push(...all.filter(isWorthMention).map(({ name }) => name));

    const layout = LAYOUTS.find(
      ({ recognises }) => items.filter(recognises).length * 2 >= Math.max(1, items.length),
    );
    if (layout) {
      const strays = plainStudents(items.filter((item) => !layout.recognises(item)));
      for (const { doubts } of strays)
        doubts.push("Its name does not follow the pattern of the rest of the download.");
      return done(layout.name, [...layout.students(items.filter(layout.recognises)), ...strays]);
    }
    if (isOneSubmission(items, wanted)) return done("plain", plainStudents([level]));
    const [only] = items;
    const isWrapping = items.length === 1 && only?.isFolder && only.parts.some(({ path }) => isWork(path));
    if (!isWrapping) return done("plain", plainStudents(items));
    level = only;
  }
}

const isExported = (item: Item): boolean => LAYOUTS.some(({ recognises }) => recognises(item));

const isWork = (path: string): boolean =>
  path.includes("/") ||
  isZip(path) ||
  sourceName(path) !== undefined ||
  isExported({ name: path, isFolder: false, parts: [] });

function itemsOf(parts: readonly Part[]): Item[] {
  const items = new Map<string, Item>();
  for (const { path, entry } of parts) {
    if (path === "") continue;
    const slash = path.indexOf("/");
    const key = slash < 0 ? path : path.slice(0, slash + 1);
    const item = items.get(key) ?? {
      name: slash < 0 ? path : path.slice(0, slash),
      isFolder: slash >= 0,
      parts: [],
    };
    items.set(key, item);
    item.parts.push({ path: path.slice(key.length), entry });
  }
  return [...items.values()];
}

/** Whether the assignment's own files lie right here, and nothing beside them looks like another student's. */
function isOneSubmission(items: readonly Item[], wanted: readonly string[]): boolean {
  const isWanted = (path: string): boolean =>
    wanted.some((file) => nameKey(stemOf(file)) === nameKey(sourceName(path)?.stem ?? ""));
  const isOwn = ({ name, isFolder }: Item): boolean =>
    !isFolder || name === "starter" || wanted.some((file) => folderOf(file).startsWith(`${name}/`));
  const holdsWork = ({ name, isFolder, parts }: Item): boolean =>
    isFolder ? parts.some(({ path }) => isWanted(path)) : isWanted(name);
  const others = items.filter((item) => isZip(item.name) || (!isOwn(item) && holdsWork(item)));
  const looseSources = items.filter(({ name, isFolder }) => !isFolder && sourceName(name) && !isWanted(name));
  return (
    others.length === 0 && looseSources.length <= 6 && items.some((item) => isOwn(item) && holdsWork(item))
  );
}
