// Moodle's grading worksheet is in the teacher's language, down to the word before each student's number.
import { cleanCell, type Table } from "../../intake/table.ts";
import { type GradeColumn, maximumOf } from "./gradebook.ts";
import { type Times, timesIn } from "./moodle-times.ts";

/** The headings that only a worksheet has. In other languages, its columns are told by their order. */
export const WORKSHEET_COLUMNS = {
  grade: [
    "grade",
    "bewertung",
    "note",
    "calificación",
    "nota",
    "valutazione",
    "voto",
    "cijfer",
    "beoordeling",
  ],
  maximum: [
    "maximum grade",
    "bestwertung",
    "note maximale",
    "calificación máxima",
    "nota máxima",
    "voto massimo",
    "valutazione massima",
    "maximumcijfer",
  ],
} as const;

type Key = "id" | "name" | "email" | keyof typeof WORKSHEET_COLUMNS;

/** What must be repeated for Moodle to take the grades back. */
export interface Worksheet {
  column: GradeColumn;
  /** The id, the name, and the time at which the grade was last changed, as they are written. */
  headings: { id: string; name?: string; modified?: string };
  /** By each participant's number. */
  rows: Record<string, WorksheetRow>;
  decimalMark: string;
  /** Grades are words of a scale, such as Pass, and not points. */
  hasScale: boolean;
}

interface WorksheetRow {
  /** These two are as they are written. */
  id: string;
  modified?: string;
  times: Times;
  /** The cells between the name and the grade, which a site chooses. Any group is among them. */
  details: string[];
  isDraft: boolean;
  isLocked: boolean;
}

const PARTICIPANT = /^(\p{L}\D*)(\d+)$/u;
const KNOWN_WORD = /^(?:partici|parteci|teilnehm|deelnem|deltag|deltak|uczestnik)/i;
const DRAFT = /^(?:draft|entwurf|brouillon|borrador|rascunho|bozza|concept) ?\(/i;
const NO = /^(?:no|nein|non|não|nee)$/i;
const SCALE = /^(?:scale|skala|barème|escala|scala|schaal)$/i;

/** Where "Last modified (grade)" stands: it is the later of two headings that differ only in their brackets. */
function modifiedPlace(headings: readonly string[]): number {
  const starts = headings.map((heading) => /^(.+?) ?[(（].+[)）]$/.exec(heading)?.[1]);
  const known = headings.findIndex((heading) =>
    /\((?:grade|bewertung|note|calificación|nota|voto|cijfer)\)$/i.test(heading),
  );
  return known >= 0 ? known : starts.findLastIndex((start, place) => start && starts.indexOf(start) < place);
}

/** The order is id, name, email and other details, grade and maximum. Blind marking has no name or email. */
export function worksheetPlaces(headings: readonly string[], next: readonly string[]): [Key, number][] {
  const modified = modifiedPlace(headings);
  if (!PARTICIPANT.test(next[0] ?? "") || modified < 0) return [];
  const email = next.findIndex((cell) => /^\S+@\S+$/.test(cell));
  const maximum = next.slice(0, modified).findLastIndex((cell) => /^\d+[.,]\d+$/.test(cell));
  const places: [Key, number][] = [["id", 0]];
  if (email > 1) places.push(["name", 1], ["email", email]);
  if (maximum > 1) places.push(["grade", maximum - 1], ["maximum", maximum]);
  return places;
}

/** The number in `Participant 70012` or `Teilnehmer/in70012`. */
export const participantNumber = (id = ""): string | undefined => PARTICIPANT.exec(id)?.[2];

/** Whether a table's ids are Moodle's, and not logins such as `student01`. */
export function listsParticipants({ headings, rows }: Table<string>): boolean {
  const word = PARTICIPANT.exec(rows.find(({ cells }) => participantNumber(cells.id))?.cells.id ?? "")?.[1];
  return word !== undefined && (KNOWN_WORD.test(word) || modifiedPlace(headings) >= 0);
}

/** A table of participants as a worksheet, if it has a column for the grade. */
export function worksheetOf(table: Table<string>): Worksheet | undefined {
  const { headings, written, rows } = table;
  const { places } = table.source;
  const at = (cells: readonly string[], key: Key): string | undefined => cells[places.get(key) ?? -1]?.trim();
  const [id, grade] = [at(written, "id"), at(written, "grade")];
  if (id === undefined || grade === undefined) return undefined;
  const modified = modifiedPlace(headings);
  const times = timesIn(table, places.get("grade") ?? 0, modified);
  const numbers = rows.flatMap(({ cells }) => [cells.maximum ?? "", cells.grade ?? ""]);
  // "Grade can be changed" stands between the maximum and the times.
  const afterGrade = (cells: readonly string[]): string[] =>
    cells.slice((places.get("grade") ?? 0) + 1, Math.max(modified, 0));
  const isEnglish = /^grade$/i.test(grade);
  return {
    column: {
      lms: "moodle",
      heading: grade,
      title: cleanCell(grade),
      maximum: rows.map(({ cells }) => maximumOf(cells.maximum)).find(Boolean),
    },
    headings: { id, name: at(written, "name"), modified: written[modified]?.trim() },
    rows: Object.fromEntries(
      rows.map((row, index) => [
        participantNumber(row.cells.id),
        {
          id: at(row.written, "id"),
          modified: row.written[modified]?.trim(),
          times: times[index] ?? {},
          details: row.written.slice(2, places.get("grade")).map(cleanCell),
          isDraft: row.written.slice(0, places.get("grade")).some((cell) => DRAFT.test(cleanCell(cell))),
          isLocked: afterGrade(row.written).some((cell) => NO.test(cleanCell(cell))),
        },
      ]),
    ),
    hasScale: afterGrade(headings).some((heading) => SCALE.test(heading)),
    decimalMark:
      numbers.map((text) => /^\d+([.,])\d+$/.exec(text)?.[1]).find(Boolean) ?? (isEnglish ? "." : ","),
  };
}
