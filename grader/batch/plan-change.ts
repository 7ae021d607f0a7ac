import { UsageError } from "../support/errors.ts";
import type { GradedClass } from "./graded-class.ts";
import { changeFor, type InView, madeFor } from "./grading/made-for.ts";
import { type Adjustment, compete, EVERYONE, type Line, placeOf } from "./records/adjustment.ts";
import { adjustmentsOf, ownFirst } from "./sheets/adjustments.ts";
import { RowError } from "./sheets/cells.ts";
import type { SheetEdit } from "./sheets/edit-sheet.ts";
import { MAY_HOLD_TITLE } from "./sheets/staff-titles.ts";
import { isAmong } from "./store/settings.ts";

/** A row as staff typed it. Its `id` is a student's, a team's or `EVERYONE`. */
export interface NewRow extends Record<"id" | "action" | "value" | "reason", string> {
  /** The row that it corrects, and whose place in its sheet it takes. */
  replaces?: Adjustment;
}

/** One step, for rows of any sheet. A row of a team may be given once for each member. */
export interface Change {
  add?: NewRow[];
  remove?: Adjustment[];
  /** Rows that wait, and are to count. */
  keep?: Adjustment[];
}

/** Works a change out, and writes nothing. New rows go to `sheet`, in place of those of its rows that they overrule. */
export function planChange(
  { add = [], remove = [], keep = [] }: Change,
  graded: GradedClass,
  sheet: string,
): Plan {
  const plan = new Plan(graded, sheet);
  for (const row of remove) plan.remove(plan.find(row));
  const kept = keep.map((row) => plan.find(row));
  for (const row of kept) plan.keep(row);
  for (const row of add) plan.add(row);
  for (const id of new Set(kept.flatMap(({ waits, student }) => (waits?.why === "conflict" ? student : []))))
    plan.add({ id, action: "seen", value: "conflict", reason: "" });
  return plan;
}

/** What a change does to each sheet, and the rows that each student whom it is about then has. */
class Plan {
  readonly edits = new Map<string, SheetEdit>();
  readonly decided = new Map<string, Adjustment[]>();
  readonly #graded: GradedClass;
  readonly #sheet: string;
  readonly #gone = new Set<string>();

  constructor(graded: GradedClass, sheet: string) {
    this.#graded = graded;
    this.#sheet = graded.course.settings.adjustments.find((known) => isAmong(known, [sheet])) ?? sheet;
  }

  /** A row as it now stands. Others may have been added above it since a page showed it. */
  find({ student, sheet, key, group, row: number }: Adjustment): Adjustment {
    const alike = this.#graded
      .row(student)
      ?.decisions.filter((row) => row.sheet === sheet && row.key === key && row.group === group);
    const found = alike?.find(({ row }) => row === number) ?? alike?.[0];
    if (!found) throw new UsageError(`That row is no longer in ${sheet}, so nothing was changed.`);
    return found;
  }

  /** Gives the row as each of its students has it, unless it is gone already. */
  remove(row: Adjustment): Adjustment[] {
    const isIt = (one: Adjustment): boolean => one.row === row.row && one.sheet === row.sheet;
    if (this.#gone.has(placeOf(row))) return [];
    this.#gone.add(placeOf(row));
    this.#editOf(row.sheet).remove.push(row.line);
    const copies = row.group ? this.#graded.rows.flatMap(({ decisions }) => decisions.filter(isIt)) : [row];
    for (const { student } of copies)
      this.decided.set(
        student,
        this.#rowsOf(student).filter((one) => !isIt(one)),
      );
    return copies;
  }

  keep(row: Adjustment): void {
    const { waits, line } = row;
    if (waits?.isExclusive)
      throw new UsageError(
        `That row cannot be kept as it is, so nothing was changed. ${waits.message} Drop it, or the other.`,
      );
    if (!waits || waits.why === "conflict") return;
    const words = madeFor(row, this.#viewOf(row.student), row.madeFor);
    if (!words)
      throw new UsageError("That row cannot be kept until their work is graded, so nothing was changed.");
    const title = row.reason === (line.cells.reason ?? "") ? "" : ` ${MAY_HOLD_TITLE}`;
    this.#insert(this.remove(row), line, words + title);
  }

  add({ id, action, value, reason, replaces }: NewRow): void {
    const old = replaces && this.find(replaces);
    const sheet = old?.sheet ?? this.#sheet;
    const cells = { id, name: this.#graded.row(id)?.student.name, action, value, reason };
    const copies = this.#read(sheet, { cells });
    const [first] = copies;
    if (!first || (old && this.remove(old).length === 0)) return;
    // Gradescope names a team after its submission, so the name would not outlast new work.
    if (first.group && first.group !== EVERYONE && this.#graded.course.layout === "gradescope")
      cells.id = `team:${first.student}`;
    const view = this.#viewOf(first.student);
    const { work } = view.record;
    const peers = view.rows.filter(({ group }) => group === first.group);
    const isStale = (row: Adjustment): boolean =>
      Boolean((row.waits && row.waits.why !== "conflict") || changeFor(row, work));
    const repeats = peers.filter(
      (row) =>
        row.key === first.key &&
        row.value !== "conflict" &&
        (!reason || row.reason === reason || !compete(row, first)),
    );
    if (!old && repeats.some((row) => !isStale(row))) return;
    // Under a late penalty, a row for another attempt stays, since that attempt may count again.
    const isContest = Boolean(this.#graded.course.latePenalty) && work.attempts > 1;
    for (const row of peers) {
      const isOverruled = row.sheet === sheet && compete(row, first) && !(isContest && changeFor(row, work));
      if (row.row > 0 && (isOverruled || repeats.includes(row))) this.remove(row);
    }

    // Changing a comment for all who have it settles nothing for a student whose work has changed.
    const isSameLine = old?.action === "comment" && JSON.stringify(old.value) === JSON.stringify(first.value);
    const words =
      isSameLine && isStale(old) ? old.madeFor : madeFor(first, view, isSameLine ? old.madeFor : undefined);
    const line = old ? { ...old.line, cells: { ...old.line.cells, action, value, reason } } : { cells };
    this.#insert(copies, line, words);
  }

  #insert(copies: readonly Adjustment[], line: Line, madeFor?: string): void {
    if (copies[0]) this.#editOf(copies[0].sheet).add.push({ ...line, cells: { ...line.cells, madeFor } });
    for (const copy of copies) {
      const rows = [...this.#rowsOf(copy.student), { ...copy, row: 0, madeFor, isByHand: !madeFor }];
      this.decided.set(copy.student, rows.sort(ownFirst));
    }
  }

  #read(sheet: string, line: Line): Adjustment[] {
    try {
      return adjustmentsOf(sheet, line, this.#graded.names);
    } catch (error) {
      throw error instanceof RowError ? new UsageError(`Nothing was changed: ${error.message}`) : error;
    }
  }

  #editOf(file: string): SheetEdit {
    const edit = this.edits.get(file) ?? { file, remove: [], add: [] };
    this.edits.set(file, edit);
    return edit;
  }

  #rowsOf(id: string): Adjustment[] {
    return this.decided.get(id) ?? this.#graded.row(id)?.decisions ?? [];
  }

  #viewOf(id: string): InView {
    return { ...this.#graded.work(id), rows: this.#rowsOf(id) };
  }
}
