// The one function that makes a student's score and flags. It reads the store, and writes and runs nothing.
import { maximumOf, pointsToCome } from "../../model/points.ts";
import type { Note } from "../../model/result.ts";
import type { Files } from "../../support/files.ts";
import { version } from "../../support/version.ts";
import { type Course, termsFor } from "../plan/plan.ts";
import type { Adjustment } from "../records/adjustment.ts";
import { latenessOf } from "../records/deadline.ts";
import type { Flag } from "../records/flags.ts";
import type { FoundAttempt, Member } from "../records/hand-in.ts";
import type { Graded, StudentRecord, Ungraded } from "../records/record.ts";
import { adjusted } from "./adjust.ts";
import { attemptFiles } from "./attempt-files.ts";
import { chooseAttempt } from "./choose-attempt.ts";
import { codeResult } from "./code-result.ts";
import { chargeFor, lateFlags } from "./late-penalty.ts";
import { changeFor } from "./made-for.ts";
import { markedSections } from "./marks.ts";
import { oldTimeFlags } from "./old-time.ts";
import { isScoring, Standings } from "./standings.ts";
import { GraderFault, type Stored } from "./stored.ts";
import { withFlags } from "./student-flags.ts";

/** All that is one student's own in their grade. */
export interface StudentInputs extends Member {
  rows: readonly Adjustment[];
  /** For each shape of their code that others share, the flag that says so. */
  sameWork: Record<string, Flag>;
}

const LASTING = ["due", "waive", "excuse"];

const MISSING = {
  status: "missing",
  problem: "The download has no submission under this name or id.",
} as const;

/** What follows from a student's work and the decisions about it. Throws NotRun for a result that is not stored yet. */
export function gradeStudent(course: Course, inputs: StudentInputs, stored: Stored): StudentRecord {
  const { assignment } = course;
  const { handIn, rows } = inputs;
  const terms = termsFor(course, rows);
  const worthOf = (attempt: FoundAttempt, some: readonly Adjustment[]): number => {
    const { record, standings } = gradeAttempt(course, { ...inputs, rows: some }, attempt, stored);
    // An attempt that the grader failed on might be the best, so it counts until that is known.
    if (record.status !== "graded") return Number.POSITIVE_INFINITY;
    const share = 1 - chargeFor(record.attempt, standings.counting, terms).percent / 100;
    return (
      record.score +
      (standings.counting.some(({ action }) => action === "score") ? 0 : pointsToCome(record) * share)
    );
  };
  const chosen = chooseAttempt(assignment, handIn, terms, {
    plain: (attempt) =>
      worthOf(
        attempt,
        rows.filter(({ action }) => LASTING.includes(action)),
      ),
    decided: (attempt) => worthOf(attempt, rows),
    hasDecisions(attempt) {
      const { work } = attemptFiles(assignment, handIn, attempt, terms);
      // A new row is for the attempt that counts, but a mend is for the one that has its slip.
      const isOwn = (row: Adjustment): boolean =>
        row.madeFor ? !changeFor(row, work) : row.action === "mend";
      return rows.some((row) => isScoring(row) && ![...LASTING, "file"].includes(row.action) && isOwn(row));
    },
  });

  const { record, standings } = gradeAttempt(course, inputs, chosen.attempt, stored);
  const flags: Flag[] = [
    ...inputs.doubts.map((message): Flag => ({ kind: "identity", message })),
    ...chosen.flags,
    ...record.flags,
    ...lateFlags(record.attempt, standings.counting, terms),
    ...oldTimeFlags(chosen.attempt, standings.counting, terms),
    ...(record.status === "graded" ? [inputs.sameWork[record.grading.shape ?? ""] ?? []].flat() : []),
  ];
  const notes = chosen.note ? [guess(chosen.note), ...record.notes] : record.notes;
  const decisions = rows.map((row) => {
    const { action, written: value, reason, group, madeFor } = row;
    return { action, value, reason, group, madeFor, ...standings.of(row) };
  });
  const decided = { ...record, notes, flags, decisions: rows.length > 0 ? decisions : undefined };
  return withFlags(decided, standings, { ...inputs, choices: chosen.attempt?.choices });
}

/** The graded files and the documents of a record, under the paths that it uses. */
export function filesOf({ status, sections = [], work }: StudentRecord, stored: Stored): Files {
  const documents = sections.flatMap(({ id, byHand }) =>
    byHand?.found ? [[byHand.found, stored.document(work.documents[id] ?? "")] as const] : [],
  );
  return new Map([...(status === "graded" ? stored.code(work.code) : []), ...documents]);
}

const guess = (message: string): Note => ({ kind: "guess", message });

/** The record that one attempt would give, or none, with the flags about its files. */
function gradeAttempt(
  course: Course,
  { student, handIn, rows }: StudentInputs,
  attempt: FoundAttempt | undefined,
  stored: Stored,
): { record: StudentRecord; standings: Standings } {
  const { assignment } = course;
  const terms = termsFor(course, rows);
  const { work, documents, notes, flags } = attemptFiles(assignment, handIn, attempt, terms);
  const standings = new Standings(rows, work);
  const found = attempt?.found ?? MISSING;
  let result: Graded | Ungraded;
  try {
    if ("status" in found) result = ungraded(course, found);
    else {
      result = codeResult(
        assignment,
        { ...found, name: "", files: stored.code(work.code), flags: [] },
        standings,
        stored,
      );
      result.grading.shape = attempt?.shape;
    }
  } catch (error) {
    if (!(error instanceof GraderFault)) throw error;
    result = ungraded(course, { status: "grader-error", problem: error.message });
  }

  const byHand = markedSections(assignment, documents, standings);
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
  return { record: adjusted(record, standings, terms, () => filesOf(record, stored)), standings };
}

function ungraded(
  { assignment }: Course,
  { status, problem }: Pick<Ungraded, "status" | "problem">,
): Ungraded {
  return {
    format: 1,
    assignment: assignment.id,
    title: assignment.title,
    submission: "",
    status,
    problem,
    score: null,
    maxScore: maximumOf(assignment.sections),
    letter: null,
    notes: [],
    graderVersion: version,
  };
}
