// Which of a student's rows count for one attempt. A row that does not is idle, or else waits for staff.
import { basename } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { type Adjustment, clash, compete, counting, HAS_OWN_ROW, pointsOf } from "../records/adjustment.ts";
import type { StudentRecord, Work } from "../records/record.ts";
import { changeFor, lossesIn, rowWord, wordsIn } from "./made-for.ts";

const CHANGES = {
  code: "Their work has changed since this was decided.",
  document: "Their document has changed since this was decided.",
  attempts: "They have handed in again since this was decided.",
};

/** Its number is staff's own, so it may pay for anything that another row pays for. */
const isFreehand = (row: Adjustment): boolean =>
  row.action === "score" || row.action === "percent" || pointsOf(row) !== 0;

/** Whether a second row like it would count again. */
const isAdded = (row: Adjustment): boolean => isFreehand(row) && row.action !== "score";

/** Whether a row can change a score. */
export const isScoring = (row: Adjustment): boolean =>
  isFreehand(row) || !["comment", "seen", "letter"].includes(row.action);

/** A row as a message names it: "points 5". */
export const rowText = ({ action, written }: Adjustment): string => `${action} ${written}`.trim();

const disagree = (a: Adjustment, b: Adjustment): boolean =>
  a.key === b.key
    ? isAdded(a) && clash(a, b)
    : clash(a, b) || (compete(a, b) && (a.sheet !== b.sheet || a.group !== b.group));

/** Two comments that differ at most in their points. */
const saysTheSame = (a: Adjustment, b: Adjustment): boolean =>
  a.action === "comment" &&
  b.action === "comment" &&
  a.reason === b.reason &&
  isDeepStrictEqual(a.value, b.value);

function conflict(row: Adjustment, rival: Adjustment, isExclusive?: true): void {
  row.waits = {
    why: "conflict",
    message: `${basename(rival.sheet)} also has ${rowText(rival)}.`,
    isExclusive,
  };
}

/**
 * Copies of a student's rows, of which fewer will count as each question about them is asked.
 * It sets aside those that were made for other work, that others take the place of, or that disagree.
 */
export function rowsFor(work: Work, all: readonly Adjustment[]): Adjustment[] {
  const rows = all.map((row): Adjustment => ({ ...row, idle: undefined, waits: undefined }));
  const current = rows.filter((row) => !changeFor(row, work));
  for (const row of rows) {
    const change = changeFor(row, work);
    const replaces = (other: Adjustment): boolean =>
      compete(other, row) || (other.action === "score" && row.action !== "letter");
    if (
      row.group &&
      current.some((own) => !own.group && (own.key === row.key || compete(own, row) || saysTheSame(own, row)))
    )
      row.idle = HAS_OWN_ROW;
    else if (change && current.some(replaces))
      row.idle = "it was made for other work, and a later row takes its place";
    else if (change) row.waits = { why: "changed", message: CHANGES[change] };
  }
  const rest = counting(rows);
  for (const [place, row] of rest.entries()) {
    const rival = rest.find((other) => other !== row && disagree(row, other));
    const mayRepeat = isAdded(row) || row.action === "seen" || row.action === "comment";
    if (rival) conflict(row, rival, true);
    else if (!mayRepeat && rest.slice(0, place).some(({ key }) => key === row.key))
      row.idle = "another row says the same";
  }
  return rows;
}

/** Points may have made up for a loss. If that has since become smaller, they would pay for it again. */
export function checkPoints(rows: readonly Adjustment[], record: StudentRecord, latePercent: number): void {
  if (rows.some(({ action }) => action === "score")) return;
  const losses = lossesIn(record, latePercent);
  for (const row of rows.filter((one) => pointsOf(one) > 0)) {
    const before = wordsIn(row.madeFor, "lost").map((word) => word.split("="));
    const [where] = before.find(([id = "", points]) => (losses.get(id) ?? 0) < Number(points)) ?? [];
    const title =
      record.sections?.find(({ id }) => id === where)?.title ?? (where === "(late)" ? "lateness" : "a ban");
    const message = `Since this was decided, they lose less for ${title}. If it made up for that, drop it.`;
    if (where) row.waits = { why: "changed", message };
  }
}

/** Two people may have answered one request, so what their sheets do to a score is added only once staff saw both. */
export function checkSheets(rows: readonly Adjustment[]): void {
  const scoring = rows.filter((row) => isScoring(row) && row.value !== "lms");
  const seen = rows.flatMap((row) => (row.value === "conflict" ? [row.madeFor] : []));
  const areRivals = (...pair: [Adjustment, Adjustment]): boolean =>
    pair[0].sheet !== pair[1].sheet &&
    pair.some(isFreehand) &&
    !seen.some((words) => !words || pair.every((row) => words.includes(rowWord(row))));
  for (const row of scoring) {
    const rival = scoring.find((other) => areRivals(row, other));
    if (rival) conflict(row, rival);
  }
}
