import { basename, resolve } from "node:path";
import type { Archive } from "../../intake/download/archive.ts";
import { listStudents } from "../../intake/download/list-students.ts";
import type { Student } from "../../intake/download/student.ts";
import { loadAssignment, loadBundledManifests } from "../../library/assignments.ts";
import type { Identity } from "../../model/identity.ts";
import type { Judges } from "../../model/judge.ts";
import { UsageError } from "../../support/errors.ts";
import { hasWork } from "../records/record.ts";
import { Directory } from "../sheets/directory.ts";
import { joinRoster } from "../sheets/join-roster.ts";
import { readRoster } from "../sheets/roster.ts";
import { fileNamesOf } from "../store/file-names.ts";
import type { FolderManifest } from "../store/manifest.ts";
import type { Settings } from "../store/settings.ts";
import { starterOf, termsOf, timeWarnings } from "./course.ts";
import type { Course, Listing } from "./plan.ts";
import { assignmentIdOf } from "./which-assignment.ts";

/** Works out who is to be graded on what. It reads no sheet of adjustments, and writes nothing. */
export async function planClass(
  archive: Archive,
  settings: Settings,
  earlier?: FolderManifest,
  judges?: Judges,
): Promise<Listing> {
  const terms = termsOf(settings);
  const roster = settings.roster === undefined ? undefined : readRoster(settings.roster);
  const named =
    settings.assignment === undefined ? undefined : await loadAssignment(settings.assignment, judges);
  const possible = named ? [named] : await loadBundledManifests();
  const onRoster = roster && new Directory(roster.entries);
  const downloadName = basename(resolve(settings.download)).replace(/\.zip$/i, "");
  const list = await listStudents(archive.entries, downloadName, {
    assignments: possible,
    isOnRoster: (name) => onRoster !== undefined && onRoster.find(name).length > 0,
  });
  if (list.students.length === 0)
    throw new UsageError([`There are no submissions in ${settings.download}.`, ...list.warnings].join(" "));
  const downloads = list.students.map(({ attempts }) => ({ attempts, isInZip: archive.isZip }));
  const source = settings.assignment ?? (await assignmentIdOf(downloads, possible));
  const course: Course = {
    ...terms,
    assignment: named ?? (await loadAssignment(source, judges)),
    settings: { ...settings, assignment: source },
    layout: list.layout,
    roster,
    starter: await starterOf(source),
  };

  const byId = new Intl.Collator("en", { numeric: true }).compare;
  const students = (roster ? joinRoster(list, roster) : list.students).sort(
    (a, b) => byId(a.id, b.id) || (a.id < b.id ? -1 : 1),
  );
  const directory = new Directory(students);
  const { hadWork, former, absent } = earlierWork(students, directory, earlier);
  const warnings = [...list.warnings, ...timeWarnings({ ...list, students }, terms)];
  const fileNames = fileNamesOf(students.map(({ id }) => id));
  return {
    plan: { ...course, former, absent, warnings, sheetWarnings: [] },
    students,
    fileNames,
    hadWork,
    isInZip: archive.isZip,
  };
}

/** Finds again those who had work in earlier runs. Without it, a student stands under the roster's id, not the LMS's. */
function earlierWork(
  students: readonly Student[],
  directory: Directory<Student>,
  earlier?: FolderManifest,
): { hadWork: Set<Student>; former: Identity[]; absent: Identity[] } {
  const byId = new Map(students.map((student) => [student.id, student]));
  const workers = [
    ...(earlier?.grades.filter(({ status }) => hasWork(status)) ?? []),
    ...(earlier?.gone ?? []),
  ];
  const ids = new Set(workers.map(({ id }) => id));
  const hadWork = new Set<Student>();
  const former: Identity[] = [];
  for (const { id, name } of workers) {
    const renamed = (): Student | undefined =>
      [...directory.withId(id), ...directory.withName(name)].find(
        (one) => !ids.has(one.id) && !hadWork.has(one),
      );
    const student = byId.get(id) ?? renamed();
    if (student) hadWork.add(student);
    else former.push({ id, name });
  }
  const absent = earlier?.grades.filter(({ id }) => !ids.has(id) && !byId.has(id)) ?? [];
  return { hadWork, former, absent };
}
