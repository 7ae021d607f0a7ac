import type { Cause } from "../../model/cause.ts";
import type { Identity } from "../../model/identity.ts";
import { pointsToCome, total } from "../../model/points.ts";
import type { Result } from "../../model/result.ts";
import { isZeroed, lostPoints } from "../../reports/digest/scores.ts";
import { clipped } from "../../support/wording.ts";
import type { Adjustment } from "./adjustment.ts";
import type { Flag } from "./flags.ts";
import type { AttemptRecord, Grade, Status, StudentRecord } from "./record.ts";

const MOST_LISTED = 40;

/** A flag's message as a row holds it. */
export const listedMessage = ({ message }: Flag): string => clipped(message, 1000);

/** The little that stays in memory of each student's record, for the class's tables. */
export interface Row extends Grade {
  student: Identity;
  fileName: string;
  status: Status;
  attempt?: AttemptRecord;
  /** Whether the score may go to a gradebook: no marks are to come, and no flag holds it up. */
  isFinal: boolean;
  pointsToCome: number;
  /** The score of each hand-marked section by its id, or null until it is marked. */
  marks: Record<string, number | null>;
  /** As the student reads them. */
  adjustments: string[];
  /** Their rows in the sheets. `idle` says why one has no effect. */
  decisions: (Adjustment & { idle?: string })[];
  flags: Flag[];
  causes: (Pick<Cause, "key" | "title" | "points" | "file" | "line"> & {
    mendScore?: number;
    mendDiff?: string;
  })[];
  shape?: string;
  graded?: {
    caseScore: number;
    sections: { score: number; isFlawless: boolean }[];
    /** The cases that cost points through a fault of their own, numbered through the whole assignment. */
    failed: number[];
    /** The points that each looser whitespace policy would add. */
    gains: { trailing: number; all: number };
    /** What ran the code, and how it was contained. */
    ranOn: string;
  };
}

/** Sums up a record, which was made with these adjustments. */
export function rowOf(record: StudentRecord, fileName: string, adjustments: readonly Adjustment[] = []): Row {
  const { student, status, score, letter, attempt, flags, sections = [] } = record;
  const byHand = sections.filter((section) => section.byHand);
  const toCome = byHand.filter((section) => !section.byHand?.marked);
  const isScoreSet = record.decisions?.some(({ action }) => action === "score") ?? false;
  const isHeld = flags.some(({ kind, seen }) => kind === "gone" || (kind === "unchecked" && !seen));
  const graded = record.status === "graded" ? record : undefined;
  // A copy, since a slice of a string keeps the whole of it in memory.
  return structuredClone({
    student,
    fileName,
    status,
    score,
    letter,
    attempt,
    isFinal: score !== null && (isScoreSet || (toCome.length === 0 && !isHeld)),
    pointsToCome: isScoreSet || score === null ? 0 : pointsToCome({ sections }),
    marks: Object.fromEntries(byHand.map(({ id, score, byHand }) => [id, byHand?.marked ? score : null])),
    adjustments: (record.adjustments ?? []).map(({ description, reason }) => `${description}: ${reason}`),
    decisions: adjustments.map((one, index) => ({ ...one, idle: record.decisions?.[index]?.idle })),
    flags: flags.slice(0, MOST_LISTED).map((flag) => ({ ...flag, message: listedMessage(flag) })),
    causes: (graded?.causes ?? []).slice(0, MOST_LISTED).map(({ key, title, points, file, line, mend }) => ({
      key,
      title: clipped(title, 200),
      points,
      file,
      line,
      mendScore: mend?.score,
      mendDiff: mend && clipped(mend.diff, 1000),
    })),
    shape: graded?.grading.shape,
    graded: graded && gradedPart(graded),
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
    caseScore: result.caseScore,
    sections: result.sections.map((section) => ({
      score: section.score,
      isFlawless: !section.cases.some(lostPoints),
    })),
    failed,
    gains: { trailing: gainUnder("trailing"), all: gainUnder("trailing", "all") },
    ranOn: `${runtime.name} ${runtime.version}, isolation: ${isolation.mechanisms.join(", ") || isolation.level}`,
  };
}
