import { existsSync, readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Assignment } from "../model/assignment.ts";
import type { Judges } from "../model/judge.ts";
import { UsageError } from "../support/errors.ts";
import type { Files } from "../support/files.ts";
import { gradeClass } from "./grade-class.ts";
import type { GradedClass } from "./graded-class.ts";
import { wordsIn } from "./grading/made-for.ts";
import { CLASS_FILE, gradeFirst, loadClass, settingsOf, withDownload } from "./load-class.ts";
import type { ClassReport } from "./pages/index-page.ts";
import { uploadOf } from "./plan/earlier-attempts.ts";
import type { Plan } from "./plan/plan.ts";
import { type Change, planChange } from "./plan-change.ts";
import type { Adjustment } from "./records/adjustment.ts";
import type { StoredGrade, StudentRecord } from "./records/record.ts";
import type { Row } from "./records/row.ts";
import type { RunOptions } from "./run-code.ts";
import { editChecker, editSheet, type SheetEdit, sheetEdits, startSheet } from "./sheets/edit-sheet.ts";
import { studentPaths } from "./store/file-names.ts";
import { idOf } from "./store/ids.ts";
import { isOutputFolder } from "./store/manifest.ts";
import { OutputFolder } from "./store/output-folder.ts";
import { isAmong, OWN_SHEET, SETTINGS, settingsText, withOwnSheet } from "./store/settings.ts";
import { classReport, endEdition, withdrawClassFiles, writeClassFiles } from "./write-class.ts";

export type { Change, NewRow } from "./plan-change.ts";

/** How an output folder is opened. */
export interface OpenOptions extends Pick<RunOptions, "jobs" | "newRunner"> {
  /** Sheets to use beside those that the folder remembers. New rows go to the last, which need not exist yet. */
  adjustments?: readonly string[];
  judges?: Judges;
}

/** A change that was made. */
export interface Step {
  /** A sheet had to become UTF-8 to hold the new text. */
  isConverted: boolean;
  undo: SheetEdit[];
  /** The ids of the students whom it is about. */
  ids: string[];
}

/** Opens the output folder of `grade`, and brings it up to date with its sheets. */
export async function openClass(out: string, options: OpenOptions = {}): Promise<OpenClass> {
  if (!isOutputFolder(out)) throw gradeFirst(out, `${out} holds no graded class.`);
  const { download, isolation } = settingsOf(out);
  // An earlier release wrote the folder, or a run was stopped before it had read the download.
  if (!existsSync(join(out, CLASS_FILE)) && existsSync(download))
    await gradeClass(download, { out, isolation, judges: options.judges }, options.newRunner);
  const named = options.adjustments?.at(-1);
  if (named && !existsSync(named)) startSheet(named);
  const open = new OpenClass(resolve(out), options);
  await open.refresh();
  return open;
}

/** A graded class whose sheets can be changed, beside other programs that do the same. It is locked only while written. */
export class OpenClass {
  readonly out: string;
  /** Where new rows go: the sheet that was named, or the only one, or else the output folder's own. */
  sheet = "";
  readonly #options: OpenOptions;
  #graded!: GradedClass;
  #earlier: readonly StoredGrade[] = [];
  /** What the rows were made from: a hash of each sheet and of the settings, and the time of the stored class. */
  #known = new Map<string, string>();
  /** The revision for which the files about the whole class were last written. */
  #flushed?: string;
  #canEdit = editChecker();
  #queue: Promise<unknown> = Promise.resolve();

  constructor(out: string, options: OpenOptions) {
    this.out = out;
    this.#options = options;
  }

  get assignment(): Assignment {
    return this.plan.assignment;
  }

  /** What is the same for every student: the layout, the deadline, the settings and the warnings. */
  get plan(): Plan {
    return this.#graded.plan;
  }

