import { accessSync, constants, existsSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { windows1252fromString } from "@exodus/bytes/single-byte.js";
import { stringify } from "csv-stringify/sync";
import writeFileAtomic from "write-file-atomic";
import { ADJUSTMENTS_SHEET } from "../batch/sheets/adjustments.ts";
import { looseId } from "../batch/sheets/directory.ts";
import { decodeSavedText, encodingOf } from "../intake/encoding.ts";
import { readTable, type Table } from "../intake/table.ts";
import { messageOf, UsageError } from "../support/errors.ts";

const KEYS = ["id", "action", "value", "reason", "name"] as const;
const BOM = "\ufeff";
type Key = (typeof KEYS)[number];

/** A row of the adjustments. One that was read from a sheet can be put back as it was. */
export interface SheetRow {
  cells: Partial<Record<Key, string>>;
  was?: { number: number; text: string; headings: string };
}

/** A change to one sheet. Swapping what `editSheet` removed and added undoes it. */
export interface SheetEdit {
  file: string;
  remove: SheetRow[];
  add: SheetRow[];
}

const read = (file: string): Table<Key> => readTable<Key>(file, ADJUSTMENTS_SHEET);

/** Writes a sheet with no rows. Excel needs the byte order mark to read accents. */
export const startSheet = (file: string): void => save(file, Buffer.from(`${BOM}${KEYS.join()}\r\n`));

/** What makes two rows the same decision, however a spreadsheet has saved them since. */
export const identityOf = ({ cells }: SheetRow): string =>
  JSON.stringify([looseId(cells.id ?? cells.name ?? ""), cells.action, cells.value, cells.reason]);

/** The rows of a sheet, which need not exist. */
export function rowsIn(file: string): Required<SheetRow>[] {
  return existsSync(file) ? rowsOf(read(file)) : [];
}

function rowsOf({ rows, source }: Table<Key>): Required<SheetRow>[] {
  const headings = source.lines[source.headings]?.trimEnd() ?? "";
  return rows.map(({ cells, number }) => ({
    cells,
    was: { number, text: source.lines[number] ?? "", headings },
  }));
}

/**
 * Removes and adds rows in one atomic write, and leaves every other character of the sheet as it is.
 * It gives the edit that undoes it, and whether the sheet had to become UTF-8 to hold the new text.
 */
export function editSheet({ file, remove, add }: SheetEdit): { undo: SheetEdit; isConverted: boolean } {
  if (!existsSync(file)) startSheet(file);
  const bytes = readFileSync(file);
  const table = read(file);
  const { delimiter, headings } = table.source;
  const end = /\r\n?|\n/.exec(table.source.lines.slice(headings).join(""))?.[0] ?? "\r\n";
  const ended = (line: string): string => (/[\r\n]$|^$/.test(line) ? line : line + end);
  const lines = table.source.lines.map(ended);
  const headingText = lines[headings]?.trimEnd() ?? "";

  const left = rowsOf(table);
  const identities = left.map(identityOf);
  const removed = remove.flatMap((row) => {
    const index = identities.lastIndexOf(identityOf(row));
    if (index < 0) throw new UsageError(`That row is no longer in ${file}, so nothing was changed.`);
    identities[index] = "";
    return left[index] ?? [];
  });
  for (const { was } of removed.toSorted((a, b) => b.was.number - a.was.number)) lines.splice(was.number, 1);

  const places = new Map(table.source.places);
  let width = table.headings.length;
  if (!places.has("reason") && add.some(({ cells }) => cells.reason)) {
    lines[headings] = `${lines[headings]?.replace(/[\r\n]+$/, "")}${delimiter}reason${end}`;
    places.set("reason", width++);
  }
  const lineOf = ({ cells, was }: SheetRow): string => {
    if (was?.headings === headingText) return ended(was.text);
    const record = Array<string>(width).fill("");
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
