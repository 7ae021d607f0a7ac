import { join, posix } from "node:path";
import type { Section } from "../../model/assignment.ts";
import type { Runner } from "../../runners/protocol.ts";
import { testFilesIn } from "../../suite/case-documents.ts";
import { type Problem, reporterTo } from "../../suite/problem.ts";
import { needsPytest } from "../../suite/test-files.ts";
import { UsageError } from "../../support/errors.ts";
import type { Files } from "../../support/files.ts";
import { assignmentSoFar, type Folder, hasSolution, readFolder, shownPath, withFiles } from "../folder.ts";
import { sectionNamed } from "../new-cases.ts";
import { vendorPackages } from "../packages/vendor.ts";
import { writeNewFiles } from "../write-files.ts";
import { autograderOf } from "./autograder.ts";
import { copiesFor, modulesToProvide } from "./copies.ts";
import { Course } from "./course.ts";
import { doctestFiles, usesDoctest } from "./doctests.ts";
import { alignHandedIn } from "./handed-in.ts";
import {
  caseFileOf,
  fileOf,
  type ImportedFile,
  type ImportJob,
  type ImportOptions,
  tryOut,
} from "./imported-file.ts";
import { dropUntestedSections, takeWeightsAsPoints } from "./manifest-edits.ts";
import type { PythonFile, PythonSource } from "./python-file.ts";
import { readScripts } from "./scripts.ts";
import { importTestFile, lacksTests, testFilesAmong, walksOnlyTaken } from "./test-files.ts";

/** What an import wrote and found already there, and what it could not take as it stood. */
export interface Imported {
  /** Each case file, with the section of each of its cases. */
  written: { path: string; sections: string[] }[];
  /** The course's files, by their paths in the assignment. */
  copied: string[];
  present: string[];
  notes: string[];
  problems: Problem[];
  /** All the assignment's, as they now are. */
  sections: Section[];
}

/** Makes cases of a kind of data that only one assignment has. */
export interface Importer {
  /** What it looks for, to complete "has no …". */
  takes: string;
  drafts(
    sources: readonly PythonSource[],
    job: ImportJob,
  ): Promise<{ drafts: ImportedFile[]; taken: ImportJob["taken"] }>;
}

type Run = ImportJob & Omit<Imported, "sections">;

/** Writes a case file under `imported/` for each of a course's test files, scripts, trees and modules with doctests. */
export async function importCases(
  path: string,
  folder: Folder,
  runner: Runner,
  { importer, ...options }: ImportOptions & { importer?: Importer } = {},
): Promise<Imported> {
  const [assignment, problems] = [assignmentSoFar(folder), [] as Problem[]];
  if (options.section !== undefined) sectionNamed(assignment, options.section);
  const report = reporterTo(problems);
  const course = new Course(path, report);
  const done = { written: [], copied: [], present: [], notes: [], problems, taken: [] };
  const run: Run = { ...options, ...done, course, folder, assignment, runner, report };
  await importAll(run, importer);
  const { written, copied, present, notes } = run;
  if (written.length + present.length + problems.length > 0)
    return { written, copied, present, notes, problems, sections: run.assignment.sections };
  const also = importer ? `, and no ${importer.takes}` : "";
  throw new UsageError(
    `${path} has no pytest or unittest tests, no doctests of a file to hand in, no test-*.py or *.stdin beside a .out file${also}.`,
  );
}

async function importAll(run: Run, importer?: Importer): Promise<void> {
  const { course, notes } = run;
  const { scripts, strays, others } = readScripts(run);
  const all = course.python(others);
  const { drafts = [], taken = [] } = (await importer?.drafts(all, run)) ?? {};
  run.taken = taken;
  const tests = testFilesAmong(all, run);
  if (scripts.length + drafts.length === 0) await changing(run, alignHandedIn(tests, run));
  for (const imported of [...scripts, ...drafts, ...doctestFiles(all, run)])
    if (isNew(imported.stem, run)) await keep(imported, modulesToProvide(run), run);

  const outcomes = new Map<PythonFile, Outcome>();
  for (const file of tests) outcomes.set(file, await importTests(file, run));
  const idle = all.filter((file) => (outcomes.get(file) ?? "empty") === "empty" && !usesDoctest(file));
  // An `.out` file that a test reads is no script's.
  const fresh = tests.filter((file) => outcomes.get(file) === "imported");
  const needed = fresh.flatMap((file) =>
    copiesFor(file, run)
      .origins.slice(1)
      .map((path) => course.shown(path)),
  );
  run.problems.push(
    ...[...strays, ...lacksTests(idle, all, run)].filter(({ at }) => !needed.includes(at.file)),
  );

  const isWhole = run.written.length > 0 && ![...outcomes.values()].includes("refused");
  if (tests[0] && isWhole && run.section === undefined && !hasTestsLeft(tests[0], run))
    await changing(run, dropUntestedSections(run));
  if (fresh.some((file) => autograderOf(file, course).isWeighted))
    await changing(run, takeWeightsAsPoints(run));
  if (run.written.length > drafts.length && !hasSolution(run.folder))
    notes.push(
      'There is no model solution, so these cases have not been run. Put one in solution/, then run "shipshape cases validate".',
    );
}

