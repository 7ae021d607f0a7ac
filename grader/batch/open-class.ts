import { existsSync, readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Judges } from "../model/judge.ts";
import { UsageError } from "../support/errors.ts";
import { gradeClass } from "./grade-class.ts";
import { GradedClass } from "./graded-class.ts";
import { courseOf } from "./plan/course.ts";
import { CLASS, type StoredClass } from "./plan/take-in.ts";
import { type Change, planChange } from "./plan-change.ts";
import { type Adjustment, identityOf } from "./records/adjustment.ts";
import type { StoredGrade } from "./records/record.ts";
import type { Row } from "./records/row.ts";
import type { RunOptions } from "./run-code.ts";
import { editSheet, type SheetEdit, startSheet } from "./sheets/edit-sheet.ts";
import { readJson } from "./store/disk.ts";
import { studentPaths } from "./store/file-names.ts";
import { idOf } from "./store/ids.ts";
import { isOutputFolder, STORE } from "./store/manifest.ts";
import { OutputFolder } from "./store/output-folder.ts";
import { withdrawClassFiles } from "./store/rendered-files.ts";
import {
  isAmong,
  OWN_SHEET,
  readSettings,
  SETTINGS,
  type Settings,
  settingsText,
  withOwnSheet,
} from "./store/settings.ts";
import { Store } from "./store/store.ts";
import { endEdition, writeClassFiles } from "./write-class.ts";

const CLASS_FILE = `${STORE}/${CLASS}.json`;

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
  added: Adjustment[];
}

const gradeFirst = (out: string, problem: string, advice = ""): UsageError =>
  new UsageError(`${problem} Run shipshape grade with --out ${out} first${advice}.`);

function settingsOf(out: string): Settings & { assignment: string } {
  const remembered = readSettings(out);
  if (remembered?.assignment) return { ...remembered, assignment: remembered.assignment };
  const advice = ", and give it the download, roster, adjustments and other options of the last run";
  throw gradeFirst(out, `${out} does not remember its download and its sheets.`, advice);
}

