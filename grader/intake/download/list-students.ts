import type { DownloadLayout } from "../../model/identity.ts";
import { groupBy } from "../../support/group-by.ts";
import { listed } from "../../support/wording.ts";
import { isHidden } from "../file-names.ts";
import { escapes } from "../unzip.ts";
import type { ListedFile } from "../upload.ts";
import { isExported, lmsOf } from "./lms/recognise.ts";
import { holdsCode, plainStudents } from "./plain-students.ts";
import { type Item, itemsOf, type Part, type Student } from "./student.ts";
import { checkedForStrangeNames } from "./unknown-download.ts";
import {
  type Clues,
  contentsOf,
  isOwnWork,
  looksLikeClutter,
  mayBeSubmitted,
  othersWork,
  survey,
  those,
} from "./whose-work.ts";

/** Who is in a download. */
export interface ClassList {
  layout: DownloadLayout;
  students: Student[];
  /** What was passed over or assumed, as sentences. */
  warnings: string[];
}

/** What is gathered on the way through a download. */
interface Search extends Clues {
  layout: ClassList["layout"];
  skipped: string[];
  sections: string[];
  /** Folders that have one row, but may be sections. */
  crowded: string[];
}

/** Sorts a download's entries by student. */
export async function listStudents(
  entries: readonly ListedFile[],
  downloadName: string,
  clues: Clues,
): Promise<ClassList> {
  const search: Search = { ...clues, layout: "plain", skipped: [], sections: [], crowded: [] };
  const parts = entries.map((entry) => ({ path: entry.path, entry }));
  const students = keptApart(await studentsInDownload({ name: downloadName, isFolder: true, parts }, search));
  for (const attempt of students.flatMap(({ attempts }) => attempts)) {
    // A path that escapes has dots too, and must still be refused.
    attempt.parts = attempt.parts.filter(({ path }) => !isHidden(path) || escapes(path));
  }
  const sentence = (start: string, names: readonly string[], end = ""): string[] =>
    names.length > 0 ? [`${start}: ${listed(names, 20)}.${end}`] : [];
  const warnings = [
    ...sentence("Read as folders of students, not as students", search.sections),
    ...sentence(
      "Read as one student each, though they hold several submissions",
      search.crowded,
      ' If they are sections, give a --roster or name them like "Section 1".',
    ),
    ...sentence("Not taken as a submission", search.skipped),
    ...sentence(
      "Marked late by Canvas",
      students
        .filter(({ attempts }) => search.layout === "canvas" && attempts[0]?.isLate)
        .map(({ name }) => name),
      " Its download holds only the latest attempt, so each may have an earlier attempt that cannot be seen here.",
    ),
  ];
  return { layout: search.layout, students, warnings };
}

async function studentsInDownload(level: Item, search: Search): Promise<Student[]> {
  const items = await submittedIn(level.parts, search);
  if (lmsOf(items)) return studentsAmong(items, search);
  const isOneSubmission =
    items.some((item) => isOwnWork(item, search)) && (await othersWork(items, search)).length === 0;
  if (isOneSubmission) return plainStudents([level]);
  const wrapping = await wrappingFolder(items, search);
  if (!wrapping) return studentsAmong(items, search);
  search.skipped.push(...items.filter((item) => item !== wrapping).map(({ name }) => name));
  return studentsInDownload(wrapping, search);
}

/** What a folder holds that may be a student's. The rest is noted. */
async function submittedIn(parts: Part[], search: Search): Promise<Item[]> {
  return those(itemsOf(parts), async (item) => {
    if (/^(?:|\.\.|[a-z]:)$/i.test(item.name)) {
      search.skipped.push(...item.parts.slice(0, 5).map(({ entry }) => entry.path));
      return false;
    }
    if (await mayBeSubmitted(item, search)) return true;
    if (looksLikeClutter(item) ? holdsCode(item) : item.name !== "index.html") search.skipped.push(item.name);
    return false;
  });
}

/** The one folder that holds everything. Beside loose documents, it must clearly hold a class. */
async function wrappingFolder(items: readonly Item[], clues: Clues): Promise<Item | undefined> {
  const [folder, ...others] = items.filter(holdsCode);
  if (!folder?.isFolder || others.length > 0 || clues.isOnRoster(folder.name)) return undefined;
  const inside = await contentsOf(folder, clues);
  if (inside.some(isExported) || (items.length === 1 && inside.some(holdsCode))) return folder;
  return (await othersWork(inside, clues)).length > 1 ? folder : undefined;
}

async function studentsAmong(items: readonly Item[], search: Search): Promise<Student[]> {
  const lms = lmsOf(items);
  if (!lms) return checkedForStrangeNames(await namedStudents(items, search), items, search);
  search.layout = lms.name;
  const strays = items.filter((item) => !lms.recognises(item));
  const remark = "Its name does not follow the pattern of the rest of the download.";
  return [
    ...(await lms.students(items.filter(lms.recognises))),
    ...(await namedStudents(strays, search, remark)),
  ];
}

/** The students that the items are named after, and those within each item that is a section. */
async function namedStudents(
  items: readonly Item[],
  search: Search,
  ...remarks: string[]
): Promise<Student[]> {
  const surveys = new Map<Item, Awaited<ReturnType<typeof survey>>>();
  for (const item of items) surveys.set(item, await survey(item, search));
  const sections = items.filter((item) => surveys.get(item)?.isSection);
  const students = plainStudents(items.filter((item) => !sections.includes(item)));
  for (const student of students) student.remarks.push(...remarks);
  for (const [{ name }, { isSection, works, only }] of surveys) {
    if (isSection) continue;
    const flag = (doubt: string): unknown =>
      students.find(({ id }) => id === name)?.remarks.push(`Read as one student, though ${doubt}.`);
    if (works.length > 0) {
      search.crowded.push(name);
      flag(`it holds several submissions: ${listed(works)}`);
      // Beside sections, `Tue/s03/work.py` may be a section of one student.
    } else if (only !== undefined && sections.length > 0) flag(`it may be a section that holds only ${only}`);
  }
  for (const { name, parts } of sections) {
    search.sections.push(name);
    for (const student of await studentsAmong(await submittedIn(parts, search), search))
      students.push({ ...student, section: student.section ? `${name}/${student.section}` : name });
  }
  return students;
}

/** Students of two sections may bear one id, and must not become one. */
function keptApart(students: Student[]): Student[] {
  for (const [id, all] of groupBy(students, (student) => student.id)) {
    for (const [index, student] of all.length > 1 ? all.entries() : []) {
      const isPlaced = all.filter(({ section }) => section === student.section).length === 1;
      student.id = isPlaced ? [student.section ?? [], id].flat().join("/") : `${id} (${index + 1})`;
      if (student.name === id) student.name = student.id;
      // The import files must not give one student two grades.
      for (const key of ["canvasId", "campusId", "moodleId", "login"] as const) student[key] = undefined;
      student.flags.push(`${id} is in the download more than once. Each has its own row.`);
    }
  }
  return students;
}
