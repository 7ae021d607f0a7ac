import { resolve } from "node:path";
import { loadAssignment } from "../library/assignments.ts";
import type { Judges } from "../model/judge.ts";
import { UsageError } from "../support/errors.ts";
import { starterOf, termsOf } from "./plan/course.ts";
import type { Plan } from "./plan/plan.ts";
import type { StoredDecision } from "./records/record.ts";
import { type Row, rowOf } from "./records/row.ts";
import type { Names } from "./sheets/adjustments.ts";
import { Directory } from "./sheets/directory.ts";
import { readRoster } from "./sheets/roster.ts";
import { fileNamesOf } from "./store/file-names.ts";
import { Journal } from "./store/journal.ts";
import { earlierManifest, type FolderManifest, isOutputFolder, MANIFEST } from "./store/manifest.ts";
import { readIn, studentPaths } from "./store/output-folder.ts";
import { readSettings, SETTINGS, withOwnSheet } from "./store/settings.ts";
import { readRecord } from "./store/student-files.ts";

/** An output folder as the last run left it. */
export interface ClassState {
  plan: Omit<Plan, "tasks">;
  /** As it was when this state was read. The history and the changes of a sitting go by it. */
  manifest: FolderManifest;
  /** The text of the manifest and the settings, by which another program's work shows. */
  stamp: string;
  rows: Row[];
  places: Map<string, number>;
  /** For each row, the adjustments that its record was made with. */
  made: StoredDecision[][];
  names: Names;
}

/** The files that change when any run ends or begins, or another review brings a sheet. */
export const STAMPED: readonly string[] = [MANIFEST, SETTINGS];

/** Their text. */
export const stampOf = (out: string): string => STAMPED.map((path) => readIn(out, path)).join();

/** Reads an output folder, which must hold a finished run. `adjustments` join the sheets that it remembers. */
export async function readState(
  out: string,
  { adjustments = [], judges }: { adjustments?: readonly string[]; judges?: Judges },
): Promise<ClassState> {
  const again = (problem: string): UsageError =>
    new UsageError(`${problem} Run shipshape grade with --out ${out} first.`);
  const stamp = stampOf(out);
  const manifest = isOutputFolder(out) ? earlierManifest(out).manifest : undefined;
  if (!manifest) throw again(`${out} holds no graded class.`);
  const remembered = readSettings(out);
  if (!remembered?.assignment)
    throw new UsageError(
      `${out} does not remember its download and its sheets. Run shipshape grade with --out ${out} first, and give it the download, roster, adjustments and other options of the last run.`,
    );
  if (!manifest.finished) throw again(`The last run in ${out} has not finished.`);
  const { layout, fingerprint, warnings } = manifest.finished;
  const assignment = await loadAssignment(remembered.assignment, judges);
  if (assignment.fingerprint !== fingerprint)
    throw again("The assignment has changed since the class was graded.");
  const sheets = withOwnSheet(resolve(out), [
    ...remembered.adjustments,
    ...adjustments.map((sheet) => resolve(sheet)),
  ]);
  const settings = { ...remembered, adjustments: sheets };

  const journal = new Journal(out);
  const made: StoredDecision[][] = [];
  const rows = fileNamesOf(manifest.grades.map(({ id }) => id)).map((fileName) => {
    const { result } = studentPaths(fileName);
    const content = readIn(out, result);
    const record = content && journal.isOurs(result, content) && readRecord(() => content, fileName);
    if (!record) throw again(`${result} was changed or lost.`);
    made.push(record.decisions ?? []);
    return rowOf(record, fileName);
  });
  const students = rows.map(({ student }) => student);
  const places = new Map(students.map(({ id }, place) => [id, place]));
  const former = (manifest.gone ?? []).filter(({ id }) => !places.has(id));
  const terms = termsOf(settings);
  const starter = await starterOf(remembered.assignment);
  const roster = settings.roster === undefined ? undefined : readRoster(settings.roster);
  const plan = {
    ...terms,
    roster,
    assignment,
    settings,
    layout,
    starter,
    former,
    warnings,
    sheetWarnings: [],
  };
  const names = { assignment, due: terms.due, students, directory: new Directory(students), former };
  return { plan, manifest, stamp, rows, places, made, names };
}
