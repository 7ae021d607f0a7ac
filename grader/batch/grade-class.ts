import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { openRunner } from "../runners/open-runner.ts";
import type { Runner } from "../runners/protocol.ts";
import { UsageError } from "../support/errors.ts";
import { flagSameWork, runTasks } from "./grading/run-tasks.ts";
import { openDownload } from "./plan/open-download.ts";
import type { ClassOptions } from "./plan/options.ts";
import { planClass } from "./plan/plan-class.ts";
import { otherAssignmentIn } from "./plan/which-assignment.ts";
import type { ClassSummary } from "./records/summary.ts";
import { earlierManifest, FOLDER_FORMAT, MANIFEST, refusal } from "./store/manifest.ts";
import { OutputFolder } from "./store/output-folder.ts";
import {
  isAmong,
  OWN_SHEET,
  recallSettings,
  SETTINGS,
  type Settings,
  settingsText,
} from "./store/settings.ts";
import { writeClassFiles } from "./write-class.ts";

/** Opens a runner for a class. */
export type RunnerOpener = (settings: Settings) => Promise<Runner>;

/** A class's code runs contained, or not at all, unless staff say otherwise. */
export const openClassRunner: RunnerOpener = ({ python, isolation }) => openRunner({ python, isolation });

/** How many submissions run at once, unless staff say. */
export const defaultJobs = (): number => Math.min(8, availableParallelism());

/** Grades a folder or zip of submissions, or an LMS's export, and writes the grades, the feedback and the report. */
export async function gradeClass(
  path: string,
  options: ClassOptions,
  newRunner = openClassRunner,
): Promise<ClassSummary> {
  const { out, jobs = defaultJobs(), forget, judges, signal, onProgress } = options;
  if (!Number.isInteger(jobs) || jobs < 1)
    throw new UsageError(`jobs must be a whole number from 1 up, not ${jobs}.`);
  if (out === "") throw new UsageError("--out needs the name of a folder.");
  const given = givenSettings(path, options);
  const { settings, notes } = forget ? { settings: given, notes: [] } : recallSettings(out, given);
  const archive = await openDownload(settings, out);
  let output: OutputFolder | undefined;
  try {
    const { manifest: earlier, isRebuilt } = earlierManifest(out);
    if (isRebuilt) notes.push(`${MANIFEST} was damaged or lost, and is made again from the results.`);
    if (earlier?.edition && !forget && !existsSync(join(out, SETTINGS)) && settings.adjustments.length === 0)
      notes.push(`${out} remembers no adjustments. If its last run had any, give them again.`);
    const plan = await planClass(archive, settings, earlier, judges);
    // Graded as the remembered assignment, next week's download would replace this week's grades.
    const isRecalled = settings.assignment !== options.assignment;
    const id = (isRecalled && (await otherAssignmentIn(plan))) || plan.assignment.id;
    if (earlier && earlier.assignment !== id)
      throw refusal(out, `holds the grades of ${earlier.assignment}, not ${id}`);

    output = await OutputFolder.claim(
      out,
      earlier ?? { format: FOLDER_FORMAT, assignment: id, edition: 0, grades: [] },
      options,
    );
    await output.begin();
    await output.write(SETTINGS, settingsText(out, plan.settings));
    if (existsSync(join(out, OWN_SHEET)) && !isAmong(join(out, OWN_SHEET), settings.adjustments)) {
      await output.remove(OWN_SHEET);
      notes.push(
        `The decisions in ${OWN_SHEET} no longer count. The sheet is now in ${join(out, output.history)}.`,
      );
    }
    // First, since on some disks a retired "Ada" and a new "ada" are one file.
    await output.retireAllBut(new Set(plan.tasks.map(({ fileName }) => fileName)));
    const run = { jobs, signal, onProgress, newRunner: () => newRunner(settings) };
    const { rows, reused } = await runTasks(plan, plan.tasks, output, run);
    await flagSameWork(rows, output);
    return { ...(await writeClassFiles(plan, rows, output, notes)), reused };
  } catch (error) {
    // What went wrong may lie in a setting that this command did not give.
    if (error instanceof UsageError && notes[0]) error.message += `\n${notes[0]}`;
    throw error;
  } finally {
    await output?.close();
    archive.close();
  }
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
