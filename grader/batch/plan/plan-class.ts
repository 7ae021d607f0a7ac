import { realpathSync, statSync } from "node:fs";
import { basename, resolve } from "node:path";
import { detectAssignment } from "../../intake/detect-assignment.ts";
import { type Archive, openFolderArchive, openZipArchive } from "../../intake/download/archive.ts";
import { type ClassList, listStudents } from "../../intake/download/list-students.ts";
import type { Student } from "../../intake/download/student.ts";
import { parseTime, type Time } from "../../intake/download/time.ts";
import { noSuchPath } from "../../intake/read-path.ts";
import { loadAssignment, loadBundledOutlines } from "../../library/assignments.ts";
import type { Assignment } from "../../model/assignment.ts";
import type { Judges } from "../../model/judge.ts";
import { UsageError } from "../../support/errors.ts";
import { readAdjustments } from "../sheets/adjustments.ts";
import { Directory } from "../sheets/directory.ts";
import { joinRoster } from "../sheets/join-roster.ts";
import { readRoster } from "../sheets/roster.ts";
import { sheetError } from "../sheets/table.ts";
import { fileNamesOf } from "../store/file-names.ts";
import { isOutputFolder } from "../store/manifest.ts";
import { resolveChoice } from "./chosen-files.ts";
import { uploadOf } from "./earlier-attempts.ts";
import type { GradeClassOptions } from "./options.ts";
import type { Plan, Task } from "./plan.ts";

/** Opens a download. In a folder, the output of this or an earlier run is never taken for a submission. */
export async function openDownload(
  path: string,
  { out, roster, adjustments }: GradeClassOptions,
): Promise<Archive> {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw noSuchPath(path);
  if (!stats.isDirectory()) {
    if (stats.isFile() && !/\.(?:py|[jt]s)$/i.test(path)) return openZipArchive(path);
    throw new UsageError(`${path} is not a folder or a zip. For one file, use shipshape check.`);
  }
  const root = realpathSync(path);
  const own = [out, roster, adjustments].flatMap((file) =>
    file !== undefined && statSync(file, { throwIfNoEntry: false }) ? [realpathSync(file)] : [],
  );
  if (own.includes(root) || isOutputFolder(root)) {
    throw new UsageError(
      `${path} cannot hold both the submissions and the results. Give --out a folder of its own.`,
    );
  }
  // Only at the top: deeper down, a student could hand in something that looks like our output.
  const isOutput = (file: string): boolean => resolve(file, "..") === root && isOutputFolder(file);
  return openFolderArchive(
    root,
    (file, entry) => own.includes(file) || (entry.isDirectory() && isOutput(file)),
  );
}

/** Works out who is to be graded on what, and checks every input, so that a mistake stops the run before it writes. */
export async function planClass(
  path: string,
  archive: Archive,
  options: GradeClassOptions & { judges?: Judges },
): Promise<Plan> {
  const due = options.due === undefined ? undefined : dueTime(options.due);
  const roster = options.roster === undefined ? undefined : readRoster(options.roster);
  const named =
    options.assignment === undefined ? undefined : await loadAssignment(options.assignment, options.judges);
  const possible = named ? [named] : await loadBundledOutlines();
  const directory = roster && new Directory(roster.entries);
  const list = await listStudents(archive.entries, basename(resolve(path)).replace(/\.zip$/i, ""), {
    assignments: possible,
    isOnRoster: (name) => directory !== undefined && directory.find(name).length > 0,
  });
  if (list.students.length === 0)
    throw new UsageError([`There are no submissions in ${path}.`, ...list.warnings].join(" "));
  const assignment =
    named ?? (await loadAssignment(await detectedId(list.students, possible, archive.isZip), options.judges));
  const course = { assignment, due, isInZip: archive.isZip };

  const byId = new Intl.Collator("en", { numeric: true }).compare;
  const students = (roster ? joinRoster(list, roster) : list.students).sort(
    (a, b) => byId(a.id, b.id) || (a.id < b.id ? -1 : 1),
  );
  const decisions =
    options.adjustments === undefined
      ? undefined
      : readAdjustments(options.adjustments, students, assignment);
  const fileNames = fileNamesOf(students.map(({ id }) => id));
  const problems: string[] = [];
  const tasks: Task[] = [];
  for (const [index, student] of students.entries()) {
    const adjustments = decisions?.get(student) ?? [];
    try {
      const choice = await resolveChoice(course, student, adjustments);
      tasks.push({ student, fileName: fileNames[index] ?? "", adjustments, ...choice });
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      problems.push(error.message);
    }
  }
  if (problems.length > 0) throw sheetError(options.adjustments ?? "", problems);
  return {
    ...course,
    layout: list.layout,
    roster,
    tasks,
    warnings: [...list.warnings, ...dueWarnings(list, due)],
  };
}

function dueTime(text: string): Time {
  const time = parseTime(text);
  if (time) return time;
  throw new UsageError(
    `--due "${text}" is not a date and time. Write it year first, as in "2031-03-04 23:59" or 2031-03-04T23:59:59-07:00.`,
  );
}

function dueWarnings({ layout }: ClassList, due: Time | undefined): string[] {
  if (!due) return [];
  const zone = due.offset
    ? `the zone of --due (${due.offset})`
    : `this computer's zone (${new Intl.DateTimeFormat().resolvedOptions().timeZone})`;
  if (layout === "canvas")
    return ["Canvas gives no times, so its own LATE marks decided what was on time, not the time in --due."];
  if (layout === "d2l") return due.offset ? [`D2L's times name no zone, and were read in ${zone}.`] : [];
  if (layout === "gradescope") return due.offset ? [] : [`--due names no zone, and was read in ${zone}.`];
  return ["This download gives no times, so --due had no effect."];
}

const ENOUGH_VOTES = 25;

/** The assignment that most students' files are for. */
async function detectedId(
  students: readonly Student[],
  outlines: readonly Assignment[],
  isInZip: boolean,
): Promise<string> {
  const votes = new Map(outlines.map(({ id }) => [id, 0]));
  for (const { attempts } of students) {
    const upload = await uploadOf(attempts.at(-1) ?? { parts: [] }, isInZip);
    const id = upload && detectAssignment(outlines, upload)?.id;
    if (id === undefined) continue;
    votes.set(id, (votes.get(id) ?? 0) + 1);
    if (votes.get(id) === ENOUGH_VOTES) break;
  }
  const [[id, most] = ["", 0], [, next] = ["", 0]] = [...votes].sort((a, b) => b[1] - a[1]);
  if (most > next) return id;
  const choices = outlines.map(
    (outline) => `\n  --assignment ${outline.id}  needs ${outline.files.join(", ")}`,
  );
  throw new UsageError(
    `Cannot tell which assignment these submissions are for. Name one:${choices.join("")}`,
  );
}
