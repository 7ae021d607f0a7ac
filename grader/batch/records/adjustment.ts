import type { PolicyRule } from "../../model/assignment.ts";
import type { Deadline } from "./deadline.ts";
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
  | { action: "mark"; value: { section: string; item?: string; points: number } }
  | { action: "comment"; value: CodeLine | null }
  | { action: "mend"; value: { at?: CodeLine; points: number } }
  | { action: "seen"; value: FlagKind | null };

/** One row of a sheet of adjustments. `written` is its value as it stands there. */
export type Adjustment = Decision & {
  /** What the student reads. */
  reason: string;
  /** The end of the reason, where only staff may read it. */
  aside?: string;
  sheet: string;
  row: number;
  written: string;
};

/** The adjustments with one action. */
export function withAction<Action extends Decision["action"]>(
  adjustments: readonly Adjustment[],
  action: Action,
): Extract<Adjustment, { action: Action }>[] {
  return adjustments.filter((one): one is Extract<Adjustment, { action: Action }> => one.action === action);
}

/** Whether what staff wrote names one of a student's files: its path, or the end of it. */
export const namesFile = (written: string, path: string): boolean =>
  `/${path}`.toLowerCase().endsWith(`/${written}`.toLowerCase());
