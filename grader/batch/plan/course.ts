import { assignmentFolder, loadAssignment, readAssignmentFiles } from "../../library/assignments.ts";
import type { Assignment } from "../../model/assignment.ts";
import type { DownloadLayout, Identity } from "../../model/identity.ts";
import type { Judges } from "../../model/judge.ts";
import { UsageError } from "../../support/errors.ts";
import { toText } from "../../support/files.ts";
import { parseDeadline, type Terms } from "../records/deadline.ts";
import { type Roster, readRoster } from "../sheets/roster.ts";
import type { Settings } from "../store/settings.ts";

/** What `grade` found of the class as a whole. */
export interface Findings {
  layout: DownloadLayout;
  /** Those who had work in an earlier run, and have no row now. */
  former: Identity[];
  /** Those who had a row without work in the last run, and have none now. */
  absent: Identity[];
  /** About the download. */
  warnings: string[];
}

/** All that is the same for every student. */
export interface Course extends Terms, Findings {
  assignment: Assignment;
  settings: Settings;
  roster?: Roster;
  /** The starter's code, which is nobody's own work. */
  starter: string[];
}

/** How each kind of download is named in reports. */
export const LAYOUT_NAMES: Record<DownloadLayout, string> = {
  gradescope: "a Gradescope export",
  canvas: "a Canvas download",
  d2l: "a D2L download",
  moodle: "a Moodle download",
  blackboard: "a Blackboard download",
  plain: "folders and files",
};

/** Reads and checks all that the settings name, but for the download and the sheets. */
export async function courseOf(
  settings: Settings & { assignment: string },
  judges?: Judges,
): Promise<Omit<Course, keyof Findings>> {
  const terms = termsOf(settings);
  const roster = settings.roster === undefined ? undefined : readRoster(settings.roster);
  const assignment = await loadAssignment(settings.assignment, judges);
  const isStarter = (path: string): boolean => /^starter\/.*\.(?:py|[jt]s)$/.test(path);
  const starter = await readAssignmentFiles(await assignmentFolder(settings.assignment), isStarter);
  return { ...terms, assignment, settings, roster, starter: [...starter.values()].map(toText) };
}

function termsOf({ due: written, grace, latePenalty }: Settings): Terms {
  if (latePenalty !== undefined && !(latePenalty >= 0 && latePenalty <= 100))
    throw new UsageError(`--late-penalty is a percentage from 0 to 100, not ${latePenalty}.`);
  if (grace !== undefined && !(Number.isInteger(grace) && grace >= 0))
    throw new UsageError(`--grace is a whole number of minutes, not ${grace}.`);
  if (written === undefined) {
    if (!latePenalty && !grace) return {};
    throw new UsageError(`${latePenalty ? "--late-penalty" : "--grace"} needs the deadline too: give --due.`);
  }
  const due = parseDeadline(written);
  if (due) return { due, grace, latePenalty: latePenalty || undefined };
  throw new UsageError(
    `--due "${written}" is not a date and time. Write it year first, as in "2031-03-04 23:59", "2031-03-04 23:59 America/Phoenix" or 2031-03-04T23:59:59-07:00.`,
  );
}
