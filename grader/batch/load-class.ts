// A class from its output folder, without the download.
import { existsSync } from "node:fs";
import { loadAssignment } from "../library/assignments.ts";
import type { Judges } from "../model/judge.ts";
import { UsageError } from "../support/errors.ts";
import { parsedJson } from "../support/json.ts";
import { GradedClass } from "./graded-class.ts";
import { starterOf, termsOf } from "./plan/course.ts";
import { openDownload } from "./plan/open-download.ts";
import { CLASS, type Listing, type StoredClass } from "./plan/plan.ts";
import { planClass } from "./plan/plan-class.ts";
import { readRoster } from "./sheets/roster.ts";
import { readIn } from "./store/disk.ts";
import { STORE } from "./store/manifest.ts";
import { readSettings, type Settings } from "./store/settings.ts";
import { Store } from "./store/store.ts";

type Remembered = Settings & { assignment: string };

/** Where `grade` leaves what it found in the download. */
export const CLASS_FILE: string = `${STORE}/${CLASS}.json`;

/** The error for a folder that `review` cannot open as it is. */
export const gradeFirst = (out: string, problem: string, advice = ""): UsageError =>
  new UsageError(`${problem} Run shipshape grade with --out ${out} first${advice}.`);

/** The settings of the last run. */
export function settingsOf(out: string): Remembered {
  const settings = readSettings(out);
  if (settings?.assignment) return { ...settings, assignment: settings.assignment };
  const advice = ", and give it the download, roster, adjustments and other options of the last run";
  throw gradeFirst(out, `${out} does not remember its download and its sheets.`, advice);
}

/** The class that the last run took in. It has no rows until it is updated. */
export async function loadClass(out: string, settings: Remembered, judges?: Judges): Promise<GradedClass> {
  const stored = parsedJson(readIn(out, CLASS_FILE)?.toString() ?? "") as StoredClass | undefined;
  if (!stored) throw gradeFirst(out, `The last run in ${out} has not finished, or was an earlier version's.`);
  const { members, fingerprint, ...found } = stored;
  const assignment = await loadAssignment(settings.assignment, judges);
  if (assignment.fingerprint !== fingerprint)
    throw gradeFirst(out, "The assignment has changed since the class was graded.");
  const roster = settings.roster === undefined ? undefined : readRoster(settings.roster);
  const starter = await starterOf(settings.assignment);
  const plan = { ...termsOf(settings), ...found, assignment, settings, roster, starter, sheetWarnings: [] };
  return new GradedClass(plan, members, new Store(out, plan), (work) => withDownload(out, judges, work));
}

/** Does some work with the download of the last run open. */
export async function withDownload<Value>(
  out: string,
  judges: Judges | undefined,
  work: (listing: Listing) => Promise<Value>,
): Promise<Value> {
  const settings = settingsOf(out);
  if (!existsSync(settings.download))
    throw new UsageError(
      `To choose a file, the download must be at ${settings.download}. Put it back, or run shipshape grade on it.`,
    );
  const archive = await openDownload(settings, out);
  try {
    return await work(await planClass(archive, settings, undefined, judges));
  } finally {
    archive.close();
  }
}
