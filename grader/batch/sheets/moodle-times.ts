// Moodle's download has no times. Its worksheet has them, in the teacher's language and zone.
import type { Attempt, Student } from "../../intake/download/student.ts";
import { instantOf, parseTime } from "../../intake/download/time.ts";
import { readingsOfTime } from "../../intake/download/written-time.ts";
import { cleanCell, type Table } from "../../intake/table.ts";
import { groupBy } from "../../support/group-by.ts";

/** When a participant handed in, and any deadline of their own. It is empty if the worksheet has no such column. */
export type Times = Pick<Attempt, "time" | "unreadTime" | "extendedTo">;

const STATUS_PARTS = / -(?= |$)/;

const MINUTE = 60_000;

/** Zones differ by a multiple of this. */
const QUARTER_HOUR = 15 * MINUTE;

/** The worksheet drops the seconds. */
const SLACK = 2 * MINUTE;

function onlyReading(text = ""): string | undefined {
  const [reading, other] = readingsOfTime(text);
  return other === undefined ? reading : undefined;
}

/** The times in each row, given the places of the grade and of "Last modified (grade)". */
export function timesIn({ headings, rows }: Table<string>, grade: number, modified: number): Times[] {
  const column = (place: number): string[] => rows.map(({ written }) => cleanCell(written[place] ?? ""));
  const placeOf = (english: RegExp, fits: (place: number) => boolean): number => {
    const named = headings.findIndex((heading) => english.test(heading));
    return named >= 0 ? named : headings.findIndex((_, place) => fits(place));
  };
  const submitted = placeOf(
    /\(submission\)$/i,
    (place) =>
      place > grade && place < modified && column(place).some((cell) => /^-$|\d{4}.*\d[:.]\d\d/.test(cell)),
  );
  if (submitted < 0) return [];
  const status = placeOf(
    /^status$/i,
    (place) => place < grade && column(place).every((cell) => STATUS_PARTS.test(cell)),
  );
  // Once anybody has an override, three columns follow the status: when work opens, is due and closes for each.
  // Nothing marks which dates are overrides, so each student has the one that Moodle showed them.
  const dues = column(
    placeOf(/^due date$/i, (place) => status > 0 && place === status + 2 && place + 1 < grade),
  );
  const statuses = column(status);
  return column(submitted).map((written, row) => {
    const time = parseTime(onlyReading(written) ?? "")?.text;
    // "Submitted for grading - Extension granted until: Friday, 7 March 2031, 11:59 PM - "
    const parts = statuses[row]?.split(STATUS_PARTS) ?? [];
    const extension = parts.map((part) => onlyReading(part.replace(/^\D*[:：]/, ""))).find(Boolean);
    return time ? { time, extendedTo: extension ?? onlyReading(dues[row]) } : { unreadTime: written };
  });
}

/** Gives a download the times of its worksheet. Where that has any, work for which it has none is not taken as on time. */
export function withTimes(students: Student[], rows: Record<string, { times: Times }> = {}): Student[] {
  if (Object.values(rows).every(({ times }) => (times.time ?? times.unreadTime) === undefined))
    return students;
  const timed = students.map((student) => {
    const times = rows[student.moodleId ?? ""]?.times ?? { unreadTime: "" };
    return { ...student, attempts: student.attempts.map((attempt) => ({ ...attempt, ...times })) };
  });
  noteLaterUploads(timed.flatMap(({ attempts }) => attempts));
  return timed;
}

/**
 * A worksheet may have been downloaded before some of the work came.
 * Moodle dates each file of its zip by its upload, on the server's clocks. Most work is uploaded just before it is
 * handed in, which shows how far those clocks are from the worksheet's. Where it does not, the dates tell nothing.
 */
function noteLaterUploads(attempts: readonly Attempt[]): void {
  const dated = attempts.flatMap((attempt) => {
    const uploaded = attempt.parts.reduce(
      (last, { path, entry }) =>
        path === "" || path.endsWith("/") ? last : Math.max(last, entry.modified ?? 0),
      0,
    );
    return attempt.time && uploaded ? { attempt, uploaded, gap: uploaded - instantOf(attempt.time) } : [];
  });
  const uploads = dated.map(({ uploaded }) => uploaded);
  // Copying or packing gave them all one date.
  if (Math.max(...uploads) - Math.min(...uploads) <= SLACK) return;
  const byShift = groupBy(dated, ({ gap }) => Math.ceil((gap - SLACK) / QUARTER_HOUR) * QUARTER_HOUR);
  const [[shift, agreeing] = [0, []]] = [...byShift].sort(
    ([a, some], [b, others]) => others.length - some.length || Math.abs(a) - Math.abs(b),
  );
  if (agreeing.length * 2 < dated.length) return;
  for (const { attempt, gap } of dated) {
    if (gap - shift > SLACK)
      attempt.uploadTime = new Date(Date.parse(`${attempt.time}Z`) + gap - shift).toJSON().slice(0, 19);
  }
}
