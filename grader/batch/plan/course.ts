import type { ClassList } from "../../intake/download/list-students.ts";
import { assignmentFolder, readAssignmentFiles } from "../../library/assignments.ts";
import { UsageError } from "../../support/errors.ts";
import { toText } from "../../support/files.ts";
import { parseDeadline, type Terms } from "../records/deadline.ts";
import type { Settings } from "../store/settings.ts";

/** The deadline and what lateness costs, checked. */
export function termsOf({ due: written, grace, latePenalty }: Settings): Terms {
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
    `--due "${written}" is not a date and time. Write it year first, as in "2031-03-04 23:59" or 2031-03-04T23:59:59-07:00.`,
  );
}

/** What staff should know of how the download's times met the deadline. */
export function timeWarnings({ layout, students }: ClassList, { due, latePenalty }: Terms): string[] {
  if (!due) return [];
  const times = students.flatMap(({ attempts }) => attempts.flatMap(({ time }) => time ?? []));
  if (times.length === 0) {
    const penalty = latePenalty ? " No late penalty was applied: use percent adjustments." : "";
    return layout === "canvas"
      ? [
          `Canvas gives no times, so its own LATE marks decided what was on time, not the time in --due.${penalty}`,
        ]
      : [`This download gives no times, so --due had no effect.${penalty}`];
  }
  const hasZones = /(?:Z|[+-]\d\d:\d\d)$/.test(times[0] ?? "");
  if (due.offset && !hasZones)
    return [`The download's times name no zone, and were read in the zone of --due (${due.offset}).`];
  if (due.offset || !hasZones) return [];
  const { timeZone } = new Intl.DateTimeFormat().resolvedOptions();
  return [`--due names no zone, and was read in this computer's zone (${timeZone}).`];
}

/** The text of each source file in an assignment's starter. */
export async function starterOf(idOrFolder: string): Promise<string[]> {
  const isStarter = (path: string): boolean => /^starter\/.*\.(?:py|[jt]s)$/.test(path);
  const files = await readAssignmentFiles(await assignmentFolder(idOrFolder), isStarter);
  return [...files.values()].map(toText);
}
