// The one place where a class's grades are brought up to date, for `grade` and `review` alike.
import { UsageError } from "../support/errors.ts";
import type { Files } from "../support/files.ts";
import { filesOf, gradeStudent, type StudentInputs } from "./grading/grade-student.ts";
import { madeFor } from "./grading/made-for.ts";
import { sameWorkFinder } from "./grading/same-work.ts";
import { NotRun, type Stored } from "./grading/stored.ts";
import { choicesOf } from "./plan/chosen-files.ts";
import { findHandIn } from "./plan/find-hand-in.ts";
import type { Listing, Plan } from "./plan/plan.ts";
import type { Adjustment } from "./records/adjustment.ts";
import type { HandIn, Member } from "./records/hand-in.ts";
import type { StudentRecord } from "./records/record.ts";
import { decisionsOf, type Row, rowOf } from "./records/row.ts";
import { inJobs, type RunOptions } from "./run-code.ts";
import { type Names, namesOf, readAdjustments } from "./sheets/adjustments.ts";
import { HandRows } from "./store/hand-rows.ts";
import { idOf } from "./store/ids.ts";
import type { OutputFolder } from "./store/output-folder.ts";
import type { Grader, Store } from "./store/store.ts";
import { isRendered, renderStudent } from "./store/student-files.ts";
import { withdrawClassFiles } from "./write-class.ts";

/** The folder of the store that holds the hand-ins for which staff chose files. */
export const CHOSEN = "chosen";

/** Does some work with the download open. It is needed only to choose a file. */
export type WithDownload = <Value>(work: (listing: Listing) => Promise<Value>) => Promise<Value>;

/** A class's hand-ins, and the row that follows for each from the store and the sheets. */
export class GradedClass {
  readonly plan: Plan;
  readonly store: Store;
  readonly names: Names;
  /** In the order of the class. */
  readonly rows: Row[] = [];
  readonly #members: readonly Member[];
  readonly #places: Map<string, number>;
  readonly #withDownload: WithDownload;
  /** What each row was made from. */
  readonly #inputs = new Map<string, StudentInputs>();

  constructor(plan: Plan, members: readonly Member[], store: Store, withDownload: WithDownload) {
    this.plan = plan;
    this.store = store;
    this.names = namesOf(
      plan,
      members.map(({ student }) => student),
    );
    this.#members = members;
    this.#places = new Map(members.map(({ student }, place) => [student.id, place]));
    this.#withDownload = withDownload;
  }

