import type { ClassList } from "../../intake/download/list-students.ts";
import { parseTime } from "../../intake/download/time.ts";
import { assignmentFolder, readAssignmentFiles } from "../../library/assignments.ts";
import { UsageError } from "../../support/errors.ts";
import { toText } from "../../support/files.ts";
import { listed } from "../../support/wording.ts";
import { type Deadline, isFixed, parseDeadline, type Terms } from "../records/deadline.ts";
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
    `--due "${written}" is not a date and time. Write it year first, as in "2031-03-04 23:59", "2031-03-04 23:59 America/Phoenix" or 2031-03-04T23:59:59-07:00.`,
  );
}

/** What staff should know of how the download's times met the deadline. */
export function timeWarnings({ layout, students }: ClassList, { due, latePenalty }: Terms): string[] {
  if (!due) return [];
  const attempts = students.flatMap((student) => student.attempts);
  const time = attempts.find((attempt) => attempt.time)?.time;
  if (time === undefined) {
    if (attempts.some(({ unreadTime }) => unreadTime !== undefined)) return [];
    if (layout === "canvas")
      return [
        "Canvas gives no times, so its own LATE marks decided what was on time, not the time in --due.",
      ];
    const penalty = latePenalty ? " No late penalty was applied." : "";
    const advice = layout === "moodle" ? " The grading worksheet has them: give it as --roster." : "";
    return [`This download gives no times, so --due had no effect.${penalty}${advice}`];
  }
  const extended = students
    .filter((one) => one.attempts.some(({ extendedTo }) => extendedTo))
    .map(({ name }) => name);
  const again = students
    .filter((one) => one.attempts.some(({ uploadTime }) => uploadTime))
    .map(({ name }) => name);
  return [
    ...(again.length > 0
      ? [`The files of ${listed(again)} are newer than the worksheet says. Download the worksheet again.`]
      : []),
    ...zoneWarnings(due, parseTime(time)?.offset !== undefined, Boolean(latePenalty)),
    ...(extended.length > 0
      ? [`The worksheet gives their own deadline to ${listed(extended)}. It counts where it is after --due.`]
      : []),
  ];
}

function zoneWarnings({ offset, zone }: Deadline, hasZones: boolean, isCharged: boolean): string[] {
  if (!offset)
    return hasZones ? [`--due names no zone, and was read in this computer's zone (${zone}).`] : [];
  if (!hasZones) return [`The download's times name no zone, and were read in the zone of --due (${zone}).`];
  return isCharged && isFixed(zone) && zone !== "Z"
    ? [
        `Late days are counted at the offset ${zone}. If your clocks change, end --due with a zone such as America/New_York.`,
      ]
    : [];
}

/** The text of each source file in an assignment's starter. */
export async function starterOf(idOrFolder: string): Promise<string[]> {
  const isStarter = (path: string): boolean => /^starter\/.*\.(?:py|[jt]s)$/.test(path);
  const files = await readAssignmentFiles(await assignmentFolder(idOrFolder), isStarter);
  return [...files.values()].map(toText);
}
