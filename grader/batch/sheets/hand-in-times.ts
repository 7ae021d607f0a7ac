// Gives a Moodle download the times of its worksheet, which may have been downloaded before some of the work came.
import type { Attempt, Student } from "../../intake/download/student.ts";
import { instantOf } from "../../intake/download/time.ts";
import { groupBy } from "../../support/group-by.ts";
import type { Worksheet } from "./moodle-worksheet.ts";

const MINUTE = 60_000;

/** Zones differ by a multiple of this. */
const QUARTER_HOUR = 15 * MINUTE;

/** The worksheet drops the seconds. */
const SLACK = 2 * MINUTE;

/** Where the worksheet has times, work for which it has none is not taken as on time. */
export function withTimes(students: Student[], { rows }: Pick<Worksheet, "rows"> = { rows: {} }): Student[] {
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