  row(id: string): Row | undefined {
    return this.rows[this.#places.get(id) ?? -1];
  }

  record(id: string): StudentRecord | undefined {
    const inputs = this.#inputs.get(id);
    return inputs && gradeStudent(this.plan, inputs, this.store);
  }

  files(record: StudentRecord | undefined): Files {
    return record ? filesOf(record, this.store) : new Map();
  }

  /**
   * Reads the sheets, and grades and renders everyone whose rows have changed, and those in `again`.
   * If a row is wrong, it rejects with a UsageError, having changed nothing.
   */
  async update(output: OutputFolder, options: RunOptions, again: readonly string[] = []): Promise<void> {
    const handRows = new HandRows(this.store);
    const decided = readAdjustments(this.plan.settings.adjustments, this.names, handRows);
    const members = await this.#withChoices(this.#members, decided.byId);
    const sameWorkOf = sameWorkFinder(members);
    const all = members.map((member) => ({ ...member, sameWork: sameWorkOf(member) }));
    const named = new Set(again);
    const stale = all.filter(
      (one) => named.has(one.student.id) || !isAsBefore(one, this.#inputs.get(one.student.id)),
    );
    let withdrawing: Promise<void> | undefined;

    const grade = async (inputs: StudentInputs, grader: Grader): Promise<StudentRecord> => {
      const record = await this.#grade(inputs, grader);
      const view = { record, files: () => this.files(record), rows: inputs.rows };
      const fresh = inputs.rows.filter((row) => !row.madeFor);
      for (const row of fresh) {
        row.madeFor = madeFor(row, view);
        if (row.madeFor) handRows.set(inputs.student, row.key, row.madeFor, row.sheet);
      }
      return fresh.some((row) => row.madeFor) ? this.#grade(inputs, grader) : record;
    };
    const render = async (inputs: StudentInputs, record: StudentRecord): Promise<void> => {
      const row = rowOf(record, inputs.fileName, inputs.rows);
      if (!isRendered(output, record, inputs.fileName)) {
        withdrawing ??= withdrawClassFiles(output);
        await withdrawing;
        await renderStudent(output, record, row, this.files(record));
      }
      this.rows[this.#places.get(row.student.id) ?? -1] = row;
      this.#inputs.set(row.student.id, inputs);
    };
    await inJobs(this.plan, stale, options, grade, render).finally(() => handRows.save());

    // A row above may have come or gone, which changes the numbers of all the rest.
    for (const [place, row] of this.rows.entries())
      row.decisions = decisionsOf(all[place]?.rows ?? [], row.decisions);
    this.plan.sheetWarnings = decided.warnings;
  }

  /** The rows that some students would have with other decisions. With `isQuick`, those who need a run are left out. */
  async tryOut(
    decided: ReadonlyMap<string, Adjustment[]>,
    options: RunOptions & { isQuick?: boolean },
  ): Promise<Row[]> {
    const asked = [...decided.keys()].flatMap((id) => this.#members[this.#places.get(id) ?? -1] ?? []);
    const members = await this.#withChoices(asked, decided, options.isQuick);
    const all = members.map((one) => ({
      ...one,
      sameWork: this.#inputs.get(one.student.id)?.sameWork ?? {},
    }));
    const rows: Row[] = [];
    const grade = async (inputs: StudentInputs, grader: Grader): Promise<StudentRecord | undefined> =>
      options.isQuick ? this.#estimate(inputs) : this.#grade(inputs, grader);
    await inJobs(this.plan, all, options, grade, (inputs, record) => {
      if (record) rows[all.indexOf(inputs)] = rowOf(record, inputs.fileName, inputs.rows);
    });
    return rows.filter(Boolean);
  }

  async #grade(inputs: StudentInputs, grader: Grader): Promise<StudentRecord> {
    for (;;) {
      try {
        return gradeStudent(this.plan, inputs, this.store);
      } catch (error) {
        if (!(error instanceof NotRun)) throw error;
        await this.store.run(error.run, grader);
      }
    }
  }

  #estimate(inputs: StudentInputs): StudentRecord | undefined {
    const { store } = this;
    const estimating: Stored = {
      code: (id) => store.code(id),
      document: (id) => store.document(id),
      outcomeOf: (run) =>
        run.estimate && !store.has(run) ? { key: "", result: run.estimate } : store.outcomeOf(run),
    };
    try {
      return gradeStudent(this.plan, inputs, estimating);
    } catch (error) {
      if (error instanceof NotRun) return undefined;
      throw error;
    }
  }

  /** Each member with their rows, and their hand-in as their `file` rows make it. */
  async #withChoices(
    members: readonly Member[],
    decided: ReadonlyMap<string, Adjustment[]>,
    isQuick = false,
  ): Promise<Omit<StudentInputs, "sameWork">[]> {
    const all = members.map((member) => {
      const rows = decided.get(member.student.id) ?? [];
      const name = choiceName(member.student.id, rows);
      return { member, rows, name, handIn: name ? this.store.get<HandIn>(name) : member.handIn };
    });
    const unread = isQuick ? [] : all.filter(({ handIn }) => !handIn);
    if (unread.length > 0)
      await this.#withDownload(async (listing) => {
        const choices = await choicesOf(
          listing,
          new Map(unread.map(({ member, rows }) => [member.student.id, rows])),
        );
        for (const one of unread) {
          const { student, handIn } = one.member;
          const { attempts = [] } = listing.students.find(({ id }) => id === student.id) ?? {};
          const download = { attempts, isInZip: listing.isInZip };
          if (JSON.stringify(await findHandIn(this.plan, download, this.store)) !== JSON.stringify(handIn))
            throw new UsageError(
              `The work of ${student.name} has changed in the download. Run shipshape grade again.`,
            );
          one.handIn = await findHandIn(
            this.plan,
            { ...download, choice: choices.get(student.id) },
            this.store,
          );
          await this.store.put(one.name ?? "", one.handIn);
        }
      });
    return all.flatMap(({ member, rows, handIn }) => (handIn ? { ...member, rows, handIn } : []));
  }
}

/** Where a hand-in is stored, if staff chose a file of it. Which attempt a name means depends on the deadline too. */
function choiceName(id: string, rows: readonly Adjustment[]): string | undefined {
  if (!rows.some(({ action }) => action === "file")) return undefined;
  const keys = rows.flatMap(({ action, key }) => (action === "file" || action === "due" ? key : []));
  return `${CHOSEN}/${idOf(JSON.stringify([id, keys]))}`;
}

const ROW_FIELDS = ["key", "written", "reason", "sheet", "group", "madeFor", "isByHand"] as const;

/** Compares all that can change in a student's inputs while the download stays the same. */
const isAsBefore = ({ rows, sameWork }: StudentInputs, before: StudentInputs | undefined): boolean =>
  rows.length === before?.rows.length &&
  rows.every((row, place) => ROW_FIELDS.every((field) => row[field] === before.rows[place]?.[field])) &&
  JSON.stringify(sameWork) === JSON.stringify(before.sameWork);
