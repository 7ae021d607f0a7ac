import { basename, resolve } from "node:path";
import type { Archive } from "../../intake/download/archive.ts";
import { listStudents } from "../../intake/download/list-students.ts";
import type { Student } from "../../intake/download/student.ts";
import { loadAssignment, loadBundledManifests } from "../../library/assignments.ts";
import type { Identity } from "../../model/identity.ts";
import type { Judges } from "../../model/judge.ts";
import { UsageError } from "../../support/errors.ts";
import { hasWork } from "../records/record.ts";
import { readAdjustments, throwProblems } from "../sheets/adjustments.ts";
import { Directory } from "../sheets/directory.ts";
import { joinRoster } from "../sheets/join-roster.ts";
import { readRoster } from "../sheets/roster.ts";
import { fileNamesOf } from "../store/file-names.ts";
import type { FolderManifest } from "../store/manifest.ts";
import type { Settings } from "../store/settings.ts";
import { ChoiceError, choiceOf } from "./chosen-files.ts";
import { starterOf, termsOf, timeWarnings } from "./course.ts";
import type { Course, Plan, Task } from "./plan.ts";
import { assignmentIdOf } from "./which-assignment.ts";

/** Works out who is to be graded on what, and checks every input, so that a mistake stops the run before it writes. */
export async function planClass(
  archive: Archive,
  settings: Settings,
  earlier?: FolderManifest,
  judges?: Judges,
): Promise<Plan> {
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
  const { hadWork, former } = earlierWork(students, directory, earlier);
  const decided = readAdjustments(settings.adjustments, {
    ...course,
    students,
    directory,
    former: [...former, ...(earlier?.grades ?? [])],
  });
  const fileNames = fileNamesOf(students.map(({ id }) => id));
  const problems: [string, string][] = [];
  const tasks: Task[] = [];
  for (const [index, student] of students.entries()) {
    const { attempts, flags, ...identity } = student;
    const adjustments = decided.byId.get(student.id) ?? [];
    try {
      const choice = await choiceOf(course, student, adjustments, archive.isZip);
      const download = { attempts, flags, choice, isInZip: archive.isZip };
      tasks.push({
        student: identity,
        fileName: fileNames[index] ?? "",
        adjustments,
        hadWork: hadWork.has(student),
        download,
      });
    } catch (error) {
      if (!(error instanceof ChoiceError)) throw error;
      problems.push([error.sheet, error.message]);
    }
  }
  throwProblems(problems);
  const warnings = [...list.warnings, ...timeWarnings({ ...list, students }, terms)];
  return { ...course, tasks, former, warnings, sheetWarnings: decided.warnings };
}

/** Finds again those who had work in earlier runs. Without it, a student stands under the roster's id, not the LMS's. */
function earlierWork(
  students: readonly Student[],
  directory: Directory<Student>,
  earlier?: FolderManifest,
): { hadWork: Set<Student>; former: Identity[] } {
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
  return { hadWork, former };
}
