import type { OpenClass } from "../batch/open-class.ts";
import type { Flag } from "../batch/records/flags.ts";
import type { StudentRecord } from "../batch/records/record.ts";
import type { Row } from "../batch/records/row.ts";
import type { Content } from "../reports/html/html.ts";
import type { Files } from "../support/files.ts";
import { aliasOf, codeOf, maskedHtml, maskerOf } from "./anonymous.ts";

const UNTOLD = "To settle this, start the review without --anonymous.";

/** The class at one moment as the pages know it: by name, or in an anonymous review by codes alone. */
export class ShownClass {
  readonly rows: readonly Row[];
  readonly isAnonymous: boolean;
  readonly #graded: OpenClass;
  readonly #byId = new Map<string, { shown: Row; real: Row }>();
  readonly #teams = new Map<string, Row[]>();

  constructor(graded: OpenClass, isAnonymous: boolean) {
    [this.#graded, this.isAnonymous] = [graded, isAnonymous];
    const rows = graded.rows.map((real) => {
      const shown = this.shown(real);
      const { id, group } = shown.student;
      this.#byId.set(id, { shown, real });
      if (group) this.#teams.set(group, [...(this.#teams.get(group) ?? []), shown]);
      return shown;
    });
    this.rows = isAnonymous ? rows.sort((a, b) => (a.fileName < b.fileName ? -1 : 1)) : rows;
  }

  row(id: string): Row | undefined {
    return this.#byId.get(id)?.shown;
  }

  /** A row of the graded class as the pages know it. */
  shown(real: Row): Row {
    if (!this.isAnonymous) return real;
    const { id: assignment } = this.#graded.assignment;
    const otherId = (id: string): string => aliasOf({ id, name: id }, assignment).id;
    return {
      ...real,
      student: aliasOf(real.student, assignment),
      fileName: codeOf(real.student.id, assignment),
      flags: real.flags.map((flag) => ({
        ...flag,
        message: this.hides(flag) ? UNTOLD : flag.message,
        others: flag.others?.map(otherId),
      })),
    };
  }

  /** Whether a flag cannot be told, and so not decided, without names. */
  hides({ kind }: Flag): boolean {
    return this.isAnonymous && kind === "identity";
  }

  real(row: Row): Row {
    return this.#byId.get(row.student.id)?.real ?? row;
  }

  /** All the members of a student's team, if they all handed in the same work. Otherwise the student alone. */
  teamOf(row: Row): readonly Row[] {
    const members = this.#teams.get(row.student.group ?? "");
    return members?.every(({ work }) => work === row.work) ? members : [row];
  }

  record(row: Row): StudentRecord | undefined {
    const record = this.#graded.record(this.real(row).student.id);
    return record && { ...record, student: row.student };
  }

  files(row: Row): Files {
    return this.#graded.files(this.real(row).student.id);
  }

  /** What is shown of one student. In an anonymous review, it masks them and all whom it may mention. */
  about(row: Row, content: Content): Content {
    if (!this.isAnonymous) return content;
    const others = row.flags.flatMap(({ others = [] }) => others.flatMap((id) => this.row(id) ?? []));
    const members = this.#teams.get(row.student.group ?? "") ?? [row];
    return maskedHtml(content, maskerOf([...members, ...others].map((one) => this.real(one).student)));
  }

  /** A message that may name anyone. */
  message(text: string): string {
    return this.isAnonymous ? maskerOf(this.#graded.rows.map(({ student }) => student))(text) : text;
  }
}
