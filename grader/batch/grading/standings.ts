// Which of a student's rows count for one attempt. A row that does not is idle, or else waits for staff.
import { basename } from "node:path";
import { type Adjustment, clash, compete, pointsOf, type Standing } from "../records/adjustment.ts";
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

/** Whether a row can change a score. */
export const isScoring = (row: Adjustment): boolean =>
  isFreehand(row) || !["comment", "seen", "letter"].includes(row.action);

/** A row as a message names it: "points 5". */
export const rowText = ({ action, written }: Adjustment): string => `${action} ${written}`.trim();

/** A student's rows, of which fewer count as each question about them is asked. */
export class Standings {
  readonly rows: readonly Adjustment[];
  readonly #standings = new Map<Adjustment, Standing>();

  /** Sets aside the rows that were made for other work, that others take the place of, or that disagree. */
  constructor(rows: readonly Adjustment[], work: Work) {
    this.rows = rows;
    const current = rows.filter((row) => !changeFor(row, work));
    for (const row of rows) {
      const change = changeFor(row, work);
      if (row.group && current.some((own) => !own.group && (own.key === row.key || compete(own, row))))
        this.idle(row, "their own row takes its place");
      else if (
        change &&
        current.some((other) => compete(other, row) || (other.action === "score" && row.action !== "letter"))
      )
        this.idle(row, "it was made for other work, and a later row takes its place");
      else if (change) this.wait(row, { why: "changed", message: CHANGES[change] });
    }
    const rest = this.counting;
    for (const [place, row] of rest.entries()) {
      const rival = rest.find((other) => other !== row && disagree(row, other));
      if (rival) this.#conflict(row, rival, true);
      else if (
        !isAdded(row) &&
        !["seen", "comment"].includes(row.action) &&
        rest.slice(0, place).some(({ key }) => key === row.key)
      )
        this.idle(row, "another row says the same");
    }
  }

  /** The rows that count so far. */
  get counting(): Adjustment[] {
    return this.rows.filter((row) => !this.#standings.has(row));
  }

  of(row: Adjustment): Standing {
    return this.#standings.get(row) ?? {};
  }

  idle(row: Adjustment, why: string): void {
    this.#standings.set(row, { idle: why });
  }

  wait(row: Adjustment, waits: NonNullable<Standing["waits"]>): void {
    this.#standings.set(row, { waits });
  }

  /** Points may have made up for a loss. If that has since become smaller, they would pay for it again. */
  checkPoints(record: StudentRecord, latePercent: number): void {
    if (this.counting.some(({ action }) => action === "score")) return;
    const losses = lossesIn(record, latePercent);
    for (const row of this.counting.filter((one) => pointsOf(one) > 0)) {
      const before = wordsIn(row.madeFor, "lost").map((word) => word.split("="));
      const [where] = before.find(([id = "", points]) => (losses.get(id) ?? 0) < Number(points)) ?? [];
      const title =
        record.sections?.find(({ id }) => id === where)?.title ?? (where === "(late)" ? "lateness" : "a ban");
      const message = `Since this was decided, they lose less for ${title}. If it made up for that, drop it.`;
      if (where) this.wait(row, { why: "changed", message });
    }
  }

  /** Two people may have answered one request, so what their sheets do to a score is added only once staff saw both. */
  checkSheets(): void {
    const scoring = this.counting.filter(isScoring);
    const seen = this.counting.flatMap((row) => (row.value === "conflict" ? [row.madeFor] : []));
    const wereSeen = (...rows: Adjustment[]): boolean =>
      seen.some((words) => !words || rows.every((row) => words.includes(rowWord(row))));
    for (const row of scoring) {
      const rival = scoring.find(
        (other) =>
          other.sheet !== row.sheet &&
          (isFreehand(row) || isFreehand(other)) &&
          row.value !== "lms" &&
          other.value !== "lms" &&
          !wereSeen(row, other),
      );
      if (rival) this.#conflict(row, rival);
    }
  }

  #conflict(row: Adjustment, rival: Adjustment, isExclusive?: true): void {
    const message = `${basename(rival.sheet)} also has ${rowText(rival)}.`;
    this.wait(row, { why: "conflict", message, isExclusive });
  }
}

/** Whether a second row like it would count again. */
const isAdded = (row: Adjustment): boolean => isFreehand(row) && row.action !== "score";

const disagree = (a: Adjustment, b: Adjustment): boolean =>
  a.key === b.key
    ? isAdded(a) && clash(a, b)
    : clash(a, b) || (compete(a, b) && (a.sheet !== b.sheet || a.group !== b.group));
