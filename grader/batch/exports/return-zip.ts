// Each LMS takes a whole class's feedback in one zip, and tells whose each entry is by its name alone.
import { isDeepStrictEqual } from "node:util";
import { namesakesOf } from "../../intake/candidates.ts";
import { canvasAttachments } from "../../intake/download/lms/canvas.ts";
import { d2lName } from "../../intake/download/lms/d2l.ts";
import { moodleFeedbackFolder } from "../../intake/download/lms/moodle.ts";
import { extensionOf, sourceName } from "../../intake/file-names.ts";
import { signedText } from "../../reports/digest/scores.ts";
import { type Files, toBytes } from "../../support/files.ts";
import { groupBy } from "../../support/group-by.ts";
import { listed, printable } from "../../support/wording.ts";
import { zipFiles } from "../../support/zip.ts";
import { feedbackPage } from "../pages/student-pages.ts";
import type { Course } from "../plan/course.ts";
import type { StudentRecord, StudentWork } from "../records/record.ts";
import type { Row } from "../records/row.ts";
import { areAlike } from "../sheets/directory.ts";
import { studentPaths } from "../store/file-names.ts";
import { annotatedSource } from "./annotated-source.ts";
import { feedbackOf, feedbackText } from "./feedback.ts";

/** An entry's name, and the part of it by which the LMS delivers it, where that is not the whole. */
interface Address {
  name: string;
  recipient?: string;
}

/** For each LMS that takes feedback back in bulk, the address of a student's entry, if they can have one. */
const ADDRESSES: Record<string, (row: Row, course: Course) => Address | undefined> = {
  canvas({ student: { id, name, canvasId, group }, attempt }, { assignment }) {
    const rankOf = ({ fileName }: { fileName: string }): number =>
      2 * rankOfType(fileName) +
      Number(namesakesOf(assignment, sourceName(fileName)?.stem ?? "").length === 0);
    const [best] = canvasAttachments(attempt?.entries ?? [], group === undefined ? canvasId : undefined)
      .filter(({ userId, isAnonymous }) => group !== undefined || userId === (isAnonymous ? id : canvasId))
      // Work that bears another name is a group's, whose other members would read this student's page.
      .filter((file) => group !== undefined || file.name === "" || areAlike(file.name, name))
      .filter(({ fileName }) => rankOfType(fileName) >= 0)
      .sort((a, b) => rankOf(a) - rankOf(b));
    return best && { name: best.returnName };
  },
  moodle({ attempt }) {
    const found = moodleFeedbackFolder(attempt?.entries?.[0] ?? "");
    return found && { name: `${found.folder}/feedback.html`, recipient: found.number };
  },
  d2l({ attempt }) {
    const [folder] = (attempt?.entries?.[0] ?? "").split("/").flatMap((name) => d2lName(name)?.folder ?? []);
    return folder === undefined ? undefined : { name: `${folder}/feedback.html` };
  },
};

/** Where the feedback for a download's LMS is written, if it takes any. */
export const returnPath = (layout: Course["layout"]): string | undefined =>
  layout in ADDRESSES ? `return/${layout}.zip` : undefined;

/** One page can serve the students for whom this is equal: they are one team, and only comments set any of them apart. */
function standingOf({ student, score, attempt, adjustments, decisions }: Row): string {
  const scoring = decisions.flatMap(({ action, value, idle }) =>
    idle || action === "seen" || action === "comment" ? [] : JSON.stringify([action, value]),
  );
  const decided = [...adjustments, ...scoring].sort();
  return JSON.stringify([student.group ?? student.id, score, attempt?.minutesLate, decided]);
}

/**
 * The entries to write, each with everyone to whom the LMS will give it.
 * Of the others who handed something in, some are `held` for now, and some `leftOut` for good.
 */
