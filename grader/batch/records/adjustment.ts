import type { PolicyRule } from "../../model/assignment.ts";
import type { Identity } from "../../model/identity.ts";
import type { Deadline, Terms } from "./deadline.ts";
import type { FlagKind } from "./flags.ts";

/** A line of one of a student's files. */
export interface CodeLine {
  file: string;
  line: number;
}

/** What staff can decide. */
export type Decision =
  | { action: "points"; value: number }
  | { action: "percent"; value: number }
  | { action: "score"; value: number }
  | { action: "letter"; value: string | null }
  | { action: "file"; value: string }
  | { action: "waive"; value: PolicyRule }
  | { action: "due"; value: Deadline }
  | { action: "late"; value: number | "lms" }
  | { action: "excuse"; value: { section: string; part?: string } }
  | { action: "mark"; value: { section: string; item?: string; points: number } }
  | { action: "comment"; value: CodeLine | null; points?: number }
  | { action: "mend"; value: { at?: CodeLine; points: number } }
  | { action: "seen"; value: FlagKind | null };

/** A column of a sheet of adjustments. */
export type Column = "id" | "name" | "action" | "value" | "reason" | "madeFor";

/** A row's cells. One that was read from a sheet can be put back as it was. */
export interface Line {
  cells: Partial<Record<Column, string>>;
  number?: number;
  /** Every cell in its order, as it is written. */
  written?: string[];
  /** What stood above those cells, if the row has been taken out of its sheet. */
  headings?: string[];
}

/** Where a row stands. Its number is 0 while it is only tried, and is in no sheet. */
export interface Place {
  sheet: string;
  row: number;
}

/** Why a row does not count, if it does not. */
export interface Standing {
  /** It has no effect, for this reason, and nobody need do anything. */
  idle?: string;
  /** It holds up the student's score until staff keep or drop it. */
  waits?: {
    why: "changed" | "conflict" | "rubric";
    message: string;
    /** It cannot be kept as things are. */
    isExclusive?: true;
  };
}

interface RowFacts extends Place, Standing {
  /** The student's id. */
  student: string;
  /** What the student reads. */
  reason: string;
  /** Its value as it stands in the sheet. */
  written: string;
  /** The same for rows that decide the same, however a spreadsheet has saved them. */
  key: string;
  /** The id of the team that the row names, or `EVERYONE`. */
  group?: string;
  /** The work that it was made for, in the words of `grading/made-for.ts`. Absent until a run first applies it. */
  madeFor?: string;
  /** Its sheet does not say what it was made for, so the output folder remembers that. */
  isByHand: boolean;
  line: Line;
}

/** One row of a sheet of adjustments, as it applies to one student. Grading gives it its standing. */
export type Adjustment = Decision & RowFacts;

/** Those rows that are not idle, and do not wait. */
export const counting = <Row extends Standing>(rows: readonly Row[]): Row[] =>
  rows.filter(({ idle, waits }) => !idle && !waits);

/** The rows that a kind of flag holds up. */
export const waitingFor = (kind: FlagKind, rows: readonly Adjustment[]): Adjustment[] =>
  rows.filter(({ waits }) => waits && kind === (waits.why === "conflict" ? "conflict" : "changed"));

/** The id of a row for the whole class. */
export const EVERYONE = "*";

/** The id of a row for all of a student's team. */
export const teamId = ({ group }: Identity): string | undefined => group && `team:${group}`;

/** The adjustments with one action. */
export function withAction<One extends Decision, Action extends Decision["action"]>(
  adjustments: readonly One[],
  action: Action,
): Extract<One, { action: Action }>[] {
  return adjustments.filter((one): one is Extract<One, { action: Action }> => one.action === action);
}

/** Why a team's row is idle for a member who is treated apart. */
export const HAS_OWN_ROW = "their own row takes its place";

/** The comments that a student reads. */
export const commentsAmong = (rows: readonly Adjustment[]): Extract<Adjustment, { action: "comment" }>[] =>
  withAction(rows, "comment").filter(({ idle }) => idle !== HAS_OWN_ROW);

/** The points that a row adds or takes off. */
export const pointsOf = (one: Decision): number =>
  one.action === "points" ? one.value : one.action === "comment" ? (one.points ?? 0) : 0;

/** Whether two decisions answer one question, so that only one of them can count. */
export function compete(a: Decision, b: Decision): boolean {
  const overlap = (x: unknown, y: unknown): boolean => !x || !y || JSON.stringify(x) === JSON.stringify(y);
  if (a.action === "mend" && b.action === "mend") return overlap(a.value.at, b.value.at);
  if (a.action === "mark" && b.action === "mark")
    return a.value.section === b.value.section && overlap(a.value.item, b.value.item);
  return a.action === b.action && ["score", "letter", "due", "late"].includes(a.action);
}

/** Whether two rows of one sheet cannot both be meant. A section's total beside its items can: the total counts. */
export function clash(a: Adjustment, b: Adjustment): boolean {
  if (a.sheet !== b.sheet || a.group !== b.group || a.action === "seen") return false;
  if (a.action === "mark" && b.action === "mark" && a.value.item !== b.value.item) return false;
  return a.key === b.key || compete(a, b);
}

/** Whether what staff wrote names one of a student's files: its path, or the end of it. */
export const namesFile = (written: string, path: string): boolean =>
  `/${path}`.toLowerCase().endsWith(`/${written}`.toLowerCase());

/** Equal for the copies of one row that a team's members have. */
export const placeOf = ({ sheet, row }: Place): string => `${row} ${sheet}`;

/** A student's own terms: a `due` row is an extension. */
export const termsFor = ({ due, grace, latePenalty }: Terms, rows: readonly Adjustment[]): Terms => ({
  due: withAction(rows, "due")[0]?.value ?? due,
  grace,
  latePenalty,
});

/** What makes a row of a sheet the same one, wherever it has moved to. */
export const identityOf = ({ sheet, group, action, written, reason }: Adjustment): string =>
  JSON.stringify([sheet, group, action, written, reason]);
