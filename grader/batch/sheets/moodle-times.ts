// Moodle's download has no times. Its worksheet has them, in the teacher's language and zone.
import type { Attempt } from "../../intake/download/student.ts";
import { parseTime } from "../../intake/download/time.ts";
import { readingsOfTime } from "../../intake/download/written-time.ts";
import { cleanCell, type Table } from "../../intake/table.ts";

/** When a participant handed in, and any deadline of their own. It is empty if the worksheet has no such column. */
export type Times = Pick<Attempt, "time" | "unreadTime" | "extendedTo">;

const STATUS_PARTS = / -(?= |$)/;

function onlyReading(text = ""): string | undefined {
  const [reading, other] = readingsOfTime(text);
  return other === undefined ? reading : undefined;
}

/** The times in each row, given the places of the grade and of "Last modified (grade)". */
export function timesIn({ headings, rows }: Table<string>, grade: number, modified: number): Times[] {
  const column = (place: number): string[] => rows.map(({ written }) => cleanCell(written[place] ?? ""));
  const placeOf = (english: RegExp, fits: (place: number) => boolean): number => {
    const named = headings.findIndex((heading) => english.test(heading));
    return named >= 0 ? named : headings.findIndex((_, place) => fits(place));
  };
  const submitted = placeOf(
    /\(submission\)$/i,
    (place) =>
      place > grade && place < modified && column(place).some((cell) => /^-$|\d{4}.*\d[:.]\d\d/.test(cell)),
  );
  if (submitted < 0) return [];
  const status = placeOf(
    /^status$/i,
    (place) => place < grade && column(place).every((cell) => STATUS_PARTS.test(cell)),
  );
  // Once anybody has an override, three columns follow the status: when work opens, is due and closes for each.
  const dues = column(
    placeOf(/^due date$/i, (place) => status > 0 && place === status + 2 && place + 1 < grade),
  );
  const usual = commonest(dues);
  const statuses = column(status);
  return column(submitted).map((written, row) => {
    const time = parseTime(onlyReading(written) ?? "")?.text;
    // "Submitted for grading - Extension granted until: Friday, 7 March 2031, 11:59 PM - "
    const parts = statuses[row]?.split(STATUS_PARTS) ?? [];
    const extension = parts.map((part) => onlyReading(part.replace(/^\D*[:：]/, ""))).find(Boolean);
    const override = dues[row] === usual ? undefined : onlyReading(dues[row]);
    return time ? { time, extendedTo: extension ?? override } : { unreadTime: written };
  });
}

/** Of dates that are as common, the earliest is the one that nobody was granted. */
function commonest(dates: readonly string[]): string | undefined {
  const counts = new Map<string, number>();
  for (const date of dates) counts.set(date, (counts.get(date) ?? 0) + 1);
  const order = (date: string): string => parseTime(onlyReading(date) ?? "")?.text ?? "";
  return [...counts].sort(([a, m], [b, n]) => n - m || order(a).localeCompare(order(b)))[0]?.[0];
}
