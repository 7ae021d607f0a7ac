import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { Assignment } from "../model/assignment.ts";
import type { Judges } from "../model/judge.ts";
import { UsageError } from "../support/errors.ts";
import type { Files } from "../support/files.ts";
import { type ClassState, readState, stampOf } from "./class-state.ts";
import { defaultJobs, openClassRunner, type RunnerOpener } from "./grade-class.ts";
import { flagSameWork, runTasks } from "./grading/run-tasks.ts";
import type { ClassReport } from "./pages/index-page.ts";
import { uploadOf } from "./plan/earlier-attempts.ts";
import { openDownload } from "./plan/open-download.ts";
import type { Plan, Task } from "./plan/plan.ts";
import { planClass } from "./plan/plan-class.ts";
import type { StoredDecision, StudentRecord } from "./records/record.ts";
import type { Row } from "./records/row.ts";
import { type Decided, readAdjustments } from "./sheets/adjustments.ts";
import { OutputFolder, readIn } from "./store/output-folder.ts";
import { SETTINGS, settingsText, withOwnSheet } from "./store/settings.ts";
import { codePathsOf, readCode, readRecord } from "./store/student-files.ts";
import { classReport, writeClassFiles } from "./write-class.ts";

/** How an output folder is opened. */
export interface OpenOptions {
  /** Sheets to use beside those that the folder remembers. */
  adjustments?: readonly string[];
  judges?: Judges;
  newRunner?: RunnerOpener;
}

/** Opens the output folder of a finished run, and brings it up to date with its sheets. */
export async function openClass(out: string, options: OpenOptions = {}): Promise<OpenClass> {
  const open = new OpenClass(resolve(out), options, await readState(out, options));
  await open.apply();
  return open;
}

/**
 * A graded class, to which adjustments can be applied one student at a time, by the same code as in `grade`.
 * The folder is locked only while it is written, and the download is needed only to choose another file or attempt.
 */
