import { showTime } from "../../intake/download/time.ts";
import { rounded } from "../../model/points.ts";
import type { Result } from "../../model/result.ts";
import { pointsText } from "../../reports/digest/scores.ts";
import { counted } from "../../support/wording.ts";
import { type Adjustment, withAction } from "../records/adjustment.ts";
import { latenessOf, parseDeadline, penaltyOf, type Terms } from "../records/deadline.ts";
import type { Flag } from "../records/flags.ts";
import type { FoundAttempt } from "../records/hand-in.ts";
import type { AttemptRecord } from "../records/record.ts";

/** The days that an attempt is charged for, and the percentage that they cost. A `late` row overrules its time. */
export function chargeFor(
  attempt: AttemptRecord | undefined,
  rows: readonly Adjustment[],
  terms: Terms,
): { days: number; percent: number } {
  const [row] = withAction(rows, "late");
  const days = row && attempt ? (row.value === "lms" ? 0 : row.value) : (attempt?.daysLate ?? 0);
  return { days, percent: penaltyOf({ daysLate: days }, terms) };
}

/** What lateness takes off the points that work earned, and how the student reads of that. */
export function latePenaltyOn(
  earned: number,
  attempt: AttemptRecord | undefined,
  rows: readonly Adjustment[],
  terms: Terms,
): Required<Pick<Result, "lateness" | "adjustments">> | undefined {
  const { days, percent } = chargeFor(attempt, rows, terms);
  if (percent === 0 || !terms.due) return undefined;
  const points = rounded((earned * percent) / 100);
  const submitted = withAction(rows, "late").length > 0 ? undefined : attempt?.time;
  const extension = parseDeadline(attempt?.extendedTo ?? "", terms.due.zone);
  const due = extension && extension.last > terms.due.last ? extension : terms.due;
  const grace = terms.grace ? ` with ${counted(terms.grace, "minute")} of grace` : "";
  const capped = days * (terms.latePenalty ?? 0) > 100 ? "the full " : "";
  const reason =
    (submitted ? `Due ${showTime(due.text)}${grace}, and handed in ${showTime(submitted)}. ` : "") +
    `${counted(days, "day")} begun at ${terms.latePenalty}% a day is ${capped}${percent}%, ` +
    `and ${percent}% of ${pointsText(earned)} is ${points}, which leaves ${pointsText(earned - points)}.`;
  return {
    lateness: { due: due.text, submitted, days, percent, points },
    adjustments: [
      { kind: "lateness", description: `${counted(points, "point")} taken off for lateness`, reason },
    ],
  };
}

/** Work that may be late, by nobody knows how much. */
export function lateFlags(
  attempt: FoundAttempt,
  rows: readonly Adjustment[],
  terms: Terms,
  isTimeOld: boolean,
): Flag[] {
  const { time, unreadTime, uploadTime } = attempt;
  const { late, daysLate } = latenessOf(attempt, terms);
  const [given] = withAction(rows, "late");
  const twice =
    withAction(rows, "percent").length > 0 ? " If their percent row is for lateness, remove it." : "";
  if (given && twice && (given.value === "lms" ? late : given.value > 0)) {
    const message = `Their lateness is charged already.${twice}`;
    return [{ kind: "attempt", heading: "Lateness may be charged twice", message }];
  }
  if (!terms.due || given) return [];
  const kind = terms.latePenalty ? "late" : "attempt";
  if (time) {
    const isOld = uploadTime
      ? latenessOf({ ...attempt, time: uploadTime }, terms).daysLate !== daysLate
      : isTimeOld;
    const files = uploadTime
      ? `are of about ${showTime(uploadTime)}`
      : "have changed since a run that had that time";
    const message = `The worksheet has their hand-in at ${showTime(time)}, but their files ${files}. Download the worksheet again${terms.latePenalty ? ", or give the days that the work is late" : ""}.`;
    return isOld ? [{ kind, message }] : [];
  }
  const unread =
    unreadTime !== undefined &&
    `The time of their hand-in${unreadTime && `, "${unreadTime}",`} cannot be read.`;
  if (!terms.latePenalty) return unread ? [{ kind, message: `${unread} It may be late.` }] : [];
  const message = `${unread || "The LMS marks their work late, and gives no time."} Give the days that it is late, or say that the LMS charges lateness itself.${twice}`;
  return late || unread ? [{ kind, message }] : [];
}
