import { showTime } from "../../intake/download/time.ts";
import { type Adjustment, withAction } from "../records/adjustment.ts";
import { latenessOf, type Terms } from "../records/deadline.ts";
import type { Flag } from "../records/flags.ts";
import type { FoundAttempt } from "../records/hand-in.ts";

/** Work that is later than the worksheet says, where that would change what it is charged. */
export function oldTimeFlags(
  attempt: FoundAttempt | undefined,
  rows: readonly Adjustment[],
  terms: Terms,
): Flag[] {
  if (!attempt?.time || !attempt.uploadTime || withAction(rows, "late").length > 0) return [];
  const { daysLate } = latenessOf({ ...attempt, time: attempt.uploadTime }, terms);
  if (daysLate === latenessOf(attempt, terms).daysLate) return [];
  const message = `The worksheet has their hand-in at ${showTime(attempt.time)}, but their files are of about ${showTime(attempt.uploadTime)}. Download the worksheet again${terms.latePenalty ? ", or give the days that the work is late" : ""}.`;
  return [{ kind: terms.latePenalty ? "late" : "attempt", message }];
}