export class OpenClass {
  readonly out: string;
  readonly #options: OpenOptions;
  #state: ClassState;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(out: string, options: OpenOptions, state: ClassState) {
    this.out = out;
    this.#options = options;
    this.#state = state;
  }

  get assignment(): Assignment {
    return this.#state.plan.assignment;
  }

  /** What is the same for every student: the layout, the deadline, the settings and the warnings. */
  get plan(): Omit<Plan, "tasks"> {
    return this.#state.plan;
  }

  /** Absolute paths. The folder's own sheet is among them as soon as it exists. */
  get sheets(): string[] {
    return withOwnSheet(this.out, this.#state.plan.settings.adjustments);
  }

  get rows(): readonly Row[] {
    return this.#state.rows;
  }

  report(): ClassReport {
    return classReport(this.plan, this.rows, this.#state.manifest.grades);
  }

  row(id: string): Row | undefined {
    return this.#state.rows[this.#state.places.get(id) ?? -1];
  }

  record(id: string): StudentRecord | undefined {
    const row = this.row(id);
    return row && readRecord((path) => readIn(this.out, path), row.fileName);
  }

  /** A student's graded files, and their documents under the names in `byHand.found`. */
  files(id: string): Files {
    const [row, record] = [this.row(id), this.record(id)];
    return row && record ? readCode((path) => readIn(this.out, path), record, row.fileName) : new Map();
  }

  /** All the files of the attempt that counts, under the paths in `Flag.files`. None if the download is gone. */
  async handedIn(id: string): Promise<Files> {
    const [settings, attempt] = [{ ...this.plan.settings, adjustments: [] }, this.row(id)?.attempt];
    if (!attempt || !existsSync(settings.download)) return new Map();
    const archive = await openDownload(this.plan.settings, this.out);
    try {
      const { tasks } = await planClass(archive, settings, undefined, this.#options.judges);
      const found = tasks.find(({ student }) => student.id === id)?.download?.attempts[attempt.number - 1];
      return (found && (await uploadOf(found, archive.isZip))) ?? new Map();
    } finally {
      archive.close();
    }
  }

  /**
   * Reads the sheets again, and redoes `ids` and everyone whose rows changed: their result, code and pages.
   * Gives the ids that it redid. If a row is wrong, it rejects with a UsageError, having changed nothing.
   */
  apply(ids: readonly string[] = []): Promise<string[]> {
    return this.#alone((output) => this.#apply(output, ids));
  }

  /** Applies the sheets, and writes the files that are about the whole class, without the feedback zip if `hurry` aborts. */
  flush(hurry?: AbortSignal): Promise<void> {
    return this.#alone(async (output) => {
      await this.#apply(output, []);
      await writeClassFiles(this.plan, this.rows, output, [], hurry);
      this.#state.stamp = stampOf(this.out);
    });
  }

  /** Waits for what is being written. */
  async close(): Promise<void> {
    await this.#queue;
  }

  #alone<Value>(work: (output: OutputFolder) => Promise<Value>): Promise<Value> {
    const done = this.#queue.then(async () => {
      if (stampOf(this.out) !== this.#state.stamp) this.#state = await readState(this.out, this.#options);
      const output = await OutputFolder.claim(this.out, this.#state.manifest);
      try {
        return await work(output);
      } finally {
        await output.close();
      }
    });
    this.#queue = done.catch(() => {});
    return done;
  }

  async #apply(output: OutputFolder, ids: readonly string[]): Promise<string[]> {
    const { plan, rows, made, places, names } = this.#state;
    const settings = { ...plan.settings, adjustments: this.sheets };
    const decided = readAdjustments(settings.adjustments, names);
    const tasks = tasksOf(this.#state, decided, ids);
    const needy = tasks.filter((task) => needsDownload(task, output, plan));
    if (needy[0] && !existsSync(settings.download))
      throw new UsageError(
        `To grade ${needy[0].student.name} again, the download must be at ${settings.download}. Put it back, or run shipshape grade on it.`,
      );
    const archive = needy.length > 0 ? await openDownload(settings, this.out) : undefined;
    try {
      const planned =
        archive && (await planClass(archive, settings, this.#state.manifest, this.#options.judges));
      for (const task of needy) {
        task.download = planned?.tasks.find(({ student }) => student.id === task.student.id)?.download;
        if (!task.download)
          throw new UsageError(
            `${task.student.name} is no longer in ${settings.download}. Run shipshape grade again.`,
          );
      }
      const text = settingsText(this.out, settings);
      if (readIn(this.out, SETTINGS)?.toString() !== text) {
        await output.write(SETTINGS, text);
        this.#state.stamp = stampOf(this.out);
      }
      const { newRunner = openClassRunner } = this.#options;
      const run = await runTasks(plan, tasks, output, {
        jobs: defaultJobs(),
        newRunner: () => newRunner(settings),
      });
      for (const row of run.rows) {
        const place = places.get(row.student.id) ?? -1;
        [rows[place], made[place]] = [row, storedForms(row.decisions)];
      }
    } finally {
      archive?.close();
    }
    // A row above may have come or gone, which changes the numbers of all the rest.
    for (const [place, row] of rows.entries())
      row.decisions = (decided.byId.get(row.student.id) ?? []).map((one, index) => ({
        ...one,
        idle: made[place]?.[index]?.idle,
      }));
    plan.sheetWarnings = decided.warnings;
    await flagSameWork(rows, output);
    return tasks.map(({ student }) => student.id);
  }
}

const storedForms = (adjustments: Row["decisions"]): StoredDecision[] =>
  adjustments.map(({ action, written, reason, idle }) => ({ action, value: written, reason, idle }));

const textOf = (decisions: readonly StoredDecision[]): string =>
  JSON.stringify(decisions.map(({ action, value, reason }) => [action, value, reason]));

function tasksOf({ rows, made }: ClassState, decided: Decided, ids: readonly string[]): Task[] {
  const named = new Set(ids);
  return rows.flatMap(({ student, fileName, flags }, place) => {
    const adjustments = decided.byId.get(student.id) ?? [];
    if (!named.has(student.id) && textOf(storedForms(adjustments)) === textOf(made[place] ?? [])) return [];
    return [{ student, fileName, adjustments, hadWork: flags.some(({ kind }) => kind === "gone") }];
  });
}

/** Whether another attempt or file might now count, or the output folder no longer holds the one that did. */
function needsDownload(
  { fileName, adjustments }: Task,
  output: OutputFolder,
  { latePenalty }: Pick<Plan, "latePenalty">,
): boolean {
  const record = readRecord((path) => output.read(path), fileName);
  if (!record || record.status === "grader-error") return true;
  const actions = ["file", "due", ...(latePenalty && record.attempt?.of !== 1 ? ["waive"] : [])];
  const choosing = (decisions: readonly StoredDecision[]): string =>
    textOf(decisions.filter(({ action }) => actions.includes(action)).map((one) => ({ ...one, reason: "" })));
  return (
    choosing(storedForms(adjustments)) !== choosing(record.decisions ?? []) ||
    [...codePathsOf(record, fileName).values()].some((path) => !output.read(path))
  );
}
