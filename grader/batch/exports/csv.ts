import { stringify } from "csv-stringify/sync";
import { printable } from "../../support/wording.ts";

/** One cell. Null and undefined leave it empty. */
export type Cell = string | number | null | undefined;

/** Rows as CSV in which text stays text: no cell is a formula, or has a line break or a control character. */
export function csvText(rows: readonly (readonly Cell[])[], { quoted = false } = {}): string {
  const cleaned = rows.map((row) => row.map((cell) => (typeof cell === "string" ? textCell(cell) : cell)));
  // Where the list separator is a semicolon, an unquoted one would start a new cell.
  return stringify(cleaned, {
    record_delimiter: "windows",
    escape_formulas: true,
    quoted_match: ";",
    quoted,
  });
}

/** Text on one line, with its control characters spelt out. */
export const textCell = (text: string): string => printable(text.replaceAll(/\s+/g, " ").trim());

/** The same with a byte order mark, without which Excel garbles accents. */
export const excelText = (rows: readonly (readonly Cell[])[]): string => `\ufeff${csvText(rows)}`;
