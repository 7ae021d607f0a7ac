import { createHash } from "node:crypto";
import { basename, extname } from "node:path";
import type { Change, OpenClass, Step } from "../batch/open-class.ts";
import type { Adjustment } from "../batch/records/adjustment.ts";
import type { Row } from "../batch/records/row.ts";
import { maximumOf } from "../model/points.ts";
import { messageOf, UsageError } from "../support/errors.ts";
import { counted, listed } from "../support/wording.ts";
import { ShownClass } from "./shown-class.ts";

const DOCUMENTS_KEPT = 20;

/** What was last done, for the next page to say. */
export interface News {
  text: string;
  canUndo?: boolean;
}

/** What makes a row of a sheet the same one, wherever it has moved to. */
export const identityOf = ({ sheet, group, action, written, reason }: Adjustment): string =>
  JSON.stringify([sheet, group, action, written, reason]);

/** One person's time with a graded class: what they have done, and what has happened meanwhile. */
export class ReviewSession {
  readonly graded: OpenClass;
  readonly maxScore: number;
  shown: ShownClass;
  /** The documents on the last few pages, by the hash in their addresses. */
  readonly documents = new Map<string, Uint8Array>();
  news?: News;
  /** What another program has done to the sheets since the last decision. */
  outsideEdit?: string;
  /** Why the grades could not be brought up to date, or the class's files not written. */
  trouble?: string;
  /** Goes up with each change to the class. A form sends that of its page. */
  stamp = 0;
  #revision?: string;
  /** Each student's work and decisions, with the stamp at which each last changed. */
  readonly #known = new Map<
    string,
    { work: string; workAt: number; decisions: string; decisionsAt: number }
  >();
  readonly #done: { step: Step; text: string; page: string; isGone?: boolean }[] = [];
  #queue: Promise<unknown> = Promise.resolve();
  #flushing?: NodeJS.Timeout;
  /** Cuts short a flush that nobody asked for, so that no click waits for it. */
  #hurry?: AbortController;

  constructor(graded: OpenClass, isAnonymous = false) {
    this.graded = graded;
    this.maxScore = maximumOf(graded.assignment.sections);
    this.shown = new ShownClass(graded, isAnonymous);
    this.#takeIn();
  }

  get canUndo(): boolean {
    return this.#done.length > 0;
  }

  /** Changes whenever a page may have. */
  get revision(): string {
    return `${this.stamp}${this.trouble ? "!" : ""}`;
  }

  /** Where a student's page finds a document. The address keeps nothing of its name, which a PDF viewer would show. */
  documentHref(name: string, bytes: Uint8Array): string {
    const hash = createHash("sha256").update(bytes).digest("hex");
    this.documents.delete(hash);
    this.documents.set(hash, bytes);
    for (const old of [...this.documents.keys()].slice(0, -DOCUMENTS_KEPT)) this.documents.delete(old);
    return `../document/${hash}/document${encodeURIComponent(extname(name))}`;
  }

  /** What has changed for a student since a page with this stamp was drawn. */
  changedSince(stamp: number, { student }: Row): "work" | "decisions" | undefined {
    const { workAt = 0, decisionsAt = 0 } = this.#known.get(student.id) ?? {};
    return workAt > stamp ? "work" : decisionsAt > stamp ? "decisions" : undefined;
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
    const step = await this.graded.change(change);
    this.#takeIn();
    this.#newlyGone();
    this.outsideEdit = undefined;
    this.news = { text: step ? describe() : "The sheet has that already.", canUndo: Boolean(step) };
    if (step) this.#done.push({ step, text: this.news.text, page });
    if (step?.isConverted)
      this.news.text += " The sheet is now UTF-8, since its encoding cannot hold this text.";
  }

  /** Undoes the last change, and gives the page that it was made on. */
  async undo(): Promise<string> {
    const last = this.#done.at(-1);
    if (!last) throw new UsageError("There is nothing to undo. Remove an earlier row under Adjustments.");
    await this.graded.undo(last.step).catch((error) => {
      if (!this.graded.stands(last.step)) this.#done.pop();
      throw error;
    });
    this.#done.pop();
    this.#takeIn();
    this.news = { text: `Undone: “${last.text}”` };
    return last.page;
  }

  /** Brings the output folder up to date for the last time. */
  close(): Promise<void> {
    return this.alone(() => {
      clearTimeout(this.#flushing);
      return this.graded.close();
    });
  }

  async #refresh(): Promise<void> {
    try {
      const sheets = (await this.graded.refresh()).map((sheet) => basename(sheet));
      this.trouble = undefined;
      this.#takeIn();
      if (sheets.length === 0) return;
      // A spreadsheet that was open all along saves over what was decided here.
      const lost = this.#newlyGone();
      const loss = ` ${counted(lost.length, "decision that you made here is", "decisions that you made here are")} no longer in it. ${lost.slice(-5).join(" ")}`;
      if (lost.length > 0 || !this.outsideEdit)
        this.outsideEdit = `${listed(sheets)} changed outside this page, and the grades now follow it.${lost.length > 0 ? loss : ""}`;
    } catch (error) {
      this.trouble = messageOf(error).replace(
        "so nothing was graded",
        "so the grades are as they were before it",
      );
    }
  }

  /** What was done here, and has left the sheets since this was last asked. */
  #newlyGone(): string[] {
    return this.#done.flatMap((done) => {
      const wasGone = done.isGone;
      done.isGone = !this.graded.stands(done.step);
      return done.isGone && !wasGone ? done.text : [];
    });
  }

  #takeIn(): void {
    if (this.#revision === this.graded.revision) return;
    this.#revision = this.graded.revision;
    this.stamp += 1;
    this.shown = new ShownClass(this.graded, this.shown.isAnonymous);
    for (const { student, work, decisions: rows } of this.shown.rows) {
      const [old, decisions] = [this.#known.get(student.id), rows.map(identityOf).join()];
      const workAt = old?.work === work ? old.workAt : this.stamp;
      const decisionsAt = old?.decisions === decisions ? old.decisionsAt : this.stamp;
      this.#known.set(student.id, { work, workAt, decisions, decisionsAt });
    }
    this.#flushSoon();
  }

  /** The files about the whole class are written after a pause in the work, a longer one where they take longer. */
  #flushSoon(): void {
    const flush = (): void => {
      const hurry = new AbortController();
      this.alone(() => this.graded.flush(hurry.signal)).then(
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
