import { readFileSync, statSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { messageOf, UsageError } from "../support/errors.ts";
import { clipped, counted } from "../support/wording.ts";
import { decodeSavedText } from "./encoding.ts";
import { noSuchPath } from "./read-path.ts";
import { MEGABYTE } from "./upload.ts";

/** The columns that a kind of sheet may have, each with the headings that people and programs give it. */
export type Columns<Key extends string> = Record<Key, readonly string[]>;

/** One row below the headings. A cell that is empty, or whose column is absent, is undefined. */
export interface SheetRow<Key extends string> {
  /** As a spreadsheet numbers it, from 1. */
  number: number;
  cells: Partial<Record<Key, string>>;
  /** Every cell in its order, as it is written. */
  written: string[];
  /** Its text, if it has more cells than there are headings. */
  overflow?: string;
}

/** A sheet, without its title, blank rows and other columns. */
export interface Table<Key extends string> {
  headings: string[];
  /** The headings as they are written, for a file that must repeat them. */
  written: string[];
  rows: SheetRow<Key>[];
  /** How it is written, for a program that edits it. */
  source: {
    delimiter: string;
    places: ReadonlyMap<Key, number>;
    /** The number of the row of headings. */
    headings: number;
    /** The text of each row by its number, with its line end. At 0 is a `sep=` line, if there is one. */
    lines: string[];
  };
}

/** What a kind of sheet looks like. */
export interface SheetKind<Key extends string> {
  columns: Columns<Key>;
  /** Whether a row that has these columns' headings can be the row of headings. */
  isComplete(found: ReadonlySet<Key>): boolean;
  /** Where columns stand whose headings are in a language that we do not know, given the headings and the next row. */
  placesByShape?(headings: readonly string[], next: readonly string[]): [Key, number][];
  /** Completes "It needs ...". */
  needs: string;
}

const DELIMITERS = [",", ";", "\t", "|"];
const MOST_TITLE_ROWS = 30;
const MOST_BYTES = 20 * MEGABYTE;

/** A heading without what varies from one typist to the next. */
export const headingKey = (text: string): string =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replaceAll(/[^\p{L}\p{N}]/gu, "");

/** The error for a sheet with mistakes, all of which it lists. */
export function sheetError(file: string, problems: readonly string[]): UsageError {
  const shown = problems.slice(0, 30).map((problem) => `\n  ${problem}`);
  const more = problems.length > shown.length ? `\n  and ${problems.length - shown.length} more` : "";
  return new UsageError(
    `${file} has ${counted(problems.length, "problem")}, so nothing was graded.${shown.join("")}${more}`,
  );
}

/** Reads a CSV file as spreadsheets save it: any usual encoding and delimiter, with a title and blank rows. */
export function readTable<Key extends string>(file: string, kind: SheetKind<Key>): Table<Key> {
  return parseTable(file, readSheetBytes(file), kind);
}

/** The content of a file that can be a sheet. */
export function readSheetBytes(file: string): Buffer {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats) throw noSuchPath(file);
  if (stats.isDirectory() || stats.size > MOST_BYTES)
    throw new UsageError(`${file} is not a CSV file of at most 20 MB.`);
  return readFileSync(file);
}

