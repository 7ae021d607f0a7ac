import { readFileSync, statSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { messageOf, UsageError } from "../support/errors.ts";
import { clipped, counted } from "../support/wording.ts";
import { decodeSavedText } from "./encoding.ts";
import { noSuchPath } from "./read-path.ts";
import { MEGABYTE } from "./upload.ts";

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
  /** Each column that it may have, with the headings that people and programs give it. */
  columns: Record<Key, readonly string[]>;
  /** Whether a row that has these columns' headings can be the row of headings. */
  isComplete(found: ReadonlySet<Key>): boolean;
  /** Where columns stand whose headings are in a language that we do not know, given the headings and the next row. */
  placesByShape?(headings: readonly string[], next: readonly string[]): [Key, number][];
  /** Completes "It needs ...". */
  needs: string;
}

const DELIMITERS = [",", ";", "\t", "|"];
const LENIENT = { relax_column_count: true, relax_quotes: true, ltrim: true };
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
    records(text, delimiter, MOST_TITLE_ROWS).found.map(({ cells }, index, all) => {
      return { delimiter, index, places: placesIn(cells, all[index + 1]?.cells ?? [], kind) };
    }),
  ).filter(({ places }) => kind.isComplete(new Set(places.keys())));
  const [best] = readings.sort((a, b) => b.places.size - a.places.size || a.index - b.index);
  if (!best) {
    const start = JSON.stringify(clipped(text.trim().split(/[\r\n]/, 1)[0] ?? "", 80));
    throw new UsageError(
      `${file} has no row of headings that fits. It needs ${kind.needs}. It starts: ${start}`,
    );
  }

  const { delimiter, places, index } = best;
  const { found, error } = records(text, delimiter);
  if (error) throw sheetError(file, [`row ${found.length + 1}: ${messageOf(error)}`]);
  const { cells: headings = [], written = [] } = found[index] ?? {};
  const width = headings.findLastIndex((heading) => heading !== "") + 1;
  const rows = found.slice(index + 1).flatMap(({ number, cells, written }): SheetRow<Key>[] => {
    const isHeadings = headings.every((heading, place) => heading === (cells[place] ?? ""));
    if (isHeadings || cells.every((cell) => headingKey(cell) === "")) return [];
    const named = Object.fromEntries([...places].map(([key, place]) => [key, cells[place] || undefined]));
    const overflow = cells.slice(width).some(Boolean) ? cells.join(delimiter) : undefined;
    return [{ number, cells: named as SheetRow<Key>["cells"], written, overflow }];
  });
  const bytes = Buffer.from(text);
  const texts = found.map(({ end }, at) => bytes.toString("utf8", found[at - 1]?.end, found[at + 1] && end));
  const lines = [whole.slice(0, -text.length), ...texts];
  return { headings, written, rows, source: { delimiter, places, headings: index + 1, lines } };
}

/** The first `most` records, or all, as far as a broken quotation. Each has the byte at which it ends. */
function records(text: string, delimiter: string, most?: number) {
  const found: { number: number; cells: string[]; written: string[]; end: number }[] = [];
  const on_record = (written: string[], { bytes }: { bytes: number }): undefined =>
    void found.push({ number: found.length + 1, cells: written.map(cleanCell), written, end: bytes });
  try {
    parse(text, { ...LENIENT, delimiter, record_delimiter: ["\r\n", "\n", "\r"], to: most, on_record });
    return { found };
  } catch (error) {
    return { found, error };
  }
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
function placesIn<Key extends string>(
  record: string[],
  next: string[],
  kind: SheetKind<Key>,
): Map<Key, number> {
  const keys = record.map(headingKey);
  const places = new Map(kind.placesByShape?.(record, next));
  for (const [key, headings] of Object.entries<readonly string[]>(kind.columns)) {
    const place = headings.map((heading) => keys.indexOf(headingKey(heading))).find((index) => index >= 0);
    if (place !== undefined) places.set(key as Key, place);
  }
  return places;
}

/** Whether a spreadsheet has rounded a long id to something like 1.23457E+11. */
export const isRoundedId = (id: string): boolean => /^\d(?:[.,]\d+)?E\+\d+$/i.test(id);
