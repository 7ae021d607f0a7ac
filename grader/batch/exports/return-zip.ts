// Each LMS takes a whole class's feedback in one zip, and tells whose each entry is by its name alone.
import { namesakesOf } from "../../intake/candidates.ts";
import { canvasAttachments } from "../../intake/download/lms/canvas.ts";
import { d2lName } from "../../intake/download/lms/d2l.ts";
import { moodleFeedbackFolder } from "../../intake/download/lms/moodle.ts";
import { sourceName } from "../../intake/file-names.ts";
import { toBytes } from "../../support/files.ts";
import { listed } from "../../support/wording.ts";
import { zipFiles } from "../../support/zip.ts";
import { feedbackPage } from "../pages/student-pages.ts";
import type { Row } from "../records/row.ts";
import { areAlike } from "../sheets/directory.ts";
import { studentPaths } from "../store/output-folder.ts";
import { type Reader, readCode, readRecord } from "../store/student-files.ts";
import { canvasFeedback, rankOfType } from "./canvas-feedback.ts";
import { sharedRecord } from "./shared-record.ts";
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

/** `return/<lms>.zip` for the download's LMS: the feedback of each student who handed something in. None once `hurry` aborts. */
export async function returnZip(
  source: Source,
  rows: readonly Row[],
  read: Reader,
  hurry?: AbortSignal,
): Promise<{ zip: Uint8Array; warnings: string[] } | undefined> {
  const lms = RETURNING.find((name) => name === source.layout);
  if (!lms) return undefined;
  const deliveries = new Map<string, { name: string; readers: Row[] }>();
  const leftOut: Row[] = [];
  for (const row of rows.filter(({ attempt }) => attempt)) {
    const address = ADDRESSES[lms](row, source);
    if (address) {
      const { name, recipient = name } = address;
      deliveries.set(recipient, { name, readers: [...(deliveries.get(recipient)?.readers ?? []), row] });
    } else leftOut.push(row);
  }

  async function* entries(): AsyncGenerator<[string, Uint8Array]> {
    for (const { name, readers } of deliveries.values()) {
      if (hurry?.aborted) return;
      const records = readers.flatMap(({ fileName }) => readRecord(read, fileName) ?? []);
      const record = records.length === readers.length ? sharedRecord(records) : undefined;
      if (!record) {
        leftOut.push(...readers);
        continue;
      }
      const { fileName } = readers[0] as Row;
      const code = readCode(read, record, fileName);
      const isOwn = record.student.group === undefined;
      const page = (isOwn && read(studentPaths(fileName).feedback)) || toBytes(feedbackPage(record, code));
      yield [name, lms === "canvas" ? await canvasFeedback(name, record, code, page) : page];
    }
  }
  const zip = await zipFiles(entries());
  if (hurry?.aborted) return undefined;
  const pages = leftOut.map(({ fileName }) => studentPaths(fileName).feedback);
  const warning = `${returnPath(lms)} has no entry for ${listed(leftOut.map(({ student }) => student.name))}, since the LMS could not give it to them alone, or under their file's name. Send their pages yourself: ${listed(pages)}.`;
  return { zip, warnings: leftOut.length > 0 ? [warning] : [] };
}
