import { createRequire } from "node:module";
import type Moments from "moment-timezone";
import type { Attempt } from "../../intake/download/student.ts";
import { parseTime, type Time } from "../../intake/download/time.ts";

const MINUTE = 60_000;

const load = createRequire(import.meta.url);

/** Its table of zones takes 10 MB, which a class with no deadline does without. */
const moment = (): typeof Moments => load("moment-timezone");

/** When work is due. */
export interface Deadline extends Time {
  /** The last second that is on time, in milliseconds since 1970. */
  last: number;
  /** The course's clocks: `America/New_York`, or a fixed offset where no more is known. */
  zone: string;
}

/** What lateness is measured by, and what it costs. */
export interface Terms {
  due?: Deadline;
  /** Minutes after the deadline that are still on time. */
  grace?: number;
  /** The percentage that each day begun costs. */
  latePenalty?: number;
}

/** How late an attempt is, as far as is known. */
export interface Lateness {
  late?: boolean;
  minutesLate?: number;
  /** The days begun after the grace. */
  daysLate?: number;
}

/** Whether a zone is only an offset, which never changes its clocks. */
export const isFixed = (zone: string): boolean => /^(?:Z|[+-].*)$/.test(zone);

/** A time on the clocks of a zone, in which it is also read unless it has an offset. */
function inZone(text: string, zone: string): Moments.Moment {
  if (!isFixed(zone)) return moment().tz(text, zone);
  return moment()
    .utc(parseTime(text)?.offset ? text : text + zone)
    .utcOffset(zone === "Z" ? 0 : zone);
}

/** This computer's zone, unless its clocks then showed another offset than the time has. */
function zoneOf({ text, offset }: Time): string {
  const own = moment().tz.guess(true);
  return offset === undefined || inZone(text, own).format("Z") === offset ? own : offset;
}

/**
 * Reads a time written year first, which may end in an offset or a zone's name. Without seconds it covers its minute.
 * An extension is given the course's `zone`.
 */
export function parseDeadline(written: string, zone?: string): Deadline | undefined {
  const [, clock = written, name] = /^(.*?) +([a-z]+\/[\w/+-]+) *$/i.exec(written) ?? [];
  const named = name && moment().tz.zone(name)?.name;
  const time = parseTime(clock);
  if (!time || (name && !named)) return undefined;
  const course = zone ?? named ?? zoneOf(time);
  const due = inZone(time.text, named ?? course);
  const offset = time.offset ?? (named ? due.format("Z") : isFixed(course) ? course : undefined);
  const hasSeconds = /[T ]\d\d?:\d\d:\d\d/i.test(written);
  const last = due.valueOf() + (hasSeconds ? 0 : MINUTE - 1000);
  return { text: time.text.slice(0, 19) + (offset ?? ""), offset, last, zone: course };
}

/** How late an attempt is. With no time or no deadline, the LMS's own mark is all that is known. */
export function latenessOf(
  { time, isLate, extendedTo }: Pick<Attempt, "time" | "isLate" | "extendedTo">,
  { due, grace = 0 }: Terms,
): Lateness {
  if (time === undefined || !due) return { late: isLate };
  const last = Math.max(due.last, parseDeadline(extendedTo ?? "", due.zone)?.last ?? 0);
  const handedIn = inZone(time, due.zone).valueOf();
  const minutesLate = Math.ceil((handedIn - last) / MINUTE);
  if (minutesLate <= grace) return { late: false, minutesLate: 0 };
  // A day ends at the same hour on the clock, so it may have 23 or 25 hours.
  const start = inZone(new Date(last + grace * MINUTE).toJSON(), due.zone);
  let daysLate = Math.max(1, Math.floor((minutesLate - grace) / 1440) - 1);
  while (start.clone().add(daysLate, "days").valueOf() < handedIn) daysLate++;
  return { late: true, minutesLate, daysLate };
}

/** The percentage that some days late cost in all. */
export const penaltyOf = ({ daysLate = 0 }: Lateness, { latePenalty = 0 }: Terms): number =>
  Math.min(100, Number((daysLate * latePenalty).toFixed(6)));

/** The attempts in the order in which they count: those on time, then by their penalty, and the latest first. */
export function rankAttempts<One extends Omit<Attempt, "parts">>(
  attempts: readonly One[],
  terms: Terms,
): One[] {
  const costOf = (attempt: One): number => {
    const lateness = latenessOf(attempt, terms);
    return terms.due && lateness.late ? 1 + penaltyOf(lateness, terms) : 0;
  };
  return attempts.toReversed().sort((a, b) => costOf(a) - costOf(b));
}
