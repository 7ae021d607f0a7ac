import { accessSync, constants, existsSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { windows1252fromString } from "@exodus/bytes/single-byte.js";
import { stringify } from "csv-stringify/sync";
import writeFileAtomic from "write-file-atomic";
import { decodeSavedText, encodingOf } from "../../intake/encoding.ts";
import type { Table } from "../../intake/table.ts";
import { messageOf, UsageError } from "../../support/errors.ts";
import type { Adjustment } from "../records/adjustment.ts";
import { ADJUSTMENTS_SHEET, type Key, readSheet } from "./adjustments.ts";
import { looseId } from "./directory.ts";

const HEADINGS = "id,action,value,reason,name,made_for";
const BOM = "\ufeff";

/** A row of the adjustments. One that was read from a sheet can be put back as it was. */
export interface SheetRow {
  cells: Partial<Record<Key, string>>;
  was?: { number: number; written: string[]; text?: string; headings: string };
}

/** A row to write. Where it `replaces` one, it takes that one's place, and the cells that it does not give. */
export interface AddedRow {
  sheet: string;
  cells: SheetRow["cells"];
  replaces?: Adjustment;
}

/** A change to one sheet. Swapping what `editSheet` removed and added undoes it. */
export interface SheetEdit {
  file: string;
  remove: SheetRow[];
  add: SheetRow[];
}

/** Writes a sheet with no rows. Excel needs the byte order mark to read accents. */
export const startSheet = (file: string): void => save(file, Buffer.from(`${BOM}${HEADINGS}\r\n`));

/** What makes two rows the same decision, however a spreadsheet has saved them since. */
const identityOf = ({ cells }: SheetRow): string =>
  JSON.stringify([
    looseId(cells.id ?? cells.name ?? ""),
    cells.action,
    cells.value,
    cells.reason,
    cells.madeFor,
  ]);

/** The rows of a sheet, which need not exist. */
export function rowsIn(file: string): Required<SheetRow>[] {
  return existsSync(file) ? rowsOf(readSheet(file)) : [];
}

function rowsOf({ rows, source }: Table<Key>): Required<SheetRow>[] {
  const headings = source.lines[source.headings]?.trimEnd() ?? "";
  return rows.map(({ cells, number, written }) => ({
    cells,
    was: { number, written, text: source.lines[number] ?? "", headings },
  }));
}

/** The edit of each sheet that adds and removes these rows. */
export function sheetEdits(added: readonly AddedRow[], removed: readonly Adjustment[]): SheetEdit[] {
  return [...new Set([...added, ...removed].map(({ sheet }) => sheet))].map((file) => {
    const own = added.filter(({ sheet }) => sheet === file);
    const gone = [
      ...removed.filter(({ sheet }) => sheet === file),
      ...own.flatMap(({ replaces }) => replaces ?? []),
    ];
    const rows = new Map((gone.length > 0 ? rowsIn(file) : []).map((row) => [row.was.number, row]));
    const add = own.map(({ cells, replaces }): SheetRow => {
      const old = replaces && rows.get(replaces.row);
      return { cells: { ...old?.cells, ...cells }, was: old && { ...old.was, text: undefined } };
    });
    return { file, add, remove: gone.flatMap(({ row }) => rows.get(row) ?? []) };
  });
}

/** Gives whether the rows that an edit removes are there, as the sheets were when it first read them. */
export function editChecker(): (edit: SheetEdit) => boolean {
  const identities = new Map<string, Set<string>>();
  return ({ file, remove }) => {
    const there = identities.get(file) ?? new Set(rowsIn(file).map(identityOf));
    identities.set(file, there);
    return remove.every((row) => there.has(identityOf(row)));
  };
}

/**
 * Removes and adds rows in one atomic write, and leaves the other cells of the sheet as they are written.
 * It gives the edit that undoes it, and whether the sheet had to become UTF-8 to hold the new text.
 */
export function editSheet({ file, remove, add }: SheetEdit): { undo: SheetEdit; isConverted: boolean } {
  if (!existsSync(file)) startSheet(file);
  const bytes = readFileSync(file);
  const table = readSheet(file);
  const { delimiter, headings } = table.source;
  const end = /\r\n?|\n/.exec(table.source.lines.slice(headings).join(""))?.[0] ?? "\r\n";
  const ended = (line: string): string => (/[\r\n]$|^$/.test(line) ? line : line + end);
  const lines = table.source.lines.map(ended);
  const headingText = lines[headings]?.trimEnd() ?? "";

  const places = new Map(table.source.places);
  let width = table.headings.length;
  for (const key of ["reason", "madeFor"] as const) {
    if (places.has(key) || !add.some(({ cells }) => cells[key])) continue;
    // Each row gets the new cell too, since some programs refuse rows of different lengths.
    for (const { number } of [{ number: headings }, ...table.rows]) {
      const cell = number === headings ? ADJUSTMENTS_SHEET.columns[key][0] : "";
      lines[number] = lines[number]?.replace(/[\r\n]+$/, `${delimiter}${cell}$&`) ?? "";
    }
    places.set(key, width++);
  }

  const left = rowsOf(table);
  const identities = remove.length > 0 ? left.map(identityOf) : [];
  const removed = remove.flatMap((row) => {
    const own = left.findIndex(({ was }) => was.number === row.was?.number);
    const index = identities[own] === identityOf(row) ? own : identities.lastIndexOf(identityOf(row));
    if (index < 0) throw new UsageError(`That row is no longer in ${file}, so nothing was changed.`);
    identities[index] = "";
    return left[index] ?? [];
  });
  for (const { was } of removed.toSorted((a, b) => b.was.number - a.was.number)) lines.splice(was.number, 1);

  const lineOf = ({ cells, was }: SheetRow): string => {
    const isAsItWas = was !== undefined && headingText.startsWith(was.headings);
    if (was?.headings === headingText && was.text) return ended(was.text);
    const record = Array.from({ length: width }, (_, place) => (isAsItWas && was.written[place]) || "");
    for (const [key, place] of places) record[place] = textCell(cells[key] ?? "");
    // Two students can share a name, and a column of names takes ids too.
    if (!places.has("id")) record[places.get("name") ?? 0] = textCell(cells.id ?? cells.name ?? "");
    return stringify([record], { delimiter, quoted_match: /[,;]/, eof: false }) + end;
  };
  // New rows go below the last one, and above any blank rows that a spreadsheet left.
  let last = (table.rows.at(-1)?.number ?? headings) - removed.length;
  const numbers = add
    .toSorted((a, b) => (a.was?.number ?? Number.MAX_VALUE) - (b.was?.number ?? Number.MAX_VALUE))
    .map((row) => {
      last += 1;
      const number = Math.max(headings + 1, Math.min(row.was?.number ?? last, last));
      lines.splice(number, 0, lineOf(row));
      return number;
    });

  const text = lines.join("");
  const kept = encodedLike(bytes, text);
  save(file, kept ?? Buffer.from(BOM + text));
  const written = new Set(numbers);
  const added = rowsIn(file).filter(({ was }) => written.has(was.number));
  return { undo: { file, remove: added, add: removed }, isConverted: !kept };
}

/** A cell that no spreadsheet takes for a formula. Reading the sheet drops the apostrophe again. */
const textCell = (text: string): string =>
  /^[=+@-]/.test(text) && !/^[+-][\d.,]+$/.test(text) ? `'${text}` : text;

/** Text in the encoding of `model`, with its byte order mark, unless that cannot hold it. */
function encodedLike(model: Buffer, text: string): Uint8Array | undefined {
  const encoding = encodingOf(model);
  const marked = /^(efbbbf|fffe|feff)/.test(model.toString("hex", 0, 3)) ? BOM + text : text;
  if (encoding.startsWith("utf-16")) {
    const bytes = Buffer.from(marked, "utf16le");
    return encoding.endsWith("be") ? bytes.swap16() : bytes;
  }
  if (encoding !== "windows-1252") return Buffer.from(marked);
  try {
    const bytes = windows1252fromString(text);
    return decodeSavedText(bytes) === text ? bytes : undefined;
  } catch {
    return undefined;
  }
}

function save(file: string, bytes: Uint8Array): void {
  try {
    // A rename would replace even a sheet that its owner has made read-only.
    if (existsSync(file)) accessSync(file, constants.W_OK);
    writeFileAtomic.sync(file, Buffer.from(bytes));
  } catch (error) {
    const advice = existsSync(dirname(file))
      ? `Close any program that has it open. (${messageOf(error)})`
      : `There is no folder ${dirname(file)}.`;
    throw new UsageError(`Cannot write ${file}, so nothing was changed. ${advice}`);
  }
}
