import { existsSync } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import type { Archive } from "../intake/download/archive.ts";
import { UsageError } from "../support/errors.ts";
import { CHOSEN, GradedClass } from "./graded-class.ts";
import { choicesOf } from "./plan/chosen-files.ts";
import { findHandIn } from "./plan/find-hand-in.ts";
import { checkDownload, openDownload } from "./plan/open-download.ts";
import type { ClassOptions } from "./plan/options.ts";
import { CLASS, type Listing, type StoredClass } from "./plan/plan.ts";
import { planClass } from "./plan/plan-class.ts";
import { otherAssignmentIn } from "./plan/which-assignment.ts";
import type { Member } from "./records/hand-in.ts";
import type { ClassSummary } from "./records/summary.ts";
import type { RunnerOpener } from "./run-code.ts";
import { namesOf, readAdjustments, refuseClashes } from "./sheets/adjustments.ts";
import { removeEmpty } from "./store/disk.ts";
import { HandRows } from "./store/hand-rows.ts";
import { MANIFEST, refusal } from "./store/manifest.ts";
import { migrateFolder } from "./store/migrate.ts";
import { OutputFolder } from "./store/output-folder.ts";
import {
  isAmong,
  OWN_SHEET,
  recallSettings,
  SETTINGS,
  type Settings,
  settingsText,
} from "./store/settings.ts";
import { Store } from "./store/store.ts";
import { readResult, withdrawStudents } from "./store/student-files.ts";
import { endEdition, withdrawClassFiles, writeClassFiles } from "./write-class.ts";

/** Grades a folder or zip of submissions, or an LMS's export, and writes the grades, the feedback and the report. */
export async function gradeClass(
  path: string,
  options: ClassOptions,
  newRunner?: RunnerOpener,
): Promise<ClassSummary> {
  const { out, jobs = 1, forget, judges } = options;
  if (!Number.isInteger(jobs) || jobs < 1)
    throw new UsageError(`jobs must be a whole number from 1 up, not ${jobs}.`);
  if (out === "") throw new UsageError("--out needs the name of a folder.");
  const given = givenSettings(path, options);
  checkDownload(path, out);
  const isNew = !existsSync(out);
  const output = await OutputFolder.claim(out, options);
  const earlier = output.manifest;
  const notes: string[] = [];
  let archive: Archive | undefined;
  try {
    const { settings, notes: recalled } = forget
      ? { settings: given, notes: [] }
      : recallSettings(out, given);
    notes.push(...recalled);
    if (output.isRebuilt) notes.push(`${MANIFEST} was damaged or lost, and is made again from the results.`);
    if (earlier.edition && !forget && !output.has(SETTINGS) && settings.adjustments.length === 0)
      notes.push(`${out} remembers no adjustments. If its last run had any, give them again.`);
    archive = await openDownload(settings, out);
    const listing = await planClass(archive, settings, earlier, judges);
    // Graded as the remembered assignment, next week's download would replace this week's grades.
    const isRecalled = settings.assignment !== options.assignment;
    const id = (isRecalled && (await otherAssignmentIn(listing))) || listing.plan.assignment.id;
    if (earlier.assignment && earlier.assignment !== id)
      throw refusal(out, `holds the grades of ${earlier.assignment}, not ${id}`);

    const graded = await takeIn(listing, output, notes, options.signal);
    const keys = listing.fileNames.map((name) => readResult(output, name)?.grading?.key);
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
    archive?.close();
    await output.close();
    if (isNew && !output.has(MANIFEST)) removeEmpty(out);
  }
}

/** Checks the sheets, takes away all that the new download may outdate, and puts its hand-ins in the store. */
async function takeIn(
  listing: Listing,
  output: OutputFolder,
  notes: string[],
  signal?: AbortSignal,
): Promise<GradedClass> {
  const { plan, students, fileNames, isInZip } = listing;
  const { assignment, settings, layout, former, absent, warnings } = plan;
  const store = new Store(output.root, plan);
  const handRows = new HandRows(store);
  if (!handRows.wasStored) await migrateFolder(output, plan, store, handRows);
  const names = namesOf(plan, students);
  handRows.follow(students, names.directory);
  const { byId } = readAdjustments(settings.adjustments, names, handRows);
  refuseClashes(byId, students);
  await choicesOf(listing, byId);

  await withdrawClassFiles(output);
  store.drop(`${CLASS}.json`);
  store.drop(CHOSEN);
  await output.save({ assignment: assignment.id });
  for (const { id } of students) handRows.prune(id, byId.get(id) ?? [], settings.adjustments);
  await handRows.save();
  await output.write(SETTINGS, settingsText(output.root, settings));
  if (output.has(OWN_SHEET) && !isAmong(join(output.root, OWN_SHEET), settings.adjustments)) {
    await output.remove(OWN_SHEET);
    notes.push(
      `The decisions in ${OWN_SHEET} no longer count. The sheet is now in ${join(output.root, output.history)}.`,
    );
  }
  await withdrawStudents(output, fileNames);
  await output.save();

  const members: Member[] = [];
  for (const [place, one] of students.entries()) {
    const { attempts, flags, remarks, ...student } = one;
    const handIn = await findHandIn(plan, { attempts, isInZip }, store);
    members.push({
      student,
      fileName: fileNames[place] ?? "",
      doubts: [...flags, ...remarks],
      isInDoubt: flags.length > 0,
      hadWork: listing.hadWork.has(one),
      handIn,
    });
    await setImmediate();
    signal?.throwIfAborted();
  }
  const stored: StoredClass = {
    fingerprint: assignment.fingerprint,
    layout,
    former,
    absent,
    warnings,
    members,
  };
  await store.put(CLASS, stored);
  return new GradedClass(plan, members, store, (work) => work(listing));
}

function givenSettings(download: string, options: ClassOptions): Settings {
  const { assignment, roster, due, latePenalty, grace, outOf, seed, whitespace, python, isolation } = options;
  if (outOf !== undefined && !(outOf > 0 && Number.isFinite(outOf)))
    throw new UsageError(`--out-of is a number of points above 0, not ${outOf}.`);
  const adjustments = [...new Set([options.adjustments ?? []].flat())];
  return {
    download,
    assignment,
    roster,
    adjustments,
    due,
    latePenalty,
    grace,
    outOf,
    seed,
    whitespace,
    python,
    isolation,
  };
}
