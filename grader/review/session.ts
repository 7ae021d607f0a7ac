import { createHash } from "node:crypto";
import { existsSync, readFileSync, realpathSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { STAMPED } from "../batch/class-state.ts";
import type { OpenClass } from "../batch/open-class.ts";
import type { Adjustment, Decision } from "../batch/records/adjustment.ts";
import type { Row } from "../batch/records/row.ts";
import { clashes } from "../batch/sheets/adjustments.ts";
import { RowError } from "../batch/sheets/cells.ts";
import { decisionOf } from "../batch/sheets/decisions.ts";
import { OWN_SHEET } from "../batch/store/settings.ts";
import { messageOf, UsageError } from "../support/errors.ts";
import { hashOf } from "../support/files.ts";
import { counted, listed } from "../support/wording.ts";
import { editSheet, identityOf, rowsIn, type SheetEdit, type SheetRow } from "./edit-sheet.ts";

/** A row that someone wants in the sheet. */
export interface Wanted {
  row: Row;
  action: string;
  value: string;
  reason: string;
}

/** What was last done, for the next page to say. */
export interface News {
  text: string;
  canUndo?: boolean;
}

/** One thing that was done here: how to undo it, and the page that it was done on. */
interface Step {
  undo: SheetEdit;
  text: string;
  page: string;
}

/** The files about the whole class are written once nothing has been decided for this many milliseconds. */
const QUIET_TIME = 10_000;

/** One person's turn at a graded class. The sheets are the only record: all else is worked out from them. */
export class ReviewSession {
  readonly graded: OpenClass;
  /** Where new decisions go. */
  readonly sheet: string;
  news?: News;
  /** What another program has done to the sheets since the last decision. */
  outsideEdit?: string;
  /** Why the grades could not be brought up to date, or the class's files not written. */
  trouble?: string;
  readonly #steps: Step[] = [];
  #known: Map<string, string>;
  #queue: Promise<unknown> = Promise.resolve();
  #flushing?: NodeJS.Timeout;
  /** Cuts short a flush that nobody asked for, so that no click waits for it. */
  #hurry?: AbortController;
  #isFlushed = false;

  /** Decisions go to the sheet that was `named`, or to the only one, or else to the output folder's own. */
  constructor(graded: OpenClass, named?: string) {
    const [only, other] = graded.sheets;
    this.graded = graded;
    this.sheet = named ? resolve(named) : only && !other ? only : join(graded.out, OWN_SHEET);
    this.#known = this.#hashes();
  }

  /** Changes whenever the grades may have. */
  get revision(): string {
    return hashOf([...this.#known.values(), this.trouble].join());
  }

  get canUndo(): boolean {
    return this.#steps.length > 0;
  }

  /** Does some work with nothing else going on, after taking in what other programs have changed. */
  alone<Value>(work: () => Value | Promise<Value>): Promise<Value> {
    this.#hurry?.abort();
    const done = this.#queue.then(() => this.#refresh()).then(work);
    this.#queue = done.catch(() => {});
    return done;
  }

  /** Adds rows to the sheet, in place of those of its rows that they overrule. Gives whether any was new. */
  async decide(wanted: readonly Wanted[], text: string, page: string): Promise<boolean> {
    const { assignment, plan } = this.graded;
    const [add, overruled]: [SheetRow[], Set<number>] = [[], new Set()];
    const isHere = new Map(this.graded.sheets.map((sheet) => [sheet, isSameFile(sheet, this.sheet)]));
    for (const { row, action, value, reason } of wanted) {
      const decision = checked(() => decisionOf(action, value, assignment, plan.due?.offset));
      const next: Adjustment = { ...decision, reason, sheet: this.sheet, row: 0, written: value };
      if (row.decisions.some((one) => isSame(one, decision) && (!reason || one.reason === reason))) continue;
      for (const one of row.decisions)
        if (isHere.get(one.sheet) && overrules({ ...next, sheet: one.sheet }, one)) overruled.add(one.row);
      add.push({ cells: { id: row.student.id, name: row.student.name, action, value, reason } });
    }
    if (add.length === 0) return false;
    const remove =
      overruled.size > 0 ? rowsIn(this.sheet).filter(({ was }) => overruled.has(was.number)) : [];
    await this.#step({ file: this.sheet, add, remove }, text, page);
    return true;
  }

  /** Takes one row out of its sheet. */
  remove({ sheet, row }: Adjustment, text: string, page: string): Promise<void> {
    const remove = rowsIn(sheet).filter(({ was }) => was.number === row);
    return this.#step({ file: sheet, add: [], remove }, text, page);
  }

  /** Undoes the last step, and gives the page that it was done on. */
  async undo(): Promise<string> {
    const step = this.#steps.at(-1);
    if (!step) throw new UsageError("There is nothing to undo. Remove an earlier row under Adjustments.");
    const there = new Set(rowsIn(step.undo.file).map(identityOf));
    if (!step.undo.remove.every((row) => there.has(identityOf(row)))) {
      this.#steps.pop();
      throw new UsageError(
        `That cannot be undone, since its row was changed in ${step.undo.file}: ${step.text}`,
      );
    }
    await this.#edit(step.undo);
    this.#steps.pop();
    this.news = { text: `Undone. ${step.text}` };
    return step.page;
  }

  /** Brings the grades, the import files and the report in the output folder up to date. What `hurry` cuts short is done later. */
  async flush(hurry?: AbortSignal): Promise<void> {
    if (this.#isFlushed && !this.trouble) return;
    clearTimeout(this.#flushing);
    await this.graded.flush(hurry);
    if (hurry?.aborted) this.#flushSoon();
    else this.#isFlushed = true;
    for (const file of this.#stamped) this.#known.set(file, hashOfFile(file));
  }

  async #step(edit: SheetEdit, text: string, page: string): Promise<void> {
    const { undo, isConverted } = await this.#edit(edit);
    this.#steps.push({ undo, text, page });
    const remark = isConverted
      ? ` ${basename(edit.file)} is now UTF-8, since its encoding cannot hold this text.`
      : "";
    this.news = { text: text + remark, canUndo: true };
  }

  async #edit(edit: SheetEdit): Promise<ReturnType<typeof editSheet>> {
    const done = editSheet(edit);
    const written = this.#hashes();
    try {
      await this.graded.apply();
    } catch (error) {
      // A row that cannot be applied would stop every later run of `grade`.
      editSheet(done.undo);
      this.#known = this.#hashes();
      throw new UsageError(`Nothing was changed. ${messageOf(error).replace(", so nothing was graded", "")}`);
    }
    [this.#known, this.trouble, this.outsideEdit] = [written, undefined, undefined];
    this.#flushSoon();
    return done;
  }

  async #refresh(): Promise<void> {
    const now = this.#hashes();
    const changed = [...new Set([...now.keys(), ...this.#known.keys()])].filter(
      (file) => now.get(file) !== this.#known.get(file),
    );
    if (changed.length === 0 && !this.trouble) return;
    try {
      await this.graded.apply();
      const sheets = changed.filter((file) => !this.#stamped.includes(file)).map((file) => basename(file));
      if (sheets.length > 0)
        this.outsideEdit = `${listed(sheets)} changed outside this page, and the grades now follow it.${this.#lostText()}`;
      // A run of `grade`, or another TA's review, may have brought other sheets.
      [this.#known, this.trouble] = [new Map([...this.#hashes(), ...now]), undefined];
      this.#flushSoon();
    } catch (error) {
      this.trouble = messageOf(error).replace(
        "so nothing was graded",
        "so the grades are as they were before it",
      );
    }
  }

  /** A spreadsheet that was open all along saves over what was decided here. */
  #lostText(): string {
    const there = new Set(this.graded.sheets.flatMap(rowsIn).map(identityOf));
    const replaced = new Set(this.#steps.flatMap(({ undo }) => undo.add.map(identityOf)));
    const lost = this.#steps.filter(({ undo }) =>
      undo.remove.map(identityOf).some((one) => !there.has(one) && !replaced.has(one)),
    );
    if (lost.length === 0) return "";
    const texts = lost.slice(-5).map(({ text }) => text);
    return ` ${counted(lost.length, "decision that you made here is", "decisions that you made here are")} no longer in it. ${texts.join(" ")}`;
  }

  #flushSoon(): void {
    clearTimeout(this.#flushing);
    this.#isFlushed = false;
    this.#flushing = setTimeout(() => {
      const hurry = new AbortController();
      this.alone(() => this.flush(hurry.signal)).catch((error) => {
        this.trouble = messageOf(error);
      });
      this.#hurry = hurry;
    }, QUIET_TIME).unref();
  }

  get #stamped(): string[] {
    return STAMPED.map((path) => join(this.graded.out, path));
  }

  #hashes(): Map<string, string> {
    return new Map([...this.#stamped, ...this.graded.sheets].map((file) => [file, hashOfFile(file)]));
  }
}

const hashOfFile = (file: string): string =>
  existsSync(file) ? createHash("sha256").update(readFileSync(file)).digest("hex") : "";

const isSameFile = (a: string, b: string): boolean =>
  existsSync(a) && existsSync(b) && realpathSync(a) === realpathSync(b);

const isSame = (a: Decision, b: Decision): boolean =>
  a.action === b.action && JSON.stringify(a.value) === JSON.stringify(b.value);

/** Marks for a section's items take the place of its total, which would otherwise hide them. */
const overrules = (next: Adjustment, one: Adjustment): boolean =>
  clashes(next, one) ||
  (next.action === "mark" &&
    one.action === "mark" &&
    next.value.section === one.value.section &&
    !one.value.item);

function checked(read: () => Decision): Decision {
  try {
    return read();
  } catch (error) {
    throw error instanceof RowError ? new UsageError(`Nothing was changed: ${error.message}`) : error;
  }
}
