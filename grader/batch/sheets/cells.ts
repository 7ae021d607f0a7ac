import { readingsOfTime } from "../../intake/download/written-time.ts";
import { sheetError } from "../../intake/table.ts";
import { UsageError } from "../../support/errors.ts";
import { groupBy } from "../../support/group-by.ts";
import type { Place } from "../records/adjustment.ts";
import { type Deadline, parseDeadline } from "../records/deadline.ts";

/** What is wrong with one row of a sheet, or with several together. */
export class RowError extends Error {
  readonly rows: readonly Place[];

  constructor(message: string, rows: readonly Place[] = []) {
    super(message);
    this.rows = rows;
  }
}

/** Throws one error with the problems of all the sheets, if there are any. */
export function throwProblems(problems: readonly RowError[]): void {
  const messages = [...groupBy(problems, ({ rows }) => rows[0]?.sheet ?? "")].map(([file, own]) => {
    const nameOf = ({ sheet, row }: Place): string => `row ${row}${sheet === file ? "" : ` of ${sheet}`}`;
    const lines = own.map(({ rows, message }) => `${rows.map(nameOf).join(" and ")}: ${message}`);
    return sheetError(file, [...new Set(lines)]).message;
  });
  if (messages.length > 0) throw new UsageError(messages.join("\n"));
}

/** A number with a decimal point or comma. */
export function numberOf(written: string): number {
  const text = written
    .normalize("NFKC")
    .replace(/^[−–]/, "-")
    .replace(/^([+-]) /, "$1")
    // A negative as accountants write it.
    .replace(/^\(([\d., ]+)\)$|^([\d., ]+)-$/, "-$1$2")
    // Digit groups, where decimals after another sign show what they are.
    .replace(/^([+-]?\d{1,3})([,. '])(\d{3})(?!\2)(?=[.,]\d+$)/, "$1$3");
  if (/^[+-]?[1-9]\d{0,2}[.,]\d{3}$/.test(text)) {
    throw new RowError(`${written} could be thousands or decimals. Write it with at most two decimals.`);
  }
  if (!/^[+-]?(?:\d{1,6}(?:[.,]\d*)?|[.,]\d+)(?:E[+-]0[0-3])?$/.test(text))
    throw new RowError(`"${written}" is not a number, such as 2.5 or -3.`);
  return Number(text.replace(",", "."));
}

/** A percentage, which a spreadsheet may have turned into a fraction. */
export function percentOf(written: string): number {
  const percent = Math.abs(numberOf(written.replace(/ ?%$/, "")));
  if (written.startsWith("+") || percent > 100)
    throw new RowError(`percent takes 0 to 100% off, so it cannot be ${written}.`);
  if (percent > 0 && percent < 1 && !written.endsWith("%")) {
    throw new RowError(
      `${written} could mean ${Math.round(percent * 100)}% or ${percent}%. Write it with a % sign.`,
    );
  }
  return percent;
}

/** A date and time, also as a spreadsheet writes it back, where only one day can be meant. */
export function timeOf(written: string, zone?: string): Deadline {
  const [reading = written, ...others] = readingsOfTime(fromSerial(written));
  const time = parseDeadline(reading, zone);
  if (time && others.length === 0) return time;
  const days = [reading, ...others].map((text) => text.slice(0, 10));
  const problem = days.length > 1 ? `could be on ${days.join(" or ")}` : "is not a date and time";
  throw new RowError(`"${written}" ${problem}. Write it year first, as in 2031-03-06 23:59.`);
}

/** A cell that has lost its format holds the days since 1899-12-30. Any other text stays as it is. */
function fromSerial(written: string): string {
  if (!/^[4-6]\d{4}[.,]\d{4,}$/.test(written)) return written;
  const seconds = Math.round(Number(written.replace(",", ".")) * 86_400);
  return new Date(Date.UTC(1899, 11, 30, 0, 0, seconds)).toJSON().replace(/(?::00)?\.000Z$/, "");
}
