import { UsageError } from "../support/errors.ts";
import type { GradedClass } from "./graded-class.ts";
import { changeFor, type InView, madeFor } from "./grading/made-for.ts";
import { type Adjustment, compete, EVERYONE, placeOf } from "./records/adjustment.ts";
import type { Row } from "./records/row.ts";
import { adjustmentsOf, ownFirst } from "./sheets/adjustments.ts";
import { RowError } from "./sheets/cells.ts";
import type { AddedRow } from "./sheets/edit-sheet.ts";
import { isAmong } from "./store/settings.ts";

/** A row as staff typed it. Its `id` is a student's, a team's or `EVERYONE`. */
export interface NewRow {
  id: string;
  action: string;
  value: string;
  reason: string;
  /** The row that it corrects, and whose place in its sheet it takes. */
  replaces?: Adjustment;
}

/** One step, for rows of any sheet. */
export interface Change {
  add?: readonly NewRow[];
  remove?: readonly Adjustment[];
  /** Rows that wait, and are to count. */
  keep?: readonly Adjustment[];
}

/** What a change does to the sheets, and the rows that each student whom it is about then has. */
export interface PlannedChange {
  added: AddedRow[];
  removed: Adjustment[];
  decided: Map<string, Adjustment[]>;
}

type Decided = Row["decisions"][number];

/** Works a change out, and writes nothing. New rows go to `sheet`, in place of those of its rows that they overrule. */
export function planChange(
  { add = [], remove = [], keep = [] }: Change,
  graded: GradedClass,
  sheet: string,
): PlannedChange {
  const planner = new Planner(graded, sheet);
  for (const row of remove) planner.remove(planner.find(row));
  const kept = keep.map((row) => planner.find(row));
  for (const row of kept) planner.keep(row);
  for (const row of add) planner.add(row);
  for (const id of new Set(kept.flatMap(({ waits, student }) => (waits?.why === "conflict" ? student : []))))
    planner.add({ id, action: "seen", value: "conflict", reason: "" });
  return planner.plan;
}

class Planner {
  readonly plan: PlannedChange = { added: [], removed: [], decided: new Map() };
  readonly #graded: GradedClass;
  readonly #sheet: string;
  readonly #gone = new Set<string>();

  constructor(graded: GradedClass, sheet: string) {
    this.#graded = graded;
    this.#sheet = graded.plan.settings.adjustments.find((known) => isAmong(known, [sheet])) ?? sheet;
  }

  /** A row as it now stands. Others may have been added above it since a page showed it. */
  find({ student, sheet, key, group, row: number }: Adjustment): Decided {
    const alike = this.#graded
      .row(student)
      ?.decisions.filter((row) => row.sheet === sheet && row.key === key && row.group === group);
    const found = alike?.find(({ row }) => row === number) ?? alike?.[0];
    if (!found) throw new UsageError(`That row is no longer in ${sheet}, so nothing was changed.`);
    return found;
  }

  /** Gives the row as each of its students has it. One that is `replaced` stays in the sheet, to be written over. */
  remove(row: Adjustment, { isReplaced = false } = {}): Adjustment[] {
    if (this.#gone.has(placeOf(row))) return [];
    this.#gone.add(placeOf(row));
    if (!isReplaced) this.plan.removed.push(row);
    const everyone = row.group ? this.#graded.rows.flatMap(({ decisions }) => decisions) : [row];
    const copies = everyone.filter((one) => placeOf(one) === placeOf(row));
    for (const { student } of copies)
      this.plan.decided.set(
        student,
        this.#rowsOf(student).filter((one) => placeOf(one) !== placeOf(row)),
      );
    return copies;
  }

  keep(row: Decided): void {
    if (row.waits?.isExclusive)
      throw new UsageError(
        `That row cannot be kept as it is, so nothing was changed. ${row.waits.message} Drop it, or the other.`,
      );
    if (row.waits && row.waits.why !== "conflict") this.#renew(row);
  }

  add({ id, action, value, reason, replaces }: NewRow): void {
    const old = replaces && this.find(replaces);
    const sheet = old?.sheet ?? this.#sheet;
    const cells = { id, name: this.#graded.row(id)?.student.name, action, value, reason };
    const copies = this.#read(cells, sheet);
    const [first] = copies;
    if (!first || (old && this.remove(old, { isReplaced: true }).length === 0)) return;
    // Gradescope names a team after its submission, so the name would not outlast new work.
    if (first.group && first.group !== EVERYONE && this.#graded.plan.layout === "gradescope")
      cells.id = `team:${first.student}`;
    const view = this.#viewOf(first.student);
    const peers = this.#rowsOf(first.student).filter(({ group }) => group === first.group) as Decided[];
    const isStale = (row: Decided): boolean =>
      row.waits?.why === "rubric" ||
      row.waits?.why === "changed" ||
      changeFor(row, view.record.work) !== undefined;
    const repeats = peers.filter(
      (row) =>
        row.key === first.key &&
        row.value !== "conflict" &&
        (!reason || row.reason === reason || !compete(row, first)),
    );
    if (!old && repeats.some((row) => !isStale(row))) return;
    // Under a late penalty, a row for another attempt stays, since that attempt may count again.
    const isContest = Boolean(this.#graded.plan.latePenalty) && view.record.work.attempts > 1;
    for (const row of peers) {
      const isOverruled =
        row.sheet === sheet && compete(row, first) && !(isContest && changeFor(row, view.record.work));
      if (row.row > 0 && (isOverruled || repeats.includes(row))) this.remove(row);
    }

    // Changing a comment for all who have it settles nothing for a student whose work has changed.
    const isSameLine = old?.action === "comment" && JSON.stringify(old.value) === JSON.stringify(first.value);
    const words =
      isSameLine && isStale(old) ? old.madeFor : madeFor(first, view, isSameLine ? old.madeFor : undefined);
    this.#insert(copies, {
      sheet,
      cells: { ...(old ? { action, value, reason } : cells), madeFor: words ?? "" },
      replaces: old,
    });
  }

  #renew(row: Adjustment): void {
    const words = madeFor(row, this.#viewOf(row.student), row.madeFor);
    if (!words)
      throw new UsageError("That row cannot be kept until their work is graded, so nothing was changed.");
    const copies = this.remove(row, { isReplaced: true });
    if (copies.length > 0)
      this.#insert(copies, { sheet: row.sheet, cells: { madeFor: words }, replaces: row });
  }

  #insert(copies: readonly Adjustment[], added: AddedRow): void {
    this.plan.added.push(added);
    const madeFor = added.cells.madeFor || undefined;
    for (const copy of copies) {
      const rows = [...this.#rowsOf(copy.student), { ...copy, row: 0, madeFor, isByHand: !madeFor }];
      this.plan.decided.set(copy.student, rows.sort(ownFirst));
    }
  }

  #read(cells: AddedRow["cells"], sheet: string): Adjustment[] {
    try {
      return adjustmentsOf(cells, { sheet, row: 0 }, this.#graded.names);
    } catch (error) {
      throw error instanceof RowError ? new UsageError(`Nothing was changed: ${error.message}`) : error;
    }
  }

  #rowsOf(id: string): Adjustment[] {
    return this.plan.decided.get(id) ?? this.#graded.row(id)?.decisions ?? [];
  }

  #viewOf(id: string): InView {
    const record = this.#graded.record(id);
    if (!record) throw new UsageError(`There is no student "${id}" in this class.`);
    return { record, files: () => this.#graded.files(record), rows: this.#rowsOf(id) };
  }
}
