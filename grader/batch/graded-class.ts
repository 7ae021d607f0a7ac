// The one place where a class's grades are brought up to date, for `grade` and `review` alike.
import { existsSync } from "node:fs";
import type { Student } from "../intake/download/student.ts";
import { UsageError } from "../support/errors.ts";
import { filesOf, gradeStudent, type StudentInputs } from "./grading/grade-student.ts";
import { madeFor } from "./grading/made-for.ts";
import { sameWorkFinder } from "./grading/same-work.ts";
import { choiceName, choicesOf } from "./plan/chosen-files.ts";
import type { Course } from "./plan/course.ts";
import { withStudents } from "./plan/download.ts";
import { findHandIn } from "./plan/find-hand-in.ts";
import type { Adjustment } from "./records/adjustment.ts";
import type { HandIn, Member } from "./records/hand-in.ts";
import type { StudentGrade, StudentWork } from "./records/record.ts";
import { type Row, rowOf } from "./records/row.ts";
import { inJobs, type RunOptions } from "./run-code.ts";
import { type Names, namesOf, readAdjustments } from "./sheets/adjustments.ts";
import { HandRows } from "./store/hand-rows.ts";
import type { OutputFolder } from "./store/output-folder.ts";
import { isRendered, renderStudent, withdrawClassFiles } from "./store/rendered-files.ts";
import { type Grader, NotRun, type Store } from "./store/store.ts";

type Decided = ReadonlyMap<string, Adjustment[]>;

/** A class's hand-ins, and the row that follows for each from the store and the sheets. */
export class GradedClass {
  readonly course: Course;
  readonly store: Store;
  readonly #members: readonly Member[];
  readonly names: Names;
  /** In the order of the members. There are none until it is updated. */
  readonly rows: Row[] = [];
  /** About rows of the sheets. */
  sheetWarnings: string[] = [];
  readonly #out: string;
  readonly #places: Map<string, number>;
  /** What each row was made from. */
  readonly #inputs = new Map<string, StudentInputs>();