/** `passed over`: it was imported before, or only walks what became cases in another way. */
type Outcome = "imported" | "passed over" | "refused" | "empty";

async function importTests(file: PythonFile, run: Run): Promise<Outcome> {
  if (!isNew(run.course.stemOf(file.path), run)) return "passed over";
  const copies = copiesFor(file, run);
  if (walksOnlyTaken(copies.code, run)) return "passed over";
  const [clash] = [...copies.files].filter(
    ([path, bytes]) =>
      !path.startsWith("provided/") && Buffer.compare(run.folder.files.get(path) ?? bytes, bytes) !== 0,
  );
  if (clash) {
    const message = `Not imported: the assignment has another ${clash[0]}.`;
    run.report({ at: run.course.at(file.path), message, fix: "Delete or rename one of them." });
    return "refused";
  }
  if (needsPytest(copies.path, testFilesIn(withFiles(run.folder, copies.files).files))) {
    const { copied } = await changing(
      run,
      vendorPackages(run.folder.path, ["pytest"], { python: run.python }),
    );
    if (copied.length > 0)
      run.notes.push(`Copied ${copied.join(", ")} to packages/, so nobody else needs to install them.`);
  }
  const imported = await importTestFile(copies, run);
  if (imported) await keep(imported, copies.files, run);
  return imported ? (imported.documents.length > 0 ? "imported" : "empty") : "refused";
}

/** Until the last of a course's tests is in, a section that none is for may yet get some. */
function hasTestsLeft({ path }: PythonFile, { course, folder }: Run): boolean {
  return course
    .entriesOf(posix.dirname(path))
    .filter((other) => /(^|\/)(test[^/]*|[^/]*_test)\.py$/.test(other) && !course.paths.includes(other))
    .some((other) => !folder.files.has(fileOf(course.stemOf(other))));
}

/** Writes a case file, and those of the files that it needs which the assignment lacks. */
async function keep(imported: ImportedFile, needed: Files, run: Run): Promise<void> {
  const sections = imported.documents.flatMap(({ section, cases }) => cases.map(() => section.id));
  if (sections.length === 0) return;
  await tryOut(imported, withFiles(run.folder, needed), run);
  const lacking = [...needed].filter(([path]) => !run.folder.files.has(path));
  await changing(
    run,
    writeNewFiles(run.folder.path, new Map([...lacking, ...caseFileOf(run.folder, imported)])),
  );
  run.copied.push(...lacking.map(([path]) => path));
  run.written.push({ path: shownFile(imported.stem, run), sections });
  if (imported.unplaced?.length)
    run.notes.push(
      `No section covers what these call, so each went with its neighbour: ${imported.unplaced.join("; ")}.`,
    );
}

/** Waits for a change to the assignment's folder, and reads that again. */
async function changing<Value>(run: Run, change: Promise<Value>): Promise<Value> {
  const value = await change;
  run.folder = await readFolder(run.folder.path, run.folder.judges);
  run.assignment = assignmentSoFar(run.folder);
  return value;
}

const shownFile = (stem: string, { folder }: Run): string => shownPath(join(folder.path, fileOf(stem)));

/** Whether a case file is yet to be written. One that is not is noted as present. */
function isNew(stem: string, run: Run): boolean {
  const isPresent = run.folder.files.has(fileOf(stem));
  if (isPresent) run.present.push(shownFile(stem, run));
  return !isPresent;
}
