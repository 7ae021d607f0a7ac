import type { Attempt } from "../../intake/download/student.ts";
import { instantOf, showTime, type Time } from "../../intake/download/time.ts";
import type { AttemptRecord } from "../records/record.ts";

function latenessOf(
  { time, isLate }: Pick<Attempt, "time" | "isLate">,
  due?: Time,
): Pick<AttemptRecord, "late" | "minutesLate"> {
  if (time === undefined || !due) return { late: isLate };
  const minutesLate = Math.max(0, Math.ceil((instantOf(time, due.offset) - instantOf(due.text)) / 60_000));
  return { late: minutesLate > 0, minutesLate };
}

/** The attempts from the one that counts to the one that counts least: the latest, but with `due` those on time first. */
export function rankAttempts(attempts: readonly Attempt[], due?: Time): Attempt[] {
  const isLate = (attempt: Attempt): number =>
    Number(due !== undefined && latenessOf(attempt, due).late === true);
  return attempts.toReversed().sort((a, b) => isLate(a) - isLate(b));
}

/** What to record of the attempt that was graded: the facts, a note, why it is a fallback, and any flag. */
export function describeAttempt(
  attempts: readonly Attempt[],
  attempt: Attempt,
  { due, isChosen }: { due?: Time; isChosen: boolean },
): { record: AttemptRecord; note?: string; fallback?: string; flag?: string } {
  const number = attempts.indexOf(attempt) + 1;
  const record = { number, of: attempts.length, time: attempt.time, ...latenessOf(attempt, due) };
  const onTime = record.late
    ? attempt.otherTimes?.filter((time) => !latenessOf({ time }, due).late)
    : undefined;
  const last = onTime?.sort((a, b) => instantOf(a) - instantOf(b)).at(-1);
  const flag =
    last &&
    `The active submission is late. The one of ${showTime(last)} was on time, but the export does not hold it. To grade it, activate it and export again.`;
  if (attempts.length === 1) return { record, flag };
  const when = attempt.time ? `, of ${showTime(attempt.time)}` : "";
  const took = `Took attempt ${number} of ${attempts.length}${when}`;
  if (attempt === rankAttempts(attempts, due)[0]) {
    const why = number === attempts.length ? "the latest" : "the last one on time";
    return { record, flag, note: `${took}: it is ${why}.` };
  }
  if (isChosen) return { record, flag, note: `${took}: staff chose it.` };
  return { record, flag, fallback: `${took}: the one that would have counted holds no code.` };
}
