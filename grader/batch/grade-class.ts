import { existsSync } from "node:fs";
import { UsageError } from "../support/errors.ts";
import { GradedClass } from "./graded-class.ts";
import { courseOf } from "./plan/course.ts";
import { assignmentIn, checkDownload, likelierId, withStudents } from "./plan/download.ts";
import type { ClassOptions } from "./plan/options.ts";
import { takeIn } from "./plan/take-in.ts";
import type { Graded } from "./records/record.ts";
import type { ClassSummary } from "./records/summary.ts";
import type { RunnerOpener } from "./run-code.ts";
import { readJson, removeEmpty } from "./store/disk.ts";
import { studentPaths } from "./store/file-names.ts";
import { MANIFEST, refusal } from "./store/manifest.ts";
import { OutputFolder } from "./store/output-folder.ts";
import { givenSettings, recallSettings, SETTINGS } from "./store/settings.ts";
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
    const { store, members } = await withStudents(out, course, [assignment], async (list) => {
      // Graded as the remembered assignment, next week's download would replace this week's grades.
      const id =
        settings.assignment === given.assignment ? assignment.id : await likelierId(list, assignment);
      if (earlier.assignment && earlier.assignment !== id)
        throw refusal(out, `holds the grades of ${earlier.assignment}, not ${id}`);
      return takeIn(course, list, output, { notes, signal });
    });

    const graded = new GradedClass(out, store, members);
    const keys = members.map(
      ({ fileName }) => readJson<Graded>(out, studentPaths(fileName).result)?.grading?.key,
    );
    await graded.update(output, { ...options, newRunner });
    store.prune();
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
