import { availableParallelism } from "node:os";
import type { Judges } from "../model/judge.ts";
import { total } from "../model/points.ts";
import { openRunner } from "../runners/open-runner.ts";
import type { Runner } from "../runners/protocol.ts";
import { UsageError } from "../support/errors.ts";
import { changesCsv, gradesCsv } from "./exports/grades-csv.ts";
import { canvasCsv, d2lCsv, importWarnings } from "./exports/lms-csv.ts";
import { runTasks } from "./grading/run-tasks.ts";
import { indexPage } from "./pages/index-page.ts";
import type { GradeClassOptions } from "./plan/options.ts";
import type { Plan } from "./plan/plan.ts";
import { openDownload, planClass } from "./plan/plan-class.ts";
import { changesBetween, type GradeChange, gradeOf } from "./records/changes.ts";
import type { StoredGrade } from "./records/record.ts";
import type { Row } from "./records/row.ts";
import { needsALook, whitespaceGains } from "./records/statistics.ts";
import { OutputFolder } from "./store/output-folder.ts";

/** How a run went. The details are in the output folder. */
export interface ClassSummary {
  assignment: string;
  maxScore: number;
  layout: Plan["layout"];
  grades: StoredGrade[];
  /** How many results from an earlier run still held. */
  reused: number;
  /** How many students a person should look at. */
  needALook: number;
  /** How many students would gain under each looser whitespace policy. */
  wouldGain: { trailing: number; all: number };
  changes: GradeChange[];
  /** The folder within `out` that holds the grades that this run replaced. */
  history?: string;
  warnings: string[];
}

/** Grades a folder or zip of submissions, or an LMS's export, and writes the grades, the feedback and the report. */
export function gradeClass(
  path: string,
  options: GradeClassOptions & { judges?: Judges },
): Promise<ClassSummary> {
  const { python, isolation } = options;
  return gradeClassWith(path, options, () =>
    openRunner({ python, isolation, requireIsolation: isolation !== "none" }),
  );
}

/** `gradeClass` with runners from elsewhere. */
export async function gradeClassWith(
  path: string,
  options: GradeClassOptions,
  newRunner: () => Promise<Runner>,
): Promise<ClassSummary> {
  const { jobs = Math.min(8, availableParallelism()) } = options;
  if (!Number.isInteger(jobs) || jobs < 1)
    throw new UsageError(`jobs must be a whole number from 1 up, not ${jobs}.`);
  if (options.out === "") throw new UsageError("--out needs the name of a folder.");
  const archive = await openDownload(path, options);
  let output: OutputFolder | undefined;
  try {
    const plan = await planClass(path, archive, options);
    output = new OutputFolder(options.out, plan.assignment.id);
    // First, since on some disks a retired "Ada" and a new "ada" are one file.
    output.retireAllBut(new Set(plan.tasks.map(({ fileName }) => fileName)));
    const { rows, reused } = await runTasks(plan, output, { ...options, jobs }, newRunner);
    return { ...writeClassFiles(plan, rows, output, options), reused };
  } finally {
    output?.close();
    archive.close();
  }
}

function writeClassFiles(
  plan: Plan,
  rows: readonly Row[],
  output: OutputFolder,
  options: GradeClassOptions,
): Omit<ClassSummary, "reused"> {
  const { assignment, layout } = plan;
  const grades = rows.map(({ student: { id, name }, ...row }) => ({ id, name, ...gradeOf(row) }));
  const changes = changesBetween(output.manifest.grades, grades);
  const warnings = [...plan.warnings, ...importWarnings(plan, rows)];

  output.write("grades.csv", gradesCsv(assignment, rows), { keep: true });
  output.write("canvas.csv", canvasCsv(plan, rows));
  output.write("d2l.csv", d2lCsv(plan, rows));
  const history = output.hasHistory() ? output.history : undefined;
  if (history && changes.length > 0) output.write(`${history}/changes.csv`, changesCsv(changes));
  output.write(
    "index.html",
    indexPage({ ...options, ...plan, due: plan.due, rows, changes, history, warnings }),
  );
  output.finish(grades);

  return {
    assignment: assignment.id,
    maxScore: total(assignment.sections, ({ points }) => points),
    layout,
    grades,
    needALook: rows.filter(needsALook).length,
    wouldGain: {
      trailing: whitespaceGains(rows, "trailing").students,
      all: whitespaceGains(rows, "all").students,
    },
    changes,
    history,
    warnings,
  };
}
