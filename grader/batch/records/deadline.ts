import type { Attempt } from "../../intake/download/student.ts";
import { instantOf, parseTime, type Time } from "../../intake/download/time.ts";

const MINUTE = 60_000;
const MINUTES_IN_A_DAY = 1440;

/** When work is due. */
export interface Deadline extends Time {
  /** The last second that is on time, in milliseconds since 1970. */
  last: number;
}

/** What lateness is measured by, and what it costs. */
export interface Terms {
  due?: Deadline;
  /** Minutes after the deadline that are still on time. */
  grace?: number;
  /** The percentage that each day begun costs. */
  latePenalty?: number;
}

/** Reads a time written year first. Without seconds it covers its whole minute, and without an offset it has `offset`. */
export function parseDeadline(written: string, offset?: string): Deadline | undefined {
  const time = parseTime(written);
  if (!time) return undefined;
  const text = time.offset ? time.text : time.text + (offset ?? "");
  const hasSeconds = /[T ]\d\d?:\d\d:\d\d/i.test(written);
  return { text, offset: time.offset ?? offset, last: instantOf(text) + (hasSeconds ? 0 : MINUTE - 1000) };
}

/** How late an attempt is. With no time or no deadline, the LMS's own mark is all that is known. */
export function latenessOf(
  { time, isLate }: Pick<Attempt, "time" | "isLate">,
  { due, grace = 0 }: Terms,
): { late?: boolean; minutesLate?: number } {
  if (time === undefined || !due) return { late: isLate };
  const minutes = Math.ceil((instantOf(time, due.offset) - due.last) / MINUTE);
  return { late: minutes > grace, minutesLate: minutes > grace ? minutes : 0 };
}

/** The days begun after the grace, and the percentage that they cost in all. */
export function penaltyOf(
  { minutesLate = 0 }: { minutesLate?: number },
  { grace = 0, latePenalty = 0 }: Terms,
): { days: number; percent: number } {
  const days = Math.ceil(Math.max(0, minutesLate - grace) / MINUTES_IN_A_DAY);
  return { days, percent: Math.min(100, Number((days * latePenalty).toFixed(6))) };
}
