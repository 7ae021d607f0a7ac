import { type Deadline, parseDeadline } from "../records/deadline.ts";

/** What is wrong with one row of a sheet. */
export class RowError extends Error {}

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

const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/** A date and time, also as a spreadsheet writes it back, where only one day can be meant. */
export function timeOf(written: string, offset?: string): Deadline {
  const [, date = "", clock] = /^(.*?)(?:T|,? (?:at )?)(\d\d?:\d\d.*)$/i.exec(fromSerial(written)) ?? [];
  const times = datesOf(date).flatMap((day) => parseDeadline(`${day} ${clock}`, offset) ?? []);
  const days = [...new Set(times.map(({ text }) => text.slice(0, 10)))];
  if (times[0] && days.length === 1) return times[0];
  const problem = days.length > 1 ? `could be on ${days.join(" or ")}` : "is not a date and time";
  throw new RowError(`"${written}" ${problem}. Write it year first, as in 2031-03-06 23:59.`);
}

/** A cell that has lost its format holds the days since 1899-12-30. Any other text stays as it is. */
function fromSerial(written: string): string {
  if (!/^[4-6]\d{4}[.,]\d{4,}$/.test(written)) return written;
  const seconds = Math.round(Number(written.replace(",", ".")) * 86_400);
  return new Date(Date.UTC(1899, 11, 30, 0, 0, seconds)).toJSON().replace(/(?::00)?\.000Z$/, "");
}

/** Each way to read a date, year first. Some may not exist. */
function datesOf(written: string): string[] {
  const parts = written.toLowerCase().match(/\d+|[a-z]{3,}/g) ?? [];
  const numbers = parts.filter((part) => /\d/.test(part));
  const month = MONTHS.findIndex((name) => parts.some((part) => part.startsWith(name))) + 1;
  const [a = "", b = "", c = ""] = numbers;
  const dateOf = (year: string, ...rest: string[]): string =>
    [year.padStart(4, "20"), ...rest.map((part) => part.padStart(2, "0"))].join("-");
  if (numbers.length !== (month ? 2 : 3)) return [];
  if (month) return [a.length === 4 ? dateOf(a, `${month}`, b) : dateOf(b, `${month}`, a)];
  if (a.length === 4) return [dateOf(a, b, c)];
  if (c.length !== 4 && !written.includes("/")) return [];
  return written.includes(".") ? [dateOf(c, b, a)] : [dateOf(c, a, b), dateOf(c, b, a)];
}