  /** Absolute paths. The folder's own sheet is among them as soon as it exists. */
  get sheets(): string[] {
    return withOwnSheet(this.out, this.#graded?.plan.settings.adjustments ?? []);
  }

  get rows(): readonly Row[] {
    return this.#graded.rows;
  }

  /** Changes whenever a grade may have. */
  get revision(): string {
    return idOf([...this.#known].join());
  }

  report(): ClassReport {
    return classReport(this.plan, this.rows, this.#earlier);
  }

  row(id: string): Row | undefined {
    return this.#graded.row(id);
  }

  record(id: string): StudentRecord | undefined {
    return this.#graded.record(id);
  }

  /** A student's graded files, and their documents under the names in `byHand.found`. */
  files(id: string): Files {
    return this.#graded.files(this.record(id));
  }

  /** What a row was last made for, as far as this folder has it. */
  filesSeen({ madeFor }: Adjustment): { code?: Files; documents: Uint8Array[] } {
    const { store } = this.#graded;
    const documents = wordsIn(madeFor, "document").flatMap((id) => store.findDocument(id) ?? []);
    return { code: store.findCode(wordsIn(madeFor, "code").at(-1) ?? ""), documents };
  }

  /** All the files of the attempt that counts, under the paths in `Flag.files`. None if the download is gone. */
  async handedIn(id: string): Promise<Files> {
    const number = this.row(id)?.attempt?.number;
    if (!number || !existsSync(this.plan.settings.download)) return new Map();
    return withDownload(this.out, this.#options.judges, async ({ students, isInZip }) => {
      const attempt = students.find((student) => student.id === id)?.attempts[number - 1];
      return (attempt && (await uploadOf(attempt, isInZip))) ?? new Map();
    });
  }

  /** Takes in what other programs have changed, and gives the sheets among that. A wrong row rejects with a UsageError. */
  refresh(): Promise<string[]> {
    return this.#queued(async () =>
      this.#changed().length > 0 ? this.#locked((output) => this.#catchUp(output)) : [],
    );
  }

  /** The rows of the students whom a change is about, as it would make them. With `isQuick`, no code runs. */
  preview(change: Change, { isQuick = false } = {}): Promise<Row[]> {
    return this.#queued(() =>
      this.#graded.tryOut(planChange(change, this.#graded, this.sheet).decided, {
        ...this.#options,
        isQuick,
      }),
    );
  }

  /** Makes a change to the sheets, unless they have it already. If it rejects with a UsageError, nothing was changed. */
  change(change: Change): Promise<Step | undefined> {
    return this.#alone(async (output) => {
      const { added, removed, decided } = planChange(change, this.#graded, this.sheet);
      if (decided.size === 0) return undefined;
      // A row that cannot be applied would stop every later run of `grade`.
      await this.#graded.tryOut(decided, this.#options);
      return this.#edit(output, sheetEdits(added, removed), [...decided.keys()]);
    });
  }

  async undo(step: Step): Promise<void> {
    await this.#alone((output) => {
      if (!this.stands(step))
        throw new UsageError("That cannot be undone, since its row was changed in the sheet.");
      return this.#edit(output, step.undo, step.ids);
    });
  }

  /** Whether the rows that a step added are still in their sheets. */
  stands({ undo }: Step): boolean {
    return undo.every(this.#canEdit);
  }

  /** Writes the files that are about the whole class, without the feedback zip if `hurry` aborts. */
  flush(hurry?: AbortSignal): Promise<void> {
    return this.#alone((output) => this.#flush(output, hurry));
  }

  /** Brings every file up to date. The next run compares its grades with these. */
  close(): Promise<void> {
    return this.#alone(async (output) => {
      await this.#flush(output);
      await endEdition(this.#graded, output);
    });
  }

  async #flush(output: OutputFolder, hurry?: AbortSignal): Promise<void> {
    if (this.#flushed === this.revision && output.has("index.html")) return;
    await writeClassFiles(this.#graded, output, hurry);
    this.#flushed = hurry?.aborted ? undefined : this.revision;
  }

  /** What an edit outdates is gone before the sheet has it, so no kill leaves an old score to upload. */
  async #edit(output: OutputFolder, edits: readonly SheetEdit[], ids: string[]): Promise<Step> {
    const step: Step = { isConverted: false, undo: [], ids };
    await withdrawClassFiles(output);
    try {
      for (const id of ids) await output.remove(studentPaths(this.row(id)?.fileName ?? "").feedback);
      for (const edit of edits) {
        const { undo, isConverted } = editSheet(edit);
        step.undo.unshift(undo);
        step.isConverted ||= isConverted;
      }
      await this.#update(output, ids);
      return step;
    } catch (error) {
      for (const undo of step.undo) editSheet(undo);
      await this.#update(output, ids).catch(() => {});
      throw error;
    }
  }

  async #catchUp(output: OutputFolder): Promise<string[]> {
    const [changed, isFirst] = [this.#changed(), this.#known.size === 0];
    try {
      if (changed.length > 0) await this.#update(output);
    } catch (error) {
      if (!isFirst) await withdrawClassFiles(output);
      throw error;
    }
    return isFirst ? [] : changed.filter((file) => file !== SETTINGS && file !== CLASS_FILE);
  }

  async #update(output: OutputFolder, ids?: readonly string[]): Promise<void> {
    // If this fails half-way, the next call must not take the rows to be up to date.
    this.#known.set(SETTINGS, "");
    const remembered = settingsOf(this.out);
    const named = (this.#options.adjustments ?? []).map((sheet) => resolve(sheet));
    const settings = {
      ...remembered,
      adjustments: withOwnSheet(this.out, [...remembered.adjustments, ...named]),
    };
    const isNew = this.#versionOf(CLASS_FILE) !== this.#known.get(CLASS_FILE);
    const graded = isNew ? await loadClass(this.out, settings, this.#options.judges) : this.#graded;
    const files = [CLASS_FILE, ...settings.adjustments];
    const known = new Map(files.map((file) => [file, this.#versionOf(file)]));
    graded.plan.settings = settings;
    await graded.update(output, this.#options, ids);
    // A sheet that is new to the folder counts from now on, also in `grade` and in other reviews.
    await output.write(SETTINGS, settingsText(this.out, settings));
    this.#graded = graded;
    this.#known = known.set(SETTINGS, this.#versionOf(SETTINGS));
    this.#earlier = output.manifest.grades;
    this.#canEdit = editChecker();
    const [only, other] = settings.adjustments;
    const own = join(this.out, OWN_SHEET);
    if (this.sheet !== own && !(this.sheet && isAmong(this.sheet, settings.adjustments)))
      this.sheet = named.at(-1) ?? (only && !other ? only : own);
  }

  #versionOf(file: string): string {
    const path = resolve(this.out, file);
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) return "";
    return file === CLASS_FILE ? `${stats.ino} ${stats.mtimeMs}` : idOf(readFileSync(path));
  }

  #changed(): string[] {
    const files = new Set([CLASS_FILE, SETTINGS, ...this.sheets, ...this.#known.keys()]);
    return [...files].filter((file) => this.#versionOf(file) !== this.#known.get(file));
  }

  /** Does some work with the folder locked and up to date. */
  #alone<Value>(work: (output: OutputFolder) => Promise<Value>): Promise<Value> {
    return this.#queued(() => this.#locked((output) => this.#catchUp(output).then(() => work(output))));
  }

  async #locked<Value>(work: (output: OutputFolder) => Promise<Value>): Promise<Value> {
    const output = await OutputFolder.claim(this.out);
    return work(output).finally(() => output.close());
  }

  #queued<Value>(work: () => Promise<Value>): Promise<Value> {
    const done = this.#queue.then(work);
    this.#queue = done.catch(() => {});
    return done;
  }
}
