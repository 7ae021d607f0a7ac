import type { GradedClass } from "../batch/graded-class.ts";
import type { ShownWork } from "../batch/pages/staff-view.ts";
import { type Adjustment, withAction } from "../batch/records/adjustment.ts";
import type { Flag } from "../batch/records/flags.ts";
import type { Row } from "../batch/records/row.ts";
import type { Assignment } from "../model/assignment.ts";
import { maximumOf } from "../model/points.ts";
import type { Content } from "../reports/html/html.ts";
import { groupBy } from "../support/group-by.ts";
import { aliasOf, codeOf, maskedHtml, maskerOf } from "./anonymous.ts";
import { commentsIn } from "./comments.ts";

/** What a mend costs until staff choose otherwise, as a share of the maximum. */
const MEND_COST = 0.05;

const UNTOLD = "To settle this, start the review without --anonymous.";

/** The class at one moment as the pages know it: by name, or in an anonymous review by codes alone. */
export class ShownClass {
  readonly graded: GradedClass;
  readonly assignment: Assignment;
  readonly maxScore: number;
  readonly rows: readonly Row[];
  /** Everyone's rows in the sheets. */
  readonly decisions: readonly Adjustment[];
  readonly comments: ReturnType<typeof commentsIn>;
  /** What the last mend in the sheets cost, so that like slips cost alike. */
  readonly mendCost: number;
  readonly isAnonymous: boolean;
  readonly #byId: Map<string, Row>;
  readonly #real: Map<Row, Row>;
  readonly #teams: Map<string | undefined, Row[]>;

  constructor(graded: GradedClass, isAnonymous: boolean) {
    [this.graded, this.assignment, this.isAnonymous] = [graded, graded.course.assignment, isAnonymous];
    this.maxScore = maximumOf(this.assignment.sections);
    this.#real = new Map(graded.rows.map((real) => [this.shown(real), real]));
    const rows = [...this.#real.keys()];
    this.#byId = new Map(rows.map((row) => [row.student.id, row]));
    this.#teams = groupBy(rows, ({ student }) => student.group || undefined);
    this.#teams.delete(undefined);
    this.rows = isAnonymous ? rows.sort((a, b) => (a.fileName < b.fileName ? -1 : 1)) : rows;
    this.decisions = rows.flatMap(({ decisions }) => decisions);
    this.comments = commentsIn(rows);
    const [last] = withAction(this.decisions, "mend").sort((a, b) => b.row - a.row);
    this.mendCost = last?.value.points ?? Math.round(MEND_COST * this.maxScore * 2) / 2;
  }

  row(id: string): Row | undefined {
    return this.#byId.get(id);
  }

  /** A row of the graded class as the pages know it. */
  shown(real: Row): Row {
    if (!this.isAnonymous) return real;
    const { id: assignment } = this.assignment;
    const flags = real.flags.map((flag) => ({
      ...flag,
      message: this.hides(flag) ? UNTOLD : flag.message,
      others: flag.others?.map((id) => aliasOf({ id, name: id }, assignment).id),
    }));
    const [student, fileName] = [aliasOf(real.student, assignment), codeOf(real.student.id, assignment)];
    return { ...real, student, fileName, flags };
  }

  /** Whether a flag cannot be told, and so not decided, without names. */
  hides({ kind }: Flag): boolean {
    return this.isAnonymous && kind === "identity";
  }

  /** Who a student is in the sheets. */
  real(row: Row): Row["student"] {
    return (this.#real.get(row) ?? row).student;
  }

  /** All the members of a student's team, if they all handed in the same work. Otherwise the student alone. */
  teamOf(row: Row): readonly Row[] {
    const members = this.#teams.get(row.student.group);
    return members?.every(({ work }) => work === row.work) ? members : [row];
  }

  /** Those whose work is the same as a flag's student's. */
  othersOf({ others = [] }: Flag): Row[] {
    return others.flatMap((id) => this.row(id) ?? []);
  }

  work(row: Row): ShownWork {
    const { record, files } = this.graded.work(this.real(row).id);
    return { row, files, record: { ...record, student: row.student } };
  }

  /** What is shown of one student. In an anonymous review, it masks them and all whom it may mention. */
  about(row: Row, content: Content): Content {
    if (!this.isAnonymous) return content;
    const named = [
      this.#teams.get(row.student.group) ?? row,
      ...row.flags.map((flag) => this.othersOf(flag)),
    ];
    return maskedHtml(content, maskerOf(named.flat().map((one) => this.real(one))));
  }

  /** A message that may name anyone. */
  message(text: string): string {
    return this.isAnonymous ? maskerOf(this.graded.rows.map(({ student }) => student))(text) : text;
  }
}
