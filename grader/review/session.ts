import { basename } from "node:path";
import type { OpenClass, Step } from "../batch/open-class.ts";
import type { Change } from "../batch/plan-change.ts";
import { identityOf } from "../batch/records/adjustment.ts";
import type { Row } from "../batch/records/row.ts";
import { messageOf, UsageError } from "../support/errors.ts";
import { counted, listed } from "../support/wording.ts";
import { ShownClass } from "./shown-class.ts";

/** One person's time with a graded class: what they have done, and what has happened meanwhile. */
export class ReviewSession {
  readonly open: OpenClass;
  shown: ShownClass;
  /** What was last done, for the next page to say. */
  news?: { text: string; canUndo?: boolean };
  /** What another program has done to the sheets since the last decision. */
  outsideEdit?: string;
  /** Why the grades could not be brought up to date, or the class's files not written. */
  trouble?: string;
  /** The revision that is shown. A form sends that of its page. */
  stamp = 0;
  readonly done: { step: Step; text: string; page: string; isGone?: boolean }[] = [];
  /** Each student's work and decisions, with the stamp at which each last changed. */
  readonly #known = new Map<string, { text: string; since: number }>();
  #queue: Promise<unknown> = Promise.resolve();
  #flushing?: NodeJS.Timeout;
  /** Cuts short a flush that nobody asked for, so that no click waits for it. */
  #hurry?: AbortController;

  constructor(open: OpenClass, isAnonymous = false) {
    this.open = open;
    this.shown = new ShownClass(open.graded, isAnonymous);
    this.#takeIn();
  }

  /** Changes whenever a page may have. */
  get revision(): string {
    return `${this.stamp}${this.trouble ? "!" : ""}`;
  }

  /** Whether this has changed for a student since a page with this stamp was drawn. */
  hasChanged(what: "work" | "decisions", { student }: Row, stamp: number): boolean {
    return (this.#known.get(`${what} ${student.id}`)?.since ?? 0) > stamp;
  }

  /** Does some work with nothing else going on, after taking in what other programs have changed. */
  alone<Value>(work: () => Value | Promise<Value>): Promise<Value> {
    this.#hurry?.abort();
    const done = this.#queue.then(() => this.#refresh()).then(work);
    this.#queue = done.catch(() => {});
    return done;
  }

  /** Changes the sheets. `describe` then says what came of it, and Undo will lead back to `page`. */
  async change(change: Change, describe: () => string, page: string): Promise<void> {
    const step = await this.open.change(change);
    this.#takeIn();
    this.outsideEdit = undefined;
    this.news = { text: step ? describe() : "The sheet has that already.", canUndo: Boolean(step) };
    if (step) this.done.push({ step, text: this.news.text, page });
    if (step?.isConverted)
      this.news.text += " The sheet is now UTF-8, since its encoding cannot hold this text.";
  }

  /** Undoes the last change, and gives the page that it was made on. */
  async undo(): Promise<string> {
    const last = this.done.at(-1);
    if (!last) throw new UsageError("There is nothing to undo. Remove an earlier row under Adjustments.");
    await this.open.undo(last.step).catch((error) => {
      if (!this.open.stands(last.step)) this.done.pop();
      throw error;
    });
    this.done.pop();
    this.#takeIn();
    this.news = { text: `Undone: “${last.text}”` };
    return last.page;
  }

  /** Brings the output folder up to date for the last time. */
  close(): Promise<void> {
    return this.alone(() => {
      clearTimeout(this.#flushing);
      return this.open.close();
    });
  }

  async #refresh(): Promise<void> {
    try {
      const sheets = (await this.open.refresh()).map((sheet) => basename(sheet));
      this.trouble = undefined;
      // A spreadsheet that was open all along saves over what was decided here.
      const lost = this.#takeIn();
      const loss = ` ${counted(lost.length, "decision that you made here is", "decisions that you made here are")} no longer in it. ${lost.slice(-5).join(" ")}`;
      if (sheets.length > 0 && (lost.length > 0 || !this.outsideEdit))
        this.outsideEdit = `${listed(sheets)} changed outside this page, and the grades now follow it.${lost.length > 0 ? loss : ""}`;
    } catch (error) {
      this.trouble = messageOf(error).replace(
        "so nothing was graded",
        "so the grades are as they were before it",
      );
    }
  }

  /** Shows the class as it now is. Gives what was done here, and has just left the sheets. */
  #takeIn(): string[] {
    if (this.stamp === this.open.revision) return [];
    this.stamp = this.open.revision;
    this.shown = new ShownClass(this.open.graded, this.shown.isAnonymous);
    for (const { student, work, decisions } of this.shown.rows) {
      for (const [what, text] of Object.entries({ work, decisions: decisions.map(identityOf).join() })) {
        const key = `${what} ${student.id}`;
        if (this.#known.get(key)?.text !== text) this.#known.set(key, { text, since: this.stamp });
      }
    }
    this.#flushSoon();
    return this.done.flatMap((done) => {
      const wasGone = done.isGone;
      done.isGone = !this.open.stands(done.step);
      return done.isGone && !wasGone ? done.text : [];
    });
  }

  /** The files about the whole class are written after a pause in the work, a longer one where they take longer. */
  #flushSoon(): void {
    const flush = (): void => {
      const hurry = new AbortController();
      this.alone(() => this.open.flush(hurry.signal)).then(
        () => hurry.signal.aborted && this.#flushSoon(),
        (error) => {
          this.outsideEdit = `The grades could not be written: ${messageOf(error)}`;
        },
      );
      this.#hurry = hurry;
    };
    clearTimeout(this.#flushing);
    this.#flushing = setTimeout(flush, 2000 + 10 * this.shown.rows.length).unref();
  }
}