/** The class that the last run took in, without the download. */
async function loadClass(out: string, judges?: Judges): Promise<GradedClass> {
  const stored = readJson<StoredClass>(out, CLASS_FILE);
  if (!stored) throw gradeFirst(out, `The last run in ${out} has not finished, or was an earlier version's.`);
  const course = { ...(await courseOf(settingsOf(out), judges)), ...stored.findings };
  if (course.assignment.fingerprint !== stored.fingerprint)
    throw gradeFirst(out, "The assignment has changed since the class was graded.");
  return new GradedClass(out, new Store(out, course), stored.members);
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
  graded!: GradedClass;
  /** Where new rows go: the sheet that was named, or the only one, or else the output folder's own. */
  sheet = "";
  /** Goes up whenever a grade may have changed. */
  revision = 0;
  /** The grades of the last run that finished. */
  earlier: readonly StoredGrade[] = [];
  readonly #options: OpenOptions;
  /** What the rows were made from: a hash of each sheet and of the settings, and the time of the stored class. */
  #known = new Map<string, string>();
  /** The revision for which the files about the whole class were last written. */
  #flushed?: number;

  constructor(out: string, options: OpenOptions) {
    this.out = out;
    this.#options = options;
  }

  /** Takes in what other programs have changed, and gives the sheets among that. A wrong row rejects with a UsageError. */
  async refresh(): Promise<string[]> {
    const changed = this.#changed();
    if (changed.length > 0) await this.#alone(async () => {});
    return changed.filter((file) => file !== SETTINGS && file !== CLASS_FILE);
  }

  /** The rows of the students whom a change is about, as it would make them. With `isQuick`, no code runs. */
  async preview(change: Change, { isQuick = false } = {}): Promise<Row[]> {
    const { decided } = planChange(change, this.graded, this.sheet);
    return this.graded.tryOut(decided, { ...this.#options, isQuick });
  }

  /** Makes a change to the sheets, unless they have it already. If it rejects with a UsageError, nothing was changed. */
  change(change: Change): Promise<Step | undefined> {
    return this.#alone(async (output) => {
      const { edits, decided } = planChange(change, this.graded, this.sheet);
      if (decided.size === 0) return undefined;
      // A row that cannot be applied would stop every later run of `grade`.
      await this.graded.tryOut(decided, this.#options);
      return this.#edit(output, [...edits.values()], [...decided.keys()]);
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
  stands({ added }: Step): boolean {
    return added.every((row) => this.graded.row(row.student)?.decisions.map(textOf).includes(textOf(row)));
  }

  /** Writes the files that are about the whole class, without the feedback zip if `hurry` aborts. */
  flush(hurry?: AbortSignal): Promise<void> {
    return this.#alone((output) => this.#flush(output, hurry));
  }

  /** Brings every file up to date. The next run compares its grades with these. */
  close(): Promise<void> {
    return this.#alone((output) => this.#flush(output).then(() => endEdition(this.graded, output)));
  }

  async #flush(output: OutputFolder, hurry?: AbortSignal): Promise<void> {
    if (this.#flushed === this.revision && output.has("index.html")) return;
    await writeClassFiles(this.graded, output, hurry);
    this.#flushed = hurry?.aborted ? undefined : this.revision;
  }

  /** What an edit outdates is gone before the sheet has it, so no kill leaves an old score to upload. */
  async #edit(output: OutputFolder, edits: readonly SheetEdit[], ids: string[]): Promise<Step> {
    const rows = (): Row[] => ids.flatMap((id) => this.graded.row(id) ?? []);
    const before = new Set(rows().flatMap(({ decisions }) => decisions.map(textOf)));
    const done: ReturnType<typeof editSheet>[] = [];
    await withdrawClassFiles(output);
    try {
      for (const { fileName } of rows()) await output.remove(studentPaths(fileName).feedback);
      for (const edit of edits) done.push(editSheet(edit));
      await this.#update(output, ids);
    } catch (error) {
      for (const { undo } of done) editSheet(undo);
      await this.#update(output, ids).catch(() => {});
      throw error;
    }
    const added = rows().flatMap(({ decisions }) => decisions.filter((row) => !before.has(textOf(row))));
    return {
      ids,
      added,
      undo: done.map(({ undo }) => undo),
      isConverted: done.some((one) => one.isConverted),
    };
  }

  async #update(output: OutputFolder, ids?: readonly string[]): Promise<void> {
    // If this fails half-way, the next call must not take the rows to be up to date.
    this.#known.set(SETTINGS, "");
    const remembered = settingsOf(this.out);
    const named = (this.#options.adjustments ?? []).map((sheet) => resolve(sheet));
    const adjustments = withOwnSheet(this.out, [...remembered.adjustments, ...named]);
    const isNew = this.#versionOf(CLASS_FILE) !== this.#known.get(CLASS_FILE);
    const graded = isNew ? await loadClass(this.out, this.#options.judges) : this.graded;
    const known = new Map([CLASS_FILE, ...adjustments].map((file) => [file, this.#versionOf(file)]));
    graded.course.settings = { ...remembered, adjustments };
    await graded.update(output, this.#options, new Set(ids));
    // A sheet that is new to the folder counts from now on, also in `grade` and in other reviews.
    await output.write(SETTINGS, settingsText(this.out, graded.course.settings));
    this.graded = graded;
    this.revision += 1;
    this.#known = known.set(SETTINGS, this.#versionOf(SETTINGS));
    this.earlier = output.manifest.grades;
    const [[only, other], own] = [adjustments, join(this.out, OWN_SHEET)];
    if (this.sheet !== own && !(this.sheet && isAmong(this.sheet, adjustments)))
      this.sheet = named.at(-1) ?? (only && !other ? only : own);
  }

  #versionOf(file: string): string {
    const path = resolve(this.out, file);
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) return "";
    return file === CLASS_FILE ? `${stats.ino} ${stats.mtimeMs}` : idOf(readFileSync(path));
  }

  #changed(): string[] {
    const sheets = withOwnSheet(this.out, this.graded?.course.settings.adjustments ?? []);
    const files = new Set([CLASS_FILE, SETTINGS, ...sheets, ...this.#known.keys()]);
    return [...files].filter((file) => this.#versionOf(file) !== this.#known.get(file));
  }

  /** Does some work with the folder locked and up to date. */
  async #alone<Value>(work: (output: OutputFolder) => Promise<Value>): Promise<Value> {
    const output = await OutputFolder.claim(this.out);
    try {
      if (this.#changed().length > 0)
        await this.#update(output).catch(async (error) => {
          if (this.revision > 0) await withdrawClassFiles(output);
          throw error;
        });
      return await work(output);
    } finally {
      await output.close();
    }
  }
}

/** A row that was kept differs from what it was only in what it is made for. */
const textOf = (row: Adjustment): string => `${row.student} ${identityOf(row)} ${row.line.cells.madeFor}`;