/** Reads a sheet that is in memory. */
export function parseTable<Key extends string>(
  file: string,
  content: Uint8Array,
  kind: SheetKind<Key>,
): Table<Key> {
  if (["504b0304", "d0cf11e0"].includes(Buffer.from(content.subarray(0, 4)).toString("hex"))) {
    throw new UsageError(`${file} is a workbook, not a CSV file. Save the sheet as "CSV UTF-8".`);
  }
  const whole = decodeSavedText(content).replace(/^\ufeff/, "");
  const text = whole.replace(/^"?sep=."?\r?\n/i, "");
  if (text.trim() === "") throw new UsageError(`${file} is empty. It needs ${kind.needs}.`);
  const readings = DELIMITERS.flatMap((delimiter) =>
    records(text, delimiter, MOST_TITLE_ROWS).found.map((record, index, all) => ({
      delimiter,
      index,
      places: new Map([
        ...(kind.placesByShape?.(record, all[index + 1] ?? []) ?? []),
        ...placesIn(record, kind.columns),
      ]),
    })),
  ).filter(({ places }) => kind.isComplete(new Set(places.keys())));
  const [best] = readings.sort((a, b) => b.places.size - a.places.size || a.index - b.index);
  if (!best) {
    const start = JSON.stringify(clipped(text.trim().split(/[\r\n]/, 1)[0] ?? "", 80));
    throw new UsageError(
      `${file} has no row of headings that fits. It needs ${kind.needs}. It starts: ${start}`,
    );
  }

  const { found: all, written, ends } = records(text, best.delimiter, undefined, file);
  const headings = all[best.index] ?? [];
  const width = headings.findLastIndex((heading) => heading !== "") + 1;
  const rows = all.flatMap((record, index): SheetRow<Key>[] => {
    const isHeadings = headings.every((heading, place) => heading === (record[place] ?? ""));
    if (index <= best.index || isHeadings || record.every((cell) => headingKey(cell) === "")) return [];
    const cells = Object.fromEntries(
      [...best.places].map(([key, place]) => [key, record[place] || undefined]),
    );
    const overflow = record.slice(width).some(Boolean) ? record.join(best.delimiter) : undefined;
    return [
      { number: index + 1, cells: cells as SheetRow<Key>["cells"], written: written[index] ?? [], overflow },
    ];
  });
  const bytes = Buffer.from(text);
  const lines = [
    whole.slice(0, -text.length),
    ...ends.map((end, index) => bytes.toString("utf8", ends[index - 1], ends[index + 1] && end)),
  ];
  const { delimiter, places, index } = best;
  return {
    headings,
    written: written[index] ?? [],
    rows,
    source: { delimiter, places, headings: index + 1, lines },
  };
}

/** The first `most` records, or all, and the byte at which each ends. Only when `file` is given is a broken quotation an error. */
function records(
  text: string,
  delimiter: string,
  most?: number,
  file?: string,
): { found: string[][]; written: string[][]; ends: number[] } {
  const found: string[][] = [];
  const written: string[][] = [];
  const ends: number[] = [];
  try {
    parse(text, {
      delimiter,
      record_delimiter: ["\r\n", "\n", "\r"],
      relax_column_count: true,
      relax_quotes: true,
      ltrim: true,
      to: most,
      on_record: (record, { bytes }) => {
        found.push(record.map(cleanCell));
        written.push(record);
        ends.push(bytes);
        return null;
      },
    });
  } catch (error) {
    if (file) throw sheetError(file, [`row ${found.length + 1}: ${messageOf(error)}`]);
  }
  return { found, written, ends };
}

/** `="007"` and `'007` are how people stop a spreadsheet from dropping zeros. */
export const cleanCell = (cell: string): string =>
  cell
    .replaceAll(/[\u200b\u200e\u200f\ufeff\0]/g, "")
    .replaceAll(/\s+/g, " ")
    .trim()
    .replace(/^="(.*)"$|^'([\d=+@-].*)$/, "$1$2")
    .normalize("NFC");

/** Where each column stands. Of two headings for one column, the one that is listed first wins. */
function placesIn<Key extends string>(record: readonly string[], columns: Columns<Key>): Map<Key, number> {
  const keys = record.map(headingKey);
  const places = new Map<Key, number>();
  for (const [key, headings] of Object.entries<readonly string[]>(columns)) {
    const place = headings.map((heading) => keys.indexOf(headingKey(heading))).find((index) => index >= 0);
    if (place !== undefined) places.set(key as Key, place);
  }
  return places;
}

/** Whether a spreadsheet has rounded a long id to something like 1.23457E+11. */
export const isRoundedId = (id: string): boolean => /^\d(?:[.,]\d+)?E\+\d+$/i.test(id);
