import type { Grade, Status, StoredGrade } from "./record.ts";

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
