// Each LMS takes a whole class's feedback in one zip, and tells whose each entry is by its name alone.
import { namesakesOf } from "../../intake/candidates.ts";
import { canvasAttachments } from "../../intake/download/lms/canvas.ts";
import { d2lName } from "../../intake/download/lms/d2l.ts";
import { sourceName } from "../../intake/file-names.ts";
import { listed } from "../../support/wording.ts";
import { zipFiles } from "../../support/zip.ts";
import type { Row } from "../records/row.ts";
import { studentPaths } from "../store/output-folder.ts";
import { canvasFeedback, type Reader, rankOfType } from "./canvas-feedback.ts";
import type { Source } from "./target-column.ts";

/** The LMSs that take feedback back in bulk. */
export const RETURNING = ["canvas", "moodle", "d2l"] as const;

/** For each, the name of a student's entry, if they can have one. */
const NAMES: Record<(typeof RETURNING)[number], (row: Row, source: Source) => string | undefined> = {
  canvas({ student: { id, canvasId, group }, attempt }, { assignment }) {
    const rankOf = ({ fileName }: { fileName: string }): number =>
      2 * rankOfType(fileName) +
      Number(namesakesOf(assignment, sourceName(fileName)?.stem ?? "").length === 0);
    return canvasAttachments(attempt?.entries ?? [], group === undefined ? canvasId : undefined)
      .filter(({ userId, isAnonymous }) => group !== undefined || userId === (isAnonymous ? id : canvasId))
      .filter(({ fileName }) => rankOfType(fileName) >= 0)
      .sort((a, b) => rankOf(a) - rankOf(b))[0]?.returnName;
  },
  // Moodle reads only the number, but splits the name at each underscore.
  moodle: ({ student: { name, moodleId } }) =>
    moodleId &&
    `${name.replaceAll(/[_/\\:*?"<>|\p{C}]/gu, " ").replace(/^[. ]+/, "") || "Participant"}_${moodleId}_assignsubmission_file/feedback.html`,
  d2l({ attempt }) {
    const folders = (attempt?.entries?.[0] ?? "").split("/").flatMap((name) => d2lName(name)?.folder ?? []);
    return folders[0] && `${folders[0]}/feedback.html`;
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
  const owners = new Map<string, Row[]>();
  const leftOut: Row[] = [];
  for (const row of rows.filter(({ attempt }) => attempt)) {
    const name = NAMES[lms](row, source);
    if (name) owners.set(name, [...(owners.get(name) ?? []), row]);
    else leftOut.push(row);
  }

  async function* entries(): AsyncGenerator<[string, Uint8Array]> {
    for (const [name, all] of owners) {
      if (hurry?.aborted) return;
      const [row] = all as [Row];
      const page = canShare(all) ? read(studentPaths(row.fileName).feedback) : undefined;
      const content = page && lms === "canvas" ? await canvasFeedback(name, row, read) : page;
      if (content) yield [name, content];
      else leftOut.push(...all);
    }
  }
  const zip = await zipFiles(entries());
  if (hurry?.aborted) return undefined;
  const pages = leftOut.map(({ fileName }) => studentPaths(fileName).feedback);
  const warning = `${returnPath(lms)} has no entry for ${listed(leftOut.map(({ student }) => student.name))}, since the LMS could not give it to them alone, or under their file's name. Send their pages yourself: ${listed(pages)}.`;
  return { zip, warnings: leftOut.length > 0 ? [warning] : [] };
}

/** A group has one entry, which all its members read, so staff must not have said more to one than to another. */
function canShare(rows: readonly Row[]): boolean {
  const said = ({ student, score, decisions }: Row): string =>
    JSON.stringify([
      student.group ?? student.id,
      score,
      decisions
        .filter(({ action }) => action !== "seen")
        .map(({ action, value, reason }) => [action, value, reason]),
    ]);
  return new Set(rows.map(said)).size === 1;
}
