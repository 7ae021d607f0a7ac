// A team has one entry in the zip of feedback, which all its members read.
import { isDeepStrictEqual } from "node:util";
import type { StudentRecord } from "../records/record.ts";

/**
 * What all of these students may read: their team's record, without any comment that only some of them got.
 * There is none if they are not one team, or if staff scored them differently or gave them different deadlines.
 */
export function sharedRecord(records: readonly StudentRecord[]): StudentRecord | undefined {
  const [first] = records;
  if (!first || new Set(records.map(standingOf)).size > 1) return undefined;
  const { group } = first.student;
  if (group === undefined) return first;
  const comments = first.comments?.filter((comment) =>
    records.every(({ comments = [] }) => comments.some((other) => isDeepStrictEqual(other, comment))),
  );
  return { ...first, student: { id: group, name: group, group }, comments };
}

const standingOf = ({ student, score, decisions = [] }: StudentRecord): string =>
  JSON.stringify([
    student.group ?? student.id,
    score,
    decisions
      .filter(({ action }) => action !== "seen" && action !== "comment")
      .map(({ action, value, reason }) => JSON.stringify([action, value, reason]))
      .sort(),
  ]);