  constructor(out: string, store: Store, members: readonly Member[]) {
    const students = members.map(({ student }) => student);
    [this.#out, this.store, this.course, this.#members] = [out, store, store.course, members];
    this.names = namesOf(this.course, students);
    this.#places = new Map(students.map(({ id }, place) => [id, place]));
  }

  row(id: string): Row | undefined {
    return this.rows[this.#places.get(id) ?? -1];
  }

  /** A student's whole record and their files, which are not kept in memory. */
  work(id: string): StudentWork {
    const inputs = this.#inputs.get(id);
    if (!inputs) throw new UsageError(`There is no student "${id}" in this class.`);
    const { record } = gradeStudent(this.store, inputs);
    return { record, files: filesOf(record, this.store) };
  }

  /**
   * Reads the sheets, and grades and renders everyone whose rows have changed, and those in `again`.
   * If a row is wrong, it rejects with a UsageError, having changed nothing.
   */
  async update(output: OutputFolder, options: RunOptions, again = new Set<string>()): Promise<void> {
    const handRows = new HandRows(this.store);
    const { byId, warnings } = readAdjustments(this.course.settings.adjustments, this.names, handRows);
    const members = await this.#withChoices(this.#members, byId);
    const sameWorkOf = sameWorkFinder(members);
    const stale = members
      .map((member) => ({ sameWork: sameWorkOf(member), ...member }))
      .filter((one) => again.has(one.student.id) || !isAsBefore(one, this.#inputs.get(one.student.id)));
    let [withdrawing, hasBound]: [Promise<void>?, boolean?] = [];

    await inJobs(this.course, stale, options, async (inputs, grader) => {
      let graded = await this.#grade(inputs, grader);
      const view = { ...graded, files: filesOf(graded.record, this.store) };
      const fresh = inputs.rows.filter((row) => !row.madeFor);
      for (const row of fresh) {
        row.madeFor = madeFor(row, view);
        if (row.madeFor) handRows.set(inputs.student, row.key, row.madeFor, row.sheet);
      }
      if (fresh.some((row) => row.madeFor)) [graded, hasBound] = [await this.#grade(inputs, grader), true];
      const [{ record }, row] = [graded, rowOf(this.course.assignment, graded, inputs.fileName)];
      if (!isRendered(output, record, row.fileName)) {
        withdrawing ??= withdrawClassFiles(output);
        await withdrawing;
        await renderStudent(output, record, row, filesOf(record, this.store));
      }
      this.rows[this.#places.get(row.student.id) ?? -1] = row;
      this.#inputs.set(row.student.id, inputs);
    }).finally(() => hasBound && handRows.save());

    // A row above may have come or gone, which changes the numbers of all the rest.
    for (const { student, decisions } of this.rows) {
      for (const [place, { row, line }] of (byId.get(student.id) ?? []).entries())
        Object.assign(decisions[place] ?? {}, { row, line });
    }
    this.sheetWarnings = warnings;
  }

  /** The rows that some students would have with other decisions. With `isQuick`, those who need a run are left out. */
  async tryOut(
    decided: Decided,
    { isQuick, ...options }: RunOptions & { isQuick?: boolean },
  ): Promise<Row[]> {
    const asked = [...decided.keys()].flatMap((id) => this.#members[this.#places.get(id) ?? -1] ?? []);
    const members = await this.#withChoices(asked, decided, isQuick);
    const rows = new Map<string, Row>();
    await inJobs(this.course, members, options, async (one, grader) => {
      const inputs = { ...one, sameWork: this.#inputs.get(one.student.id)?.sameWork ?? {} };
      try {
        const graded = isQuick ? gradeStudent(this.store, inputs, true) : await this.#grade(inputs, grader);
        rows.set(one.student.id, rowOf(this.course.assignment, graded, one.fileName));
      } catch (error) {
        if (!(error instanceof NotRun)) throw error;
      }
    });
    return asked.flatMap(({ student }) => rows.get(student.id) ?? []);
  }

  /** Does some work with the download open again. Only a choice of files needs it. */
  withDownload<Value>(work: (students: Student[]) => Promise<Value>): Promise<Value> {
    const { settings, assignment } = this.course;
    if (existsSync(settings.download))
      return withStudents(this.#out, this.course, [assignment], ({ students }) => work(students));
    throw new UsageError(
      `To choose a file, the download must be at ${settings.download}. Put it back, or run shipshape grade on it.`,
    );
  }

  async #grade(inputs: StudentInputs, grader: Grader): Promise<StudentGrade> {
    for (;;) {
      try {
        return gradeStudent(this.store, inputs);
      } catch (error) {
        if (!(error instanceof NotRun)) throw error;
        await this.store.run(error.run, grader);
      }
    }
  }

  /** Each member with their rows, and their hand-in as their `file` rows make it. */
  async #withChoices(
    members: readonly Member[],
    decided: Decided,
    isQuick = false,
  ): Promise<Omit<StudentInputs, "sameWork">[]> {
    const withRows = (member: Member): Omit<StudentInputs, "sameWork">[] => {
      const rows = decided.get(member.student.id) ?? [];
      const name = choiceName(rows);
      const handIn = name ? this.store.get<HandIn>(name) : member.handIn;
      return handIn ? [{ rows, ...member, handIn }] : [];
    };
    const unread = isQuick ? [] : members.filter((member) => withRows(member).length === 0);
    if (unread.length > 0) await this.withDownload((students) => this.#choose(unread, students, decided));
    return members.flatMap(withRows);
  }

  async #choose(members: readonly Member[], students: Student[], decided: Decided): Promise<void> {
    const wanted = students.filter(({ id }) => members.some(({ student }) => student.id === id));
    const choices = await choicesOf(this.course, wanted, decided);
    for (const { student, handIn } of members) {
      const { attempts = [] } = wanted.find(({ id }) => id === student.id) ?? {};
      if (JSON.stringify(await findHandIn(this.store, attempts)) !== JSON.stringify(handIn))
        throw new UsageError(
          `The work of ${student.name} has changed in the download. Run shipshape grade again.`,
        );
      const chosen = await findHandIn(this.store, attempts, choices.get(student.id));
      await this.store.put(choiceName(decided.get(student.id)) ?? "", chosen);
    }
  }
}

const ROW_FIELDS = ["key", "written", "reason", "sheet", "group", "madeFor", "isByHand"] as const;

/** Compares all that can change in a student's inputs while the download stays the same. */
const isAsBefore = ({ rows, sameWork }: StudentInputs, before?: StudentInputs): boolean =>
  rows.length === before?.rows.length &&
  rows.every((row, place) => ROW_FIELDS.every((field) => row[field] === before.rows[place]?.[field])) &&
  JSON.stringify(sameWork) === JSON.stringify(before.sameWork);