function deliveriesOf(
  course: Course,
  rows: readonly Row[],
): { ready: Map<string, Row[]>; held: Row[]; leftOut: Row[] } {
  const addressOf = ADDRESSES[course.layout];
  const addressed = rows.flatMap((row) =>
    addressOf && row.attempt ? { row, ...addressOf(row, course) } : [],
  );
  const leftOut = addressed.flatMap(({ row, name }) => (name === undefined ? row : []));
  const [ready, held]: [Map<string, Row[]>, Row[]] = [new Map(), []];
  for (const all of groupBy(addressed, ({ name, recipient = name }) => recipient).values()) {
    const [name, readers] = [all[0]?.name, all.map(({ row }) => row)];
    if (name === undefined) continue;
    if (readers.some(({ isHeld }) => isHeld)) held.push(...readers);
    else if (new Set(readers.map(standingOf)).size === 1) ready.set(name, readers);
    else leftOut.push(...readers);
  }
  return { ready, held, leftOut };
}

/** Who handed something in, and has no entry in the zip. */
export function returnWarnings(course: Course, rows: readonly Row[]): string[] {
  const { held, leftOut } = deliveriesOf(course, rows);
  const about = (some: readonly Row[], why: string): string[] => {
    const names = listed(
      some.map(({ student }) => student.name),
      some === leftOut ? Infinity : undefined,
    );
    return names ? [`${returnPath(course.layout)} has no entry for ${names}, ${why}`] : [];
  };
  const pages = leftOut.map(({ fileName }) => studentPaths(fileName).feedback).join(", ");
  const never = `since the LMS could not give it to them alone, or under their file's name. Send their pages yourself: ${pages}.`;
  return [...about(held, "until their score is final."), ...about(leftOut, never)];
}

/** A member's record as their team's, without any comment that the `others` did not get too. */
function teamRecord(record: StudentRecord, group: string, others: readonly StudentWork[]): StudentRecord {
  const comments = record.comments?.filter((comment) =>
    others.every((other) => other.record.comments?.some((one) => isDeepStrictEqual(one, comment))),
  );
  return { ...record, student: { id: group, name: group, group }, comments };
}

/** `return/<lms>.zip` for the download's LMS, if it takes feedback. There is none once `hurry` aborts. */
export async function returnZip(
  course: Course,
  rows: readonly Row[],
  workOf: (row: Row) => StudentWork,
  hurry?: AbortSignal,
): Promise<Uint8Array | undefined> {
  if (!returnPath(course.layout)) return undefined;
  async function* entries(): AsyncGenerator<[string, Uint8Array]> {
    for (const [name, readers] of deliveriesOf(course, rows).ready) {
      const [first, ...others] = readers.map(workOf);
      if (!first || hurry?.aborted) return;
      const { files, record: own } = first;
      const record = own.student.group === undefined ? own : teamRecord(own, own.student.group, others);
      const isCanvas = course.layout === "canvas";
      yield [
        name,
        isCanvas ? await canvasFeedback(name, record, files) : toBytes(feedbackPage(record, files)),
      ];
    }
  }
  const zip = await zipFiles(entries());
  return hurry?.aborted ? undefined : zip;
}

// Canvas names the feedback after the student's own file, so it must be a file of that type.

const TYPES = [/\.py$/i, /\.[mc]?[jt]s$/i, /\.zip$/i, /\.html?$/i, /\.(?:txt|md)$/i, /\.pdf$/i];

/** How well a file of this name can carry feedback: 0 is best, and -1 is not at all. */
const rankOfType = (name: string): number => TYPES.findIndex((type) => type.test(name));

/** One student's feedback, as a file that can bear this name from the download. */
async function canvasFeedback(name: string, record: StudentRecord, files: Files): Promise<Uint8Array> {
  const extension = extensionOf(name);
  const page = (): Uint8Array => toBytes(feedbackPage(record, files));
  if (extension.startsWith(".htm")) return page();
  if (extension === ".zip") return zipFiles([["feedback.html", page()]]);
  const feedback = feedbackOf(record);
  if (extension === ".pdf") return (await import("./feedback-pdf.ts")).feedbackPdf(feedback);
  const report = feedbackText(feedback);
  if (rankOfType(name) > 1) return toBytes(`${printable(report)}\n`);
  const causes = (feedback.result?.causes ?? []).map((cause) => ({ ...cause, text: cause.title }));
  const comments = (feedback.view.comments ?? []).map(({ text, points, ...place }) => ({
    ...place,
    text: points ? `${text} (${signedText(points)})` : text,
  }));
  return toBytes(annotatedSource(report, files, [...causes, ...comments], extension === ".py"));
}
