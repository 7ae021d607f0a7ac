import type { Cause } from "../../model/cause.ts";
import type { Identity } from "../../model/identity.ts";
import { pointsToCome, total } from "../../model/points.ts";
import { isZeroed, lostPoints } from "../../reports/digest/scores.ts";
import { clipped } from "../../support/wording.ts";
import { excusesFor } from "../grading/excused.ts";
import type { Adjustment, Standing } from "./adjustment.ts";
import type { Flag } from "./flags.ts";
import type { AttemptRecord, Grade, Graded, Status, StudentRecord } from "./record.ts";

const MOST_LISTED = 40;

/** The little that stays in memory of each student's record, for the class's tables. */
export interface Row extends Grade {
  student: Identity;
  fileName: string;
  status: Status;
  attempt?: AttemptRecord;
  /** Whether the score may go to a gradebook: no marks are to come, and no flag holds it up. */
  isFinal: boolean;
  /** It has a score that is not final, or a row that waits, so nothing of theirs may be uploaded. */
  isHeld: boolean;
  /** Changes with the files and documents that count. */
  work: string;
  pointsToCome: number;
  /** The score of each hand-marked section by its id, or null until it is marked. */
  marks: Record<string, number | null>;
  /** As the student reads them. */
  adjustments: string[];
  /** Their rows in the sheets. */
  decisions: (Adjustment & Standing)[];
  flags: Flag[];
  causes: (Pick<Cause, "key" | "title" | "points" | "file" | "line"> & {
    mendScore?: number;
    mendDiff?: string;
    /** The values of the `excuse` rows that cover it. */
    excuses: string[];
  })[];
  shape?: string;
  graded?: {
    /** A hash of all that the verdicts depend on. */
    key: string;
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

/** Some adjustments, each with the standing of the decision at its place. */
export const decisionsOf = (
  adjustments: readonly Adjustment[],
  standings: readonly Standing[],
): Row["decisions"] =>
  adjustments.map((one, place) => ({ ...one, idle: standings[place]?.idle, waits: standings[place]?.waits }));

/** Sums up a record, which was made with these adjustments. */
export function rowOf(record: StudentRecord, fileName: string, adjustments: readonly Adjustment[]): Row {
  const {
    student,
    status,
    score,
    letter,
    attempt,
    flags,
    isFinal,
    work,
    sections = [],
    decisions = [],
  } = record;
  const byHand = sections.filter((section) => section.byHand);
  const isScoreSet = decisions.some(({ action, idle, waits }) => action === "score" && !idle && !waits);
  const graded = record.status === "graded" ? record : undefined;
  // A copy, since a slice of a string keeps the whole of it in memory.
  return structuredClone({
    student,
    fileName,
    status,
    score,
    letter,
    attempt,
    isFinal,
    isHeld: !isFinal && (score !== null || decisions.some(({ waits }) => waits)),
    work: [work.code, ...Object.values(work.documents)].join(" "),
    pointsToCome: isScoreSet || score === null ? 0 : pointsToCome({ sections }),
    marks: Object.fromEntries(byHand.map(({ id, score, byHand }) => [id, byHand?.marked ? score : null])),
    adjustments: (record.adjustments ?? []).map(({ description, reason }) => `${description}: ${reason}`),
    decisions: decisionsOf(adjustments, decisions),
    flags: flags.slice(0, MOST_LISTED).map((flag) => ({ ...flag, message: clipped(flag.message, 1000) })),
    causes:
      graded?.causes.slice(0, MOST_LISTED).map((cause) => {
        const { key, title, points, file, line, mend } = cause;
        const [mendScore, mendDiff] = [mend?.score, mend && clipped(mend.diff, 1000)];
        return {
          key,
          title: clipped(title, 200),
          points,
          file,
          line,
          mendScore,
          mendDiff,
          excuses: excusesFor(cause, graded),
        };
      }) ?? [],
    shape: graded?.grading.shape,
    graded: graded && gradedPart(graded),
  });
}

function gradedPart(result: Graded): Row["graded"] {
  const cases = result.sections.flatMap((section) => section.cases);
  const gainUnder = (...policies: string[]): number =>
    isZeroed(result) ? 0 : total(cases, (one) => (policies.includes(one.passesWith ?? "") ? one.points : 0));
  const failed = cases.flatMap((one, index) =>
    lostPoints(one) && one.status !== "blocked" && one.failure?.kind !== "load" ? [index] : [],
  );
  const { runtime, isolation } = result;
  return {
    key: result.grading.key,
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
