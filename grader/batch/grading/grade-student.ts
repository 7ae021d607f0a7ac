import { maximumOf, pointsToCome } from "../../model/points.ts";
import type { Note } from "../../model/result.ts";
import { pointsText } from "../../reports/digest/scores.ts";
import { messageOf, UsageError } from "../../support/errors.ts";
import type { Files } from "../../support/files.ts";
import { version } from "../../support/version.ts";
import { counted } from "../../support/wording.ts";
import { type Course, type Task, termsFor } from "../plan/plan.ts";
import { type Adjustment, withAction } from "../records/adjustment.ts";
import { FLAG_KINDS, type Flag, flagsInResult, UNSEEABLE } from "../records/flags.ts";
import { type Graded, hasWork, type StudentRecord, UNGRADED, type Ungraded } from "../records/record.ts";
import { adjusted } from "./adjust.ts";
import type { HandIn } from "./hand-in.ts";
import { markedSections } from "./marks.ts";
import type { Runs } from "./runs.ts";

/** A fault of the set-up, such as a missing Python. It is the same for everyone, and stops the run. */
export class SetUpError extends UsageError {}

/** One student's record, and the files that go with it. It lacks only the flags that depend on other students. */
export async function gradeStudent(
  course: Course,
  task: Task,
  runs: Runs,
  find: () => Promise<HandIn>,
): Promise<{ record: StudentRecord; code: Files }> {
  let handIn: HandIn | undefined;
  let result: Graded | Ungraded;
  try {
    handIn = await find();
    result = "status" in handIn.work ? ungraded(course, task, handIn.work) : await runs.resultOf(handIn.work);
  } catch (error) {
    if (error instanceof SetUpError) throw error;
    const work = { status: "grader-error", problem: messageOf(error) } as const;
    handIn = { documents: {}, notes: [], flags: [], ...handIn, work };
    result = ungraded(course, task, work);
  }

  const { work, documents, attempt } = handIn;
  const code = new Map([
    ...Object.values(documents).map(({ name, bytes }) => [name, bytes] as const),
    ...("files" in work ? work.files : []),
  ]);
  const byHand = markedSections(course.assignment, documents, task.adjustments);
  const sections =
    result.status === "graded"
      ? result.sections.map((section) => byHand.find(({ id }) => id === section.id) ?? section)
      : byHand;
  const notes = handIn.notes.map((message): Note => ({ kind: "guess", message }));
  const marked: StudentRecord = {
    ...result,
    ...(sections.length > 0 && { sections }),
    notes: [...notes, ...result.notes.filter(({ kind }) => kind !== "guess")],
    student: task.student,
    attempt,
    flags: [],
  };
  const record = adjusted(marked, task.adjustments, termsFor(course, task.adjustments), code);
  return { record: withFlags(record, flagsOf(record, handIn, task), task.adjustments), code };
}

function ungraded(
  { assignment }: Course,
  { student }: Task,
  { status, problem }: Pick<Ungraded, "status" | "problem">,
): Ungraded {
  const { id, title, sections } = assignment;
  return {
    format: 1,
    assignment: id,
    title,
    submission: student.id,
    status,
    problem,
    score: null,
    maxScore: maximumOf(sections),
    letter: null,
    notes: [],
    graderVersion: version,
  };
}

function flagsOf(record: StudentRecord, handIn: HandIn, { hadWork, adjustments }: Task): Flag[] {
  const { status, score, sections = [] } = record;
  const flags = [...handIn.flags];
  if (record.status === "graded") flags.push(...flagsInResult(record, handIn.flags));
  else
    flags.push({
      kind: "ungraded",
      heading: UNGRADED[record.status],
      message: record.problem,
      files: handIn.choices,
    });
  if (hadWork && !hasWork(status)) {
    const message =
      "An earlier download had their work, and this one does not. Grade a whole download, or set their score: until then they are in no import file.";
    flags.push({ kind: "gone", message });
  }
  const isScoreSet = withAction(adjustments, "score").length > 0;
  for (const { id, title, byHand, maxScore } of isScoreSet ? [] : sections) {
    if (!byHand || byHand.marked || (score === null && !byHand.found)) continue;
    const soFar =
      score && pointsToCome({ sections }) < record.maxScore
        ? ` The score of ${pointsText(score)} is not final.`
        : "";
    flags.push({
      kind: "unmarked",
      message: `"${title}" (${counted(maxScore, "point")}) is still to be marked.${soFar}`,
      section: id,
    });
  }
  return [...flags, ...setZeroFlags(record, adjustments)];
}

/** Staff give 0 for what is missing, and the row outlives the download: the work may have come since. */
function setZeroFlags(record: StudentRecord, adjustments: readonly Adjustment[]): Flag[] {
  const handedIn = (record.sections ?? []).filter(({ byHand }) => byHand?.found);
  const [setScore] = withAction(adjustments, "score");
  if (!setScore)
    return handedIn
      .filter(({ byHand, score }) => byHand?.marked && score === 0)
      .map(({ id, title, byHand }) => ({
        kind: "set-zero",
        message: `"${title}" is marked 0, but ${byHand?.found} is there. If it came after that mark, mark it again.`,
        section: id,
      }));
  const earned = record.status === "graded" ? record.grading.score : 0;
  if (setScore.value !== 0 || (earned === 0 && handedIn.length === 0 && record.status !== "ambiguous"))
    return [];
  const work = earned > 0 ? `their code earns ${pointsText(earned)}` : "they handed in work";
  const message = `A row sets their score to 0, but ${work}. If it came after that decision, remove the row.`;
  return [{ kind: "set-zero", message }];
}

const KINDS = Object.keys(FLAG_KINDS);

/** A set score is the answer to these. */
const SETTLED_BY_SCORE: readonly Flag["kind"][] = [
  "gone",
  "ungraded",
  "unchecked",
  "zero",
  "missing-file",
  "slip",
  "load",
  "blocked",
];

/**
 * A record with these flags, in the order of their kinds, and marked where staff have dealt with them.
 * A blank `seen` from last week must not hide that the work has gone or come since.
 */
export function withFlags(
  record: StudentRecord,
  flags: readonly Flag[],
  adjustments: readonly Adjustment[],
): StudentRecord {
  const isSeen = ({ kind, section }: Flag): boolean =>
    (withAction(adjustments, "score").length > 0 && SETTLED_BY_SCORE.includes(kind)) ||
    (kind === "missing-file" &&
      record.sections?.some(({ id, byHand }) => id === section && byHand?.marked)) ||
    (kind !== UNSEEABLE &&
      withAction(adjustments, "seen").some(({ value }) =>
        value ? value === kind : !["gone", "set-zero", "unchecked"].includes(kind),
      ));
  return {
    ...record,
    flags: flags
      .map((flag): Flag => (isSeen(flag) ? { ...flag, seen: true } : flag))
      .sort((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind)),
  };
}
