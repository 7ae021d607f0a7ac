// What a gradebook's export says besides who is in the class: where grades go, and what they are out of.
import { cleanCell, type Table } from "../../intake/table.ts";

/** A column of grades in a gradebook's export. */
export interface GradeColumn {
  lms: "canvas" | "d2l" | "blackboard" | "moodle";
  /** What an import must call it, with any id that the gradebook knows it by. */
  heading: string;
  /** The assignment's name in the gradebook. */
  title: string;
  maximum?: number;
  /** No student has a grade in it yet. */
  isEmpty?: boolean;
  /** The ids of those whom Canvas shows as excused from it. */
  excused?: string[];
}

const HEADINGS = {
  blackboard: /^(.+?) ?\[[^\]\d]*([\d.,]*)[^\]]*\] ?\| ?\d+$/,
  d2l: /^(.+) Points Grade\b(?:.*Max ?Points: ?([\d.,]+))?/i,
  canvas: /^(.+?)(?: \(\d+\)| ?（\d+）)$/,
} as const;

/** A maximum as a gradebook writes it in any locale: 50, 50.00, 50,00, 5.00E+01 or 1,000.00. Zero is none. */
export function maximumOf(written = ""): number | undefined {
  const text = written.normalize("NFKC");
  if (/^\d(?:[.,]\d+)?E[+-]\d+$/i.test(text)) return Number(text.replace(",", ".")) || undefined;
  const [, whole, decimals = ""] = /^(\d{1,3}(?:[,. ']\d{3})+|\d+)(?:[.,](\d+))?$/.exec(text) ?? [];
  // "50.000" is fifty, with three decimals.
  const digits = /^\d{2,3}[.,]\d{3}$/.test(text)
    ? text.replace(",", ".")
    : `${whole?.replaceAll(/\D/g, "")}.${decimals}`;
  return Number(digits) || undefined;
}

/** The columns of grades in the export of Canvas, D2L or Blackboard. */
export function gradeColumnsOf({ headings, written, rows }: Table<string>): GradeColumn[] {
  // In Canvas, "Points Possible" heads a row that has no id. It is translated.
  const aboveStudents = rows.slice(0, 3).filter(({ cells }) => cells.id === undefined);
  return headings.flatMap((text, place) => {
    const lms = (["blackboard", "d2l", "canvas"] as const).find((name) => HEADINGS[name].test(text));
    if (!lms) return [];
    const [, title = "", stated] = HEADINGS[lms].exec(text) ?? [];
    const cellOf = (row: (typeof rows)[number]): string => cleanCell(row.written[place] ?? "");
    const above = lms === "canvas" ? aboveStudents : [];
    const own = (written[place] ?? text).trim().replace(/ ?（(\d+)）$/, " ($1)");
    return {
      lms,
      heading: lms === "d2l" ? `${title} Points Grade` : own,
      title,
      isEmpty: rows.every((row) => above.includes(row) || !/\d/.test(cellOf(row))),
      excused: rows.flatMap((row) => (lms === "canvas" && /^EX$/i.test(cellOf(row)) && row.cells.id) || []),
      maximum: [stated, ...above.map(cellOf)].map(maximumOf).find(Boolean),
    };
  });
}
