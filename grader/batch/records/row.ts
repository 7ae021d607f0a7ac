import type { Assignment } from "../../model/assignment.ts";
import type { Cause } from "../../model/cause.ts";
import { pointsToCome, total } from "../../model/points.ts";
import { isZeroed, lostPoints } from "../../reports/digest/scores.ts";
import { clipped } from "../../support/wording.ts";
import { type Adjustment, counting } from "./adjustment.ts";
import type { Grade, Graded, StudentGrade, StudentRecord } from "./record.ts";

const MOST_LISTED = 40;

/** A cause, with the score and the diff of its mend. */
export interface RowCause extends Pick<Cause, "key" | "title" | "points" | "file" | "line"> {
  mendScore?: number;
  mendDiff?: string;
}

/** The little that stays in memory of each student's record, for the class's tables. */
export interface Row
  extends Grade,
    Pick<StudentRecord, "student" | "status" | "attempt" | "isFinal" | "flags"> {
  fileName: string;
  /** It has a score that is not final, or a row that waits, so nothing of theirs may be uploaded. */
  isHeld: boolean;
  /** Changes with the files and documents that count. */
  work: string;
  pointsToCome: number;
  /** By their places in the assignment. One is null until it is graded or marked. */
  sections: ({ score: number; isFlawless: boolean } | null)[];
  /** As the student reads them. */
  adjustments: string[];
  /** Their rows in the sheets. */
  decisions: Adjustment[];
  causes: RowCause[];
  graded?: Pick<Graded["grading"], "key" | "shape"> & {
    caseScore: number;
    /** The cases that cost points through a fault of their own, numbered through the whole assignment. */
    failed: number[];
    /** The points that each looser whitespace policy would add. */
    gains: { trailing: number; all: number };
    /** What ran the code, and how it was contained. */
    ranOn: string;
  };
}

/** The flags that nobody has dealt with. */
export const openFlags = ({ flags }: Row): Row["flags"] => flags.filter(({ seen }) => !seen);

/** Whether anything about a student calls for a person. */
export const needsALook = (row: Row): boolean => openFlags(row).length > 0;

/** Sums up a student's grade. */
export function rowOf(
  assignment: Assignment,
  { record, rows: decisions }: StudentGrade,
  fileName: string,
): Row {
  const { student, status, score, letter, attempt, flags, isFinal, work, sections = [] } = record;
  const isScoreSet = counting(decisions).some(({ action }) => action === "score");
  const graded = record.status === "graded" ? record : undefined;
  const scoreIn = (id: string): Row["sections"][number] => {
    const section = sections.find((one) => one.id === id);
    if (!section || section.byHand?.marked === false) return null;
    const { score, maxScore, byHand, cases } = section;
    return { score, isFlawless: byHand ? score >= maxScore : !cases.some(lostPoints) };
  };
  return {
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
    sections: assignment.sections.map(({ id }) => scoreIn(id)),
    adjustments: (record.adjustments ?? []).map(({ description, reason }) => `${description}: ${reason}`),
    decisions,
    flags: flags.slice(0, MOST_LISTED).map((flag) => ({ ...flag, message: shortened(flag.message, 1000) })),
    causes: (graded?.causes ?? []).slice(0, MOST_LISTED).map(({ key, title, points, file, line, mend }) => {
      const [mendScore, mendDiff] = [mend?.score, mend && shortened(mend.diff, 1000)];
      return { key, title: shortened(title, 200), points, file, line, mendScore, mendDiff };
    }),
    graded: graded && gradedPart(graded),
  };
}

/** A copy, since a slice of a string keeps the whole of it in memory. */
const shortened = (text: string, most: number): string => structuredClone(clipped(text, most));

function gradedPart(result: Graded): Row["graded"] {
  const { runtime, isolation, grading, caseScore } = result;
  const cases = result.sections.flatMap((section) => section.cases);
  const gainUnder = (...policies: string[]): number =>
    isZeroed(result) ? 0 : total(cases, (one) => (policies.includes(one.passesWith ?? "") ? one.points : 0));
  return {
    key: grading.key,
    shape: grading.shape,
    caseScore,
    failed: cases.flatMap((one, index) =>
      lostPoints(one) && one.status !== "blocked" && one.failure?.kind !== "load" ? [index] : [],
    ),
    gains: { trailing: gainUnder("trailing"), all: gainUnder("trailing", "all") },
    ranOn: `${runtime.name} ${runtime.version}, isolation: ${isolation.mechanisms.join(", ") || isolation.level}`,
  };
}

/** The cause whose mend gives the most, if any has one. */
export const bestMended = ({ causes }: Row): RowCause | undefined =>
  causes.filter(({ mendDiff }) => mendDiff).sort((a, b) => (b.mendScore ?? 0) - (a.mendScore ?? 0))[0];

/** What a cause's mend adds to what the cases give. */
export const gainOf = ({ graded }: Row, { mendScore = 0 }: RowCause): number =>
  mendScore - (graded?.caseScore ?? 0);

/** Something that students have, such as a flag or a cause, with each one's own under every key. */
export function gathered<Item>(
  rows: readonly Row[],
  itemsOf: (row: Row) => readonly Item[],
  keyOf: (item: Item) => string,
): Gathering<Item>[] {
  const groups = new Map<string, Gathering<Item>>();
  for (const row of rows) {
    for (const item of itemsOf(row)) {
      const key = keyOf(item);
      const group = groups.get(key) ?? { key, first: item, members: new Map() };
      groups.set(key, group);
      group.members.set(row, [...(group.members.get(row) ?? []), item]);
    }
  }
  return [...groups.values()];
}

/** The students who have one thing. */
export interface Gathering<Item> {
  key: string;
  first: Item;
  members: Map<Row, Item[]>;
}

/** The points that each of those would add who would gain under a looser whitespace policy. */
export const whitespaceGains = (rows: readonly Row[], policy: "trailing" | "all"): number[] =>
  rows.flatMap(({ graded }) => graded?.gains[policy] || []);
