import type { DownloadLayout, Identity } from "../../model/identity.ts";
import { groupBy } from "../../support/group-by.ts";
import type { ListedFile } from "../upload.ts";

/** One student, with what they handed in. */
export interface Student extends Identity {
  /** Oldest first. None for a student who is only on the roster. */
  attempts: Attempt[];
  /** Why this may not be their work. Their score waits until staff have seen these. */
  flags: string[];
  /** What else staff should know of how they were identified. */
  remarks: string[];
}

/** What was handed in at one time. */
export interface Attempt {
  /** ISO 8601, with an offset only if the export gives one. */
  time?: string;
  /** What stands where the export should give its time, if that cannot be read. */
  unreadTime?: string;
  /** When its files were uploaded, where that is after `time`, which is then an earlier hand-in's. */
  uploadTime?: string;
  /** The student's own deadline in the LMS, written year first. */
  extendedTo?: string;
  /** The LMS's own mark. */
  isLate?: boolean;
  parts: Part[];
  /** The LMS adds `-1` to the name of a file that is handed in again. */
  isRenumbered?: true;
  /** The times of other attempts that the export lists but does not hold. */
  otherTimes?: string[];
  /** Its one file bears the student's name, not the assignment's. */
  isOneFile?: true;
}

/** A file of the download, under the path that its student gave it. */
export interface Part {
  path: string;
  entry: ListedFile;
}

/** A file or folder at the top of the download. A file's one part has an empty path. */
export interface Item {
  name: string;
  isFolder: boolean;
  parts: Part[];
}

/** The files and folders at the top of some parts. */
export function itemsOf(parts: readonly Part[]): Item[] {
  const tops = groupBy(
    parts.filter(({ path }) => path !== ""),
    ({ path }) => path.slice(0, path.indexOf("/") + 1) || path,
  );
  return [...tops].map(([top, inside]) => ({
    name: top.replace(/\/$/, ""),
    isFolder: top.endsWith("/"),
    parts: inside.map(({ path, entry }) => ({ path: path.slice(top.length), entry })),
  }));
}

/** An item's files. One that is itself a file stands under `fileName`, or else its own name, unhidden. */
export const partsOf = (item: Item, fileName = item.name.replace(/^\.+/, "")): Part[] =>
  item.isFolder ? item.parts : item.parts.map(({ entry }) => ({ path: fileName, entry }));

/** The student of this id, who is added if new. */
export function studentIn(students: Map<string, Student>, identity: Identity): Student {
  const student = students.get(identity.id) ?? { ...identity, attempts: [], flags: [], remarks: [] };
  students.set(identity.id, student);
  return student;
}

/** The same for an id that was read from a file's name. Two people who seem to share it must not become one. */
export function namedStudentIn(students: Map<string, Student>, identity: Identity): Student {
  const first = studentIn(students, identity);
  if (first.name === identity.name) return first;
  const other = studentIn(students, { ...identity, id: `${identity.id} (${identity.name})` });
  for (const student of [first, other]) {
    student.canvasId = undefined;
    student.moodleId = undefined;
    student.flags = [`The download has more than one name with the id ${identity.id}. Each has its own row.`];
  }
  return other;
}

/** Adds files to a student's attempt of this local time, which is put in its place if new. */
export function addToAttempt({ attempts }: Student, time: string, parts: Part[]): void {
  const attempt = attempts.find((other) => other.time === time);
  if (attempt) attempt.parts = attempt.parts.concat(parts);
  else attempts.push({ time, parts });
  attempts.sort((a, b) => ((a.time ?? "") < (b.time ?? "") ? -1 : 1));
}

/** How one LMS names what it exports. */
export interface Lms {
  name: Exclude<DownloadLayout, "plain">;
  recognises(item: Item): boolean;
  /** The students in the items that it recognises. */
  students(items: readonly Item[]): Student[] | Promise<Student[]>;
}
