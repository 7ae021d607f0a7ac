import { existsSync } from "node:fs";
import { join } from "node:path";
import type { ClassList } from "../intake/download/list-students.ts";
import { UsageError } from "../support/errors.ts";
import { CLASS, GradedClass } from "./graded-class.ts";
import { CHOSEN, choicesOf } from "./plan/chosen-files.ts";
import { type Course, courseOf } from "./plan/course.ts";
import { assignmentIn, checkDownload, likelierId, withStudents } from "./plan/download.ts";
import type { ClassOptions } from "./plan/options.ts";
import { findingsIn, membersOf, type StoredClass } from "./plan/take-in.ts";
import type { Graded } from "./records/record.ts";
import type { ClassSummary } from "./records/summary.ts";
import type { RunnerOpener } from "./run-code.ts";
import { namesOf, readAdjustments, refuseClashes } from "./sheets/adjustments.ts";
import { readJson, removeEmpty } from "./store/disk.ts";
import { fileNamesOf, studentPaths } from "./store/file-names.ts";
import { HandRows } from "./store/hand-rows.ts";
import { MANIFEST, refusal } from "./store/manifest.ts";
import { migrateFolder } from "./store/migrate.ts";
import { OutputFolder } from "./store/output-folder.ts";
import { withdrawClassFiles, withdrawStudents } from "./store/rendered-files.ts";
import {
  givenSettings,
  isAmong,
  OWN_SHEET,
  recallSettings,
  SETTINGS,
  settingsText,
} from "./store/settings.ts";
import { Store } from "./store/store.ts";
import { endEdition, writeClassFiles } from "./write-class.ts";

/** Grades a folder or zip of submissions, or an LMS's export, and writes the grades, the feedback and the report. */
export async function gradeClass(
  path: string,
  options: ClassOptions,
  newRunner?: RunnerOpener,
): Promise<ClassSummary> {
  const { out, jobs = 1, forget, judges, signal } = options;
  if (!Number.isInteger(jobs) || jobs < 1)
    throw new UsageError(`jobs must be a whole number from 1 up, not ${jobs}.`);
  if (out === "") throw new UsageError("--out needs the name of a folder.");
  const given = givenSettings(path, options);
  checkDownload(path, out);
  const isNew = !existsSync(out);
  const output = await OutputFolder.claim(out, options);
  const earlier = output.manifest;
  const notes: string[] = [];
  try {
    const settings = forget ? given : recallSettings(out, given, notes);
    if (output.isRebuilt) notes.push(`${MANIFEST} was damaged or lost, and is made again from the results.`);
    if (earlier.edition && !forget && !output.has(SETTINGS) && settings.adjustments.length === 0)
      notes.push(`${out} remembers no adjustments. If its last run had any, give them again.`);
    const source = settings.assignment ?? (await assignmentIn(out, settings));
    const course = await courseOf({ ...settings, assignment: source }, judges);
    const { assignment } = course;
    const graded = await withStudents(out, course, [assignment], async (list) => {
      // Graded as the remembered assignment, next week's download would replace this week's grades.
      const id =
        settings.assignment === given.assignment ? assignment.id : await likelierId(list, assignment);
      if (earlier.assignment && earlier.assignment !== id)
        throw refusal(out, `holds the grades of ${earlier.assignment}, not ${id}`);
      return takeIn({ ...course, ...findingsIn(list, course, earlier) }, list, output, notes, signal);
    });

    const keys = graded.members.map(
      ({ fileName }) => readJson<Graded>(out, studentPaths(fileName).result)?.grading?.key,
    );
    await graded.update(output, { ...options, newRunner });
    graded.store.prune();
    const summary = await writeClassFiles(graded, output);
    await endEdition(graded, output);
    const reused = graded.rows.filter((row, place) => row.graded && row.graded.key === keys[place]);
    return { ...summary, warnings: [...notes, ...summary.warnings], reused: reused.length };
  } catch (error) {
    // What went wrong may lie in a setting that this command did not give.
    if (error instanceof UsageError && notes[0]) error.message += `\n${notes[0]}`;
    throw error;
  } finally {
    await output.close();
    if (isNew && !output.has(MANIFEST)) removeEmpty(out);
  }
}

/** Checks the sheets, takes away all that the new download may outdate, and puts its hand-ins in the store. */
async function takeIn(
  course: Course,
  { students }: ClassList,
  output: OutputFolder,
  notes: string[],
  signal?: AbortSignal,
): Promise<GradedClass> {
  const { assignment, settings, layout, former, absent, warnings } = course;
  const { root, manifest } = output;
  const store = new Store(root, course);
  const handRows = new HandRows(store);
  if (!handRows.wasStored) await migrateFolder(output, store, handRows);
  handRows.follow(students);
  const { byId: rows } = readAdjustments(settings.adjustments, namesOf(course, students), handRows);
  refuseClashes(rows, students);
  const choices = await choicesOf(course, students, rows);

  const before = store.get<StoredClass>(CLASS)?.members ?? [];
  await withdrawClassFiles(output);
  store.drop(`${CLASS}.json`);
  store.drop(CHOSEN);
  await output.save({ assignment: assignment.id });
  for (const { id } of students) handRows.prune(id, rows.get(id) ?? []);
  await handRows.save();
  await output.write(SETTINGS, settingsText(root, settings));
  if (output.has(OWN_SHEET) && !isAmong(join(root, OWN_SHEET), settings.adjustments)) {
    await output.remove(OWN_SHEET);
    notes.push(
      `The decisions in ${OWN_SHEET} no longer count. The sheet is now in ${join(root, output.history)}.`,
    );
  }
  await withdrawStudents(output, fileNamesOf(students.map(({ id }) => id)));
  await output.save();

  const members = await membersOf(students, store, { manifest, before }, { rows, choices }, signal);
  const findings = { layout, former, absent, warnings };
  await store.put(CLASS, { fingerprint: assignment.fingerprint, findings, members } satisfies StoredClass);
  return new GradedClass(root, store, members);
}
