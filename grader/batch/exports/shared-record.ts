// A team has one entry in the zip of feedback, which all its members read.
import { isDeepStrictEqual } from "node:util";
import type { StudentRecord } from "../records/record.ts";
import type { Row } from "../records/row.ts";

/** Whether one page can serve these students: they are one team, and only comments set any of them apart. */
export const canShare = (rows: readonly Row[]): boolean => new Set(rows.map(standingOf)).size === 1;

function standingOf({ student, score, attempt, adjustments, decisions }: Row): string {
  const scoring = decisions.flatMap(({ action, value, idle }) =>
    idle || action === "seen" || action === "comment" ? [] : JSON.stringify([action, value]),
  );
  return JSON.stringify([
    student.group ?? student.id,
    score,
    attempt?.minutesLate,
    [...adjustments, ...scoring].sort(),
  ]);
}

/** A member's record as their team's, without any comment that the `others` did not get too. */
export function teamRecord(
  record: StudentRecord,
  group: string,
  others: readonly StudentRecord[],
): StudentRecord {
  const comments = record.comments?.filter((comment) =>
    others.every(({ comments = [] }) => comments.some((other) => isDeepStrictEqual(other, comment))),
  );
  return { ...record, student: { id: group, name: group, group }, comments };
}
