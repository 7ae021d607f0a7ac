// Each LMS takes a whole class's feedback in one zip, and tells whose each entry is by its name alone.
import { namesakesOf } from "../../intake/candidates.ts";
import { canvasAttachments } from "../../intake/download/lms/canvas.ts";
import { d2lName } from "../../intake/download/lms/d2l.ts";
import { moodleFeedbackFolder } from "../../intake/download/lms/moodle.ts";
import { sourceName } from "../../intake/file-names.ts";
import { type Files, toBytes } from "../../support/files.ts";
import { listed } from "../../support/wording.ts";
import { zipFiles } from "../../support/zip.ts";
import { feedbackPage } from "../pages/student-pages.ts";
import type { StudentRecord } from "../records/record.ts";
import type { Row } from "../records/row.ts";
import { areAlike } from "../sheets/directory.ts";
import { studentPaths } from "../store/file-names.ts";
import { canvasFeedback, rankOfType } from "./canvas-feedback.ts";
import { canShare, teamRecord } from "./shared-record.ts";
import type { Source } from "./target-column.ts";

/** The LMSs that take feedback back in bulk. */
export const RETURNING = ["canvas", "moodle", "d2l"] as const;

/** An entry's name, and the part of it by which the LMS delivers it, where that is not the whole. */
interface Address {
  name: string;
  recipient?: string;
}

/** For each, the address of a student's entry, if they can have one. */
const ADDRESSES: Record<(typeof RETURNING)[number], (row: Row, source: Source) => Address | undefined> = {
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
export const returnPath = (layout: Source["layout"]): string | undefined =>
  RETURNING.some((lms) => lms === layout) ? `return/${layout}.zip` : undefined;

/** A student's record, their graded files and their own page. */
export interface Work {
  record: StudentRecord;
  files: Files;
  page: Uint8Array;
}

/** One entry, and everyone to whom the LMS will give it. */
interface Delivery {
  name: string;
  readers: [Row, ...Row[]];
}

/** The entries to write. Of the others who handed something in, some are `held` for now, and some `leftOut` for good. */
function deliveriesOf(
  source: Source,
  rows: readonly Row[],
): { ready: Delivery[]; held: Row[]; leftOut: Row[] } {
  const lms = RETURNING.find((name) => name === source.layout);
  const deliveries = new Map<string, Delivery>();
  const leftOut: Row[] = [];
  for (const row of rows) {
    if (!lms || !row.attempt) continue;
    const address = ADDRESSES[lms](row, source);
    if (address) {
      const { name, recipient = name } = address;
      const earlier = deliveries.get(recipient);
      if (earlier) earlier.readers.push(row);
      else deliveries.set(recipient, { name, readers: [row] });
    } else leftOut.push(row);
  }
  const [ready, held]: [Delivery[], Row[]] = [[], []];
  for (const delivery of deliveries.values()) {
    const { readers } = delivery;
    if (readers.some(({ isHeld }) => isHeld)) held.push(...readers);
    else if (canShare(readers)) ready.push(delivery);
    else leftOut.push(...readers);
  }
  return { ready, held, leftOut };
}

/** Who handed something in, and has no entry in the zip. */
export function returnWarnings(source: Source, rows: readonly Row[]): string[] {
  const { held, leftOut } = deliveriesOf(source, rows);
  const about = (some: readonly Row[], why: string): string[] =>
    some.length > 0
      ? [
          `${returnPath(source.layout)} has no entry for ${listed(some.map(({ student }) => student.name))}, ${why}`,
        ]
      : [];
  const pages = listed(leftOut.map(({ fileName }) => studentPaths(fileName).feedback));
  return [
    ...about(held, "until their score is final."),
    ...about(
      leftOut,
      `since the LMS could not give it to them alone, or under their file's name. Send their pages yourself: ${pages}.`,
    ),
  ];
}

/** `return/<lms>.zip` for the download's LMS, if it takes feedback. There is none once `hurry` aborts. */
export async function returnZip(
  source: Source,
  rows: readonly Row[],
  workOf: (row: Row) => Work,
  hurry?: AbortSignal,
): Promise<Uint8Array | undefined> {
  if (!returnPath(source.layout)) return undefined;
  async function* entries(): AsyncGenerator<[string, Uint8Array]> {
    for (const {
      name,
      readers: [first, ...others],
    } of deliveriesOf(source, rows).ready) {
      if (hurry?.aborted) return;
      let { record, files, page } = workOf(first);
      const { group } = first.student;
      if (group !== undefined) {
        record = teamRecord(
          record,
          group,
          others.map((row) => workOf(row).record),
        );
        page = toBytes(feedbackPage(record, files));
      }
      yield [name, source.layout === "canvas" ? await canvasFeedback(name, record, files, page) : page];
    }
  }
  const zip = await zipFiles(entries());
  return hurry?.aborted ? undefined : zip;
}
