import type { Identity } from "../../intake/download/student.ts";
import { total } from "../../model/points.ts";
import type { Result } from "../../model/result.ts";
import { isZeroed, lostPoints } from "../../reports/digest/scores.ts";
import { clipped } from "../../support/wording.ts";
import { type Flag, flagsInResult } from "./flags.ts";
import { type AttemptRecord, type Grade, type Status, type StudentRecord, UNGRADED } from "./record.ts";

/** The little that stays in memory of each student's record, for the class's tables. */
export interface Row extends Grade {
  student: Identity;
  fileName: string;
  status: Status;
  attempt?: AttemptRecord;
  adjustments: string[];
  flags: Flag[];
  graded?: {
    sections: { score: number; isFlawless: boolean }[];
    /** The cases that cost points through a fault of their own, numbered through the whole assignment. */
    failed: number[];
    /** The points that each looser whitespace policy would add. */
    gains: { trailing: number; all: number };
    /** What ran the code, and how it was contained. */
    ranOn: string;
  };
}

/** Sums up a record. */
export function rowOf(record: StudentRecord, fileName: string, isScoreSet: boolean): Row {
  const { student, status, score, letter, attempt } = record;
  const flags: Flag[] = [
    ...(record.status === "graded"
      ? flagsInResult(record, record.flags)
      : [
          {
            kind: "ungraded" as const,
            heading: UNGRADED[record.status],
            message: record.problem,
            seen: isScoreSet || undefined,
          },
        ]),
    ...record.flags,
  ];
  // A copy, since a slice of a string keeps the whole of it in memory.
  return structuredClone({
    student,
    fileName,
    status,
    score,
    letter,
    attempt,
    adjustments: (record.adjustments ?? []).map(({ description, reason }) => `${description}: ${reason}`),
    flags: flags.slice(0, 40).map((flag) => ({ ...flag, message: clipped(flag.message, 400) })),
    graded: record.status === "graded" ? gradedPart(record) : undefined,
  });
}

function gradedPart(result: Result): Row["graded"] {
  const cases = result.sections.flatMap((section) => section.cases);
  const gainUnder = (...policies: string[]): number =>
    isZeroed(result) ? 0 : total(cases, (one) => (policies.includes(one.passesWith ?? "") ? one.points : 0));
  const failed = cases.flatMap((one, index) =>
    lostPoints(one) && one.status !== "blocked" && one.failure?.kind !== "load" ? [index] : [],
  );
  const { runtime, isolation } = result;
  return {
    sections: result.sections.map((section) => ({
      score: section.score,
      isFlawless: !section.cases.some(lostPoints),
    })),
    failed,
    gains: { trailing: gainUnder("trailing"), all: gainUnder("trailing", "all") },
    ranOn: `${runtime.name} ${runtime.version}, isolation: ${isolation.mechanisms.join(", ") || isolation.level}`,
  };
}
