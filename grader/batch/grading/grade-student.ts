// The one function that makes a student's score and flags. It reads the store, and writes and runs nothing.
import { maximumOf, pointsToCome } from "../../model/points.ts";
import type { Note } from "../../model/result.ts";
import type { Files } from "../../support/files.ts";
import { version } from "../../support/version.ts";
import { type Adjustment, counting, termsFor } from "../records/adjustment.ts";
import { latenessOf } from "../records/deadline.ts";
import type { Flag } from "../records/flags.ts";
import type { FoundAttempt, Member, Problem } from "../records/hand-in.ts";
import type { Graded, StudentGrade, StudentRecord, Ungraded } from "../records/record.ts";
import { GraderFault, type Store } from "../store/store.ts";
import { adjusted } from "./adjust.ts";
import { attemptFiles, chooseAttempt } from "./choose-attempt.ts";
import { codeResult } from "./code-result.ts";
import { chargeFor, lateFlags } from "./late-penalty.ts";
import { changeFor } from "./made-for.ts";
import { markedSections } from "./marks.ts";
import { isScoring, rowsFor } from "./standings.ts";
import { withFlags } from "./student-flags.ts";

/** All that is one student's own in their grade. */
export interface StudentInputs extends Member {
  rows: readonly Adjustment[];
  /** For each shape of their code that others share, the flag that says so. */
  sameWork: Record<string, Flag>;
}

const LASTING = ["due", "waive", "excuse"];

const MISSING: Problem = {
  status: "missing",
  problem: "The download has no submission under this name or id.",
};

/** What follows from a student's work and the decisions about it. Throws NotRun for a result that is not stored yet. */
export function gradeStudent(store: Store, inputs: StudentInputs, mayEstimate = false): StudentGrade {
  const { assignment } = store.course;
  const { handIn } = inputs;
  const terms = termsFor(store.course, inputs.rows);
  const lasting = inputs.rows.filter(({ action }) => LASTING.includes(action));
  const worthOf = (attempt: FoundAttempt, some: readonly Adjustment[]): number => {
    const { record, rows } = gradeAttempt(store, { ...inputs, rows: some }, attempt, mayEstimate);
    // An attempt that the grader failed on might be the best, so it counts until that is known.
    if (record.status !== "graded") return Number.POSITIVE_INFINITY;
    if (counting(rows).some(({ action }) => action === "score")) return record.score;
    const { percent } = chargeFor(record.attempt, counting(rows), terms);
    return record.score + pointsToCome(record) * (1 - percent / 100);
  };
  const chosen = chooseAttempt(assignment, handIn, terms, {
    plain: (attempt) => worthOf(attempt, lasting),
    decided: (attempt) => worthOf(attempt, inputs.rows),
    hasDecisions(attempt) {
      const { work } = attemptFiles(assignment, handIn, attempt, terms);
      // A new row is for the attempt that counts, but a mend is for the one that has its slip.
      const isOwn = (row: Adjustment): boolean =>
        row.madeFor ? !changeFor(row, work) : row.action === "mend";
      return inputs.rows.some(
        (row) => isScoring(row) && ![...LASTING, "file"].includes(row.action) && isOwn(row),
      );
    },
  });

  const { record, rows } = gradeAttempt(store, inputs, chosen.attempt, mayEstimate);
  record.flags = [
    ...inputs.doubts.map((message): Flag => ({ kind: "identity", message })),
    ...chosen.flags,
    ...record.flags,
    ...(chosen.attempt ? lateFlags(chosen.attempt, counting(rows), terms, inputs.isTimeOld) : []),
    ...(record.status === "graded" ? [inputs.sameWork[record.grading.shape ?? ""] ?? []].flat() : []),
  ];
  if (chosen.note) record.notes.unshift(guess(chosen.note));
  if (rows.length > 0)
    record.decisions = rows.map(({ action, written: value, reason, group, madeFor, idle, waits }) => {
      return { action, value, reason, group, madeFor, idle, waits };
    });
  return { record: withFlags(record, rows, inputs, chosen.attempt?.choices), rows };
}

/** The graded files and the documents of a record, under the paths that it uses. */
export function filesOf({ status, sections = [], work }: StudentRecord, store: Store): Files {
  const files = new Map(status === "graded" ? (store.findCode(work.code) ?? store.lost()) : []);
  for (const { id, byHand } of sections)
    if (byHand?.found) files.set(byHand.found, store.findDocument(work.documents[id] ?? "") ?? store.lost());
  return files;
}

const guess = (message: string): Note => ({ kind: "guess", message });

/** The record that one attempt would give, or none, with the flags about its files. */
function gradeAttempt(
  store: Store,
  { student, handIn, rows: all }: StudentInputs,
  attempt: FoundAttempt | undefined,
  mayEstimate: boolean,
): StudentGrade {
  const { assignment } = store.course;
  const terms = termsFor(store.course, all);
  const { work, documents, skipped, notes, flags } = attemptFiles(assignment, handIn, attempt, terms);
  const rows = rowsFor(work, all);
  const ungraded = (problem: Problem): Ungraded => ({
    format: 1,
    assignment: assignment.id,
    title: assignment.title,
    submission: "",
    ...problem,
    score: null,
    maxScore: maximumOf(assignment.sections),
    letter: null,
    notes: [],
    graderVersion: version,
  });
  const resultOf = ({ found = MISSING, shape }: Partial<FoundAttempt> = {}): Graded | Ungraded => {
    if ("status" in found) return ungraded(found);
    const submission = { ...found, name: "", files: store.findCode(work.code) ?? store.lost(), flags: [] };
    try {
      const result = codeResult(assignment, submission, counting(rows), (run) =>
        store.outcomeOf(run, mayEstimate),
      );
      return { ...result, grading: { ...result.grading, shape } };
    } catch (error) {
      if (error instanceof GraderFault) return ungraded({ status: "grader-error", problem: error.message });
      throw error;
    }
  };

  const result = resultOf(attempt);
  const byHand = markedSections(assignment, documents, skipped, counting(rows));
  const sections =
    result.sections?.map((section) => byHand.find(({ id }) => id === section.id) ?? section) ?? byHand;
  const record: StudentRecord = {
    ...result,
    ...(sections.length > 0 && { sections }),
    submission: student.id,
    notes: [...notes.map(guess), ...result.notes],
    student,
    attempt: attempt && {
      number: handIn.attempts.indexOf(attempt) + 1,
      of: handIn.attempts.length,
      time: attempt.time,
      extendedTo: attempt.extendedTo,
      unreadTime: attempt.unreadTime,
      ...latenessOf(attempt, terms),
      entries: attempt.entries,
    },
    work,
    isFinal: false,
    flags,
  };
  return { record: adjusted(record, rows, terms, () => filesOf(record, store)), rows };
}
