// Who is in a download, and which assignment their work is for.
import { existsSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { detectAssignment } from "../../intake/detect-assignment.ts";
import { type Archive, openFolderArchive, openZipArchive } from "../../intake/download/archive.ts";
import { type ClassList, listStudents } from "../../intake/download/list-students.ts";
import { noSuchPath } from "../../intake/read-path.ts";
import { loadBundledManifests } from "../../library/assignments.ts";
import { assignmentChoices } from "../../library/prepare-work.ts";
import type { Assignment } from "../../model/assignment.ts";
import { UsageError } from "../../support/errors.ts";
import { Directory } from "../sheets/directory.ts";
import { joinRoster } from "../sheets/join-roster.ts";
import { readRoster } from "../sheets/roster.ts";
import { isOutputFolder } from "../store/manifest.ts";
import type { Settings } from "../store/settings.ts";
import type { Course } from "./course.ts";
import { uploadOf } from "./earlier-attempts.ts";

const ENOUGH_VOTES = 25;

/** Refuses a path that cannot be a class's download. */
export function checkDownload(path: string, out: string): void {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw noSuchPath(path);
  if (!stats.isDirectory() && (!stats.isFile() || /\.(?:py|[jt]s)$/i.test(path)))
    throw new UsageError(`${path} is not a folder or a zip. For one file, use shipshape check.`);
  if ((existsSync(out) && realpathSync(out) === realpathSync(path)) || isOutputFolder(path))
    throw new UsageError(
      `${path} cannot hold both the submissions and the results. Give --out a folder of its own.`,
    );
}

/** In a folder, the output of this or an earlier run is never taken for a submission. */
async function openArchive({ download, roster, adjustments }: Settings, out: string): Promise<Archive> {
  if (!statSync(download).isDirectory()) return openZipArchive(download);
  const root = realpathSync(download);
  const own = [out, roster ?? "", ...adjustments].filter(existsSync).map((file) => realpathSync(file));
  // Only at the top: deeper down, a student could hand in something that looks like our output.
  const isOutput = (file: string): boolean => dirname(file) === root && isOutputFolder(file);
  return openFolderArchive(
    root,
    (file, entry) => own.includes(file) || (entry.isDirectory() && isOutput(file)),
  );
}

/** Does some work with the download open, and its students in their order. It reads no sheet of adjustments. */
export async function withStudents<Value>(
  out: string,
  { settings, roster }: Pick<Course, "settings" | "roster">,
  assignments: Assignment[],
  work: (list: ClassList) => Promise<Value>,
): Promise<Value> {
  const archive = await openArchive(settings, out);
  try {
    const onRoster = new Directory(roster?.entries ?? []);
    const name = basename(resolve(settings.download)).replace(/\.zip$/i, "");
    const isOnRoster = (text: string): boolean => onRoster.find(text).length > 0;
    const list = await listStudents(archive.entries, name, { assignments, isOnRoster });
    if (list.students.length === 0)
      throw new UsageError([`There are no submissions in ${settings.download}.`, ...list.warnings].join(" "));
    const byId = new Intl.Collator("en", { numeric: true }).compare;
    const students = roster ? joinRoster(list, roster) : list.students;
    students.sort((a, b) => byId(a.id, b.id) || (a.id < b.id ? -1 : 1));
    return await work({ ...list, students });
  } finally {
    archive.close();
  }
}

async function likeliestId({ students }: ClassList, among: Assignment[]): Promise<string | undefined> {
  const votes = new Map<string, number>();
  for (const { attempts } of students) {
    const upload = await uploadOf(attempts.at(-1) ?? { parts: [] });
    const id = upload && detectAssignment(among, upload)?.id;
    if (id === undefined) continue;
    votes.set(id, (votes.get(id) ?? 0) + 1);
    if (votes.get(id) === ENOUGH_VOTES) break;
  }
  const [[id, most] = ["", 0], [, next] = ["", 0]] = [...votes].sort((a, b) => b[1] - a[1]);
  return most > next ? id : undefined;
}

/** The bundled assignment that most students' files are for. */
export async function assignmentIn(out: string, settings: Settings): Promise<string> {
  const bundled = await loadBundledManifests();
  const roster = settings.roster === undefined ? undefined : readRoster(settings.roster);
  const id = await withStudents(out, { settings, roster }, bundled, (list) => likeliestId(list, bundled));
  if (id) return id;
  throw new UsageError(
    `Cannot tell which assignment these submissions are for. Name one:${assignmentChoices(bundled)}`,
  );
}

/** The id of this assignment, unless most students' files are for a bundled one that asks for other code. */
export async function likelierId(list: ClassList, assignment: Assignment): Promise<string> {
  if (assignment.files.length === 0) return assignment.id;
  const others = (await loadBundledManifests()).filter(
    ({ files }) => !files.some((file) => assignment.files.includes(file)),
  );
  return (await likeliestId(list, [assignment, ...others])) ?? assignment.id;
}
