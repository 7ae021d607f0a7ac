// What a run tells of its grades. It is part of the library's types, so nothing that it imports may need Node's.
import type { DownloadLayout } from "../../model/identity.ts";
import type { Grade, Status, StoredGrade } from "./record.ts";

/** How a run went. The details are in the output folder. */
export interface ClassSummary {
  assignment: string;
  maxScore: number;
  layout: DownloadLayout;
  grades: StoredGrade[];
  /** How many results from an earlier run still held. */
  reused: number;
  /** How many students a person should look at. */
  needALook: number;
  /** How many students would gain under each looser whitespace policy. */
  wouldGain: { trailing: number; all: number };
  changes: GradeChange[];
  /** The folder within `out` that holds the grades that this run replaced. */
  history?: string;
  warnings: string[];
  /** The ids of those who had work in an earlier download, and have none in this one. */
  gone?: string[];
  /** The ids of those whose score is in no import file, since their work is gone or marks are to come. */
  notFinal?: string[];
  /** The files within `out` to import into the class's gradebook. */
  importFiles?: string[];
}

type Side = Grade & { status: Status };

/** A grade that is not what it was when the last run finished. One side is absent for a student who came or went. */
export interface GradeChange {
  id: string;
  name: string;
  before?: Side;
  after?: Side;
}

/** The grade alone, out of anything that has one. It is blank unless it is final. */
export const finalGrade = ({ status, score, letter, isFinal = true }: Side & { isFinal?: boolean }): Side =>
  isFinal ? { status, score, letter } : { status, score: null, letter: null };

const sideOf = (grade?: Side): Side | undefined => grade && finalGrade(grade);

/** Whose grade moved. The first run has nothing to compare with. */
export function changesBetween(earlier: readonly StoredGrade[], now: readonly StoredGrade[]): GradeChange[] {
  if (earlier.length === 0) return [];
  const [before, after] = [earlier, now].map((grades) => new Map(grades.map((grade) => [grade.id, grade])));
  const names = new Map([...earlier, ...now].map(({ id, name }) => [id, name]));
  return [...names]
    .map(([id, name]) => ({ id, name, before: sideOf(before?.get(id)), after: sideOf(after?.get(id)) }))
    .filter((change) => JSON.stringify(change.before) !== JSON.stringify(change.after));
}

/** One side of a change: "85 (B)", "ambiguous", "no row". */
export function gradeText(side: GradeChange["before"]): string {
  if (!side) return "no row";
  const remarks = [side.letter, side.status !== "graded" ? side.status : side.score === null && "not final"]
    .filter(Boolean)
    .join(", ");
  return side.score === null ? remarks : `${side.score}${remarks && ` (${remarks})`}`;
}

/** The mean and median of some scores, if there are any. */
export function averagesOf(rows: readonly Grade[]): { mean: number; median: number } | undefined {
  const scores = rows.flatMap(({ score }) => score ?? []).sort((a, b) => a - b);
  const middle = [scores[(scores.length - 1) >> 1], scores[scores.length >> 1]];
  if (middle[0] === undefined || middle[1] === undefined) return undefined;
  return { mean: scores.reduce((a, b) => a + b, 0) / scores.length, median: (middle[0] + middle[1]) / 2 };
}
