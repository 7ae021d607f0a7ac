import { accessSync, constants, existsSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { windows1252fromString } from "@exodus/bytes/single-byte.js";
import { stringify } from "csv-stringify/sync";
import writeFileAtomic from "write-file-atomic";
import { decodeSavedText, encodingOf } from "../../intake/encoding.ts";
import { cleanCell } from "../../intake/table.ts";
import { messageOf, UsageError } from "../../support/errors.ts";
import type { Line } from "../records/adjustment.ts";
import { ADJUSTMENTS_SHEET, readSheet } from "./adjustments.ts";
import { looseId } from "./directory.ts";

const HEADINGS = "id,action,value,reason,name,made_for";
const BOM = "\ufeff";

/** A change to one sheet. Swapping what `editSheet` removed and added undoes it. */
export interface SheetEdit {
  file: string;
  remove: Line[];
  add: Line[];
}

/** Writes a sheet with no rows. Excel needs the byte order mark to read accents. */
export const startSheet = (file: string): void => save(file, Buffer.from(`${BOM}${HEADINGS}\r\n`));

/** What makes two rows the same decision, however a spreadsheet has saved them since. */
const identityOf = ({ cells }: Line): string =>
  JSON.stringify([
    looseId(cells.id ?? cells.name ?? ""),
    cells.action,
    cells.value,
    cells.reason,
    cells.madeFor,
  ]);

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
  const lines = table.source.lines.map((line) => (/[\r\n]$|^$/.test(line) ? line : line + end));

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

  const identities = remove.length > 0 ? table.rows.map(identityOf) : [];
  const removed = remove.flatMap((row) => {
    const own = table.rows.findIndex(({ number }) => number === row.number);
    const index = identities[own] === identityOf(row) ? own : identities.lastIndexOf(identityOf(row));
    if (index < 0) throw new UsageError(`That row is no longer in ${file}, so nothing was changed.`);
    identities[index] = "";
    return table.rows[index] ?? [];
  });
  for (const { number } of removed.toSorted((a, b) => b.number - a.number)) lines.splice(number, 1);

  const textOf = ({ cells, written = [], headings: above = [] }: Line): string => {
    const isAsItWas = above.every((heading, place) => heading === table.headings[place]);
    const record = Array.from({ length: width }, (_, place) => (isAsItWas && written[place]) || "");
    for (const [key, place] of places) {
      // Two students can share a name, and a column of names takes ids too.
      const text = (key === "name" && !places.has("id") && cells.id) || (cells[key] ?? "");
      if (cleanCell(record[place] ?? "") !== text) record[place] = textCell(text);
    }
    return stringify([record], { delimiter, quoted_match: /[,;]/, eof: false }) + end;
  };
  // New rows go below the last one, and above any blank rows that a spreadsheet left.
  let last = (table.rows.at(-1)?.number ?? headings) - removed.length;
  const numbers = new Set<number>();
  for (const row of add.toSorted((a, b) => (a.number ?? Number.MAX_VALUE) - (b.number ?? Number.MAX_VALUE))) {
    const number = Math.max(headings + 1, Math.min(row.number ?? last + 1, ++last));
    lines.splice(number, 0, textOf(row));
    numbers.add(number);
  }

  const text = lines.join("");
  const kept = encodedLike(bytes, text);
  save(file, kept ?? Buffer.from(BOM + text));
  const added = readSheet(file).rows.filter(({ number }) => numbers.has(number));
  const gone = removed.map((row) => ({ ...row, headings: table.headings }));
  return { undo: { file, remove: added, add: gone }, isConverted: !kept };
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
