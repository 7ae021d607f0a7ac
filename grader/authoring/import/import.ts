import { join, posix } from "node:path";
import { lineAt } from "../../edits/edit.ts";
import type { Assignment, Section } from "../../model/assignment.ts";
import type { Runner } from "../../runners/protocol.ts";
import { testFilesIn } from "../../suite/case-documents.ts";
import type { Problem, Report } from "../../suite/problem.ts";
import { needsPytest } from "../../suite/test-files.ts";
import { UsageError } from "../../support/errors.ts";
import { type Files, toText } from "../../support/files.ts";
import { assignmentSoFar, type Folder, hasSolution, readFolder, shownPath } from "../folder.ts";
import { sectionNamed } from "../new-cases.ts";
import { vendorPackages } from "../packages/vendor.ts";
import { writeNewFiles } from "../write-files.ts";
import { copiesFor, modulesToProvide, rootOf } from "./copies.ts";
import { Course } from "./course.ts";
import { doctestFiles, usesDoctest } from "./doctests.ts";
import { autograderIn } from "./gradescope.ts";
import { alignHandedIn } from "./handed-in.ts";
import { caseFileOf, casesOf, fileOf, type ImportedFile, nameApart, tryOut } from "./imported-file.ts";
import { dropUntestedSections, takeWeightsAsPoints } from "./manifest-edits.ts";
import { type PythonFile, type PythonSource, pythonFile } from "./python-file.ts";
import { type Piece, Reach } from "./reach.ts";
import { readScripts, type ScriptOptions } from "./scripts.ts";
import { lacksTests, shouldHaveTests, testFilesAmong } from "./sorting.ts";
import { importTestFile } from "./test-files.ts";

/** What `import` needs to know beyond the files. */
export interface ImportOptions extends ScriptOptions {
  importer?: Importer;
  /** The installed Python to copy pytest from. */
  python?: string;
}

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
  /** `taken` has the path and line of all such data, whether or not it became a draft. */
  drafts(
    sources: readonly PythonSource[],
    job: { course: Course; assignment: Assignment; section?: string; report: Report; notes: string[] },
  ): Promise<{ drafts: ImportedFile[]; taken: [string, number][] }>;
}

const UNTRIED =
  'There is no model solution, so these cases have not been run. Put one in solution/, then run "shipshape cases validate".';

/** Writes a case file under `imported/` for each of a course's test files, scripts, trees and modules with doctests. */
export async function importCases(
  path: string,
  folder: Folder,
  runner: Runner,
  options: ImportOptions = {},
): Promise<Imported> {
  if (options.section !== undefined) sectionNamed(assignmentSoFar(folder), options.section);
  const problems: Problem[] = [];
  const course = await Course.open(path, (problem) => void problems.push(problem));
  const imported = await new Import(course, folder, runner, options, problems).run();
  if (imported.written.length + imported.present.length + imported.problems.length > 0) return imported;
  const also = options.importer ? `, and no ${options.importer.takes}` : "";
  throw new UsageError(
    `${path} has no pytest or unittest tests, no doctests of a file to hand in, no test-*.py or *.stdin beside a .out file${also}.`,
  );
}

class Import {
  readonly #course: Course;
  readonly #runner: Runner;
  readonly #options: ImportOptions;
  readonly #done: Omit<Imported, "sections">;
  /** The course's files that tests need, as messages give them. */
  readonly #needed = new Set<string>();
  #folder: Folder;
  #taken: [path: string, line: number][] = [];
  #isWeighted = false;
  /** Some file of tests could not be taken. */
  #isIncomplete = false;

  constructor(course: Course, folder: Folder, runner: Runner, options: ImportOptions, problems: Problem[]) {
    this.#course = course;
    this.#folder = folder;
    this.#runner = runner;
    this.#options = options;
    this.#done = { written: [], copied: [], present: [], notes: [], problems };
  }

  async run(): Promise<Imported> {
    const [course, report, { notes }, { importer, section }] = [
      this.#course,
      this.#report,
      this.#done,
      this.#options,
    ];
    const strays: Problem[] = [];
    const { drafts: scripts, others } = await readScripts(
      course,
      this.#assignment(),
      this.#options,
      (one) => void strays.push(one),
    );
    const { drafts = [], taken = [] } =
      (await importer?.drafts(others, { course, assignment: this.#assignment(), section, report, notes })) ??
      {};
    this.#taken = taken;
    const all = others.map(pythonFile);
    const tests = testFilesAmong(all, this.#assignment(), course.isOneFile);
    if (tests[0] && scripts.length + drafts.length === 0) {
      const root = join(course.top, await rootOf(tests[0].path, course));
      const { code } = await this.#copiesFor(tests[0]);
      notes.push(
        ...(await alignHandedIn(
          [...tests, ...code.filter(({ path }) => /(^|\/)(tests?\/|conftest)/.test(path))],
          root,
          this.#folder,
        )),
      );
      await this.#readAgain();
    }
    const doctests = doctestFiles(
      all,
      { assignment: this.#assignment(), files: this.#folder.files },
      { course, section, report },
    );
    for (const imported of [...scripts, ...drafts, ...doctests])
      if (this.#isNew(imported))
        await this.#keep(imported, await modulesToProvide(this.#solution(), course, this.#assignment()));
    for (const file of all) {
      const isAccountedFor = tests.includes(file) && (await this.#importTests(file));
      if (
        isAccountedFor ||
        !shouldHaveTests(file, all) ||
        usesDoctest(file) ||
        taken.some(([path]) => path === file.path)
      )
        continue;
      strays.push({ at: { file: course.shown(file.path), line: 1, column: 1 }, ...lacksTests(file) });
    }
    // An `.out` file that a test reads is no script's.
    this.#done.problems.push(...strays.filter(({ at }) => !this.#needed.has(at.file)));
    if (tests[0] && !this.#isIncomplete && section === undefined) await this.#dropUntested(tests[0]);
    if (this.#isWeighted) await takeWeightsAsPoints(this.#folder).then(this.#readAgain);
    if (this.#done.written.length > drafts.length && !hasSolution(this.#folder)) notes.push(UNTRIED);
    return { ...this.#done, sections: this.#assignment().sections };
  }

  /** Gives false if the file has no tests after all. */
  async #importTests(file: PythonFile): Promise<boolean> {
    if (!this.#isNew({ stem: this.#course.stemOf(file.path) })) return true;
    const course = this.#course;
    const copies = await this.#copiesFor(file);
    const reach = new Reach(copies.code);
    if (reach.tests().length > 0 && reach.tests().every((test) => reach.from(test).some(this.#isTaken)))
      return true;
    const clash = [...copies.files].find(([path, bytes]) => {
      const old = this.#folder.files.get(path);
      return old && !path.startsWith("provided/") && !Buffer.from(old).equals(bytes);
    });
    if (clash) {
      this.#isIncomplete = true;
      const message = `Not imported: the assignment has another ${clash[0]}.`;
      this.#report({
        at: { file: course.shown(file.path), line: 1, column: 1 },
        message,
        fix: "Delete or rename one of them.",
      });
      return true;
    }
    if (needsPytest(copies.path, testFilesIn(this.#with(copies.files).files))) await this.#vendorPytest();
    const autograder = await autograderIn(
      [await rootOf(file.path, course), posix.dirname(file.path)],
      course,
    );
    const job = {
      ...this.#options,
      course,
      runner: this.#runner,
      autograder,
      isTaken: this.#isTaken,
      report: this.#report,
      notes: this.#done.notes,
    };
    const imported = await importTestFile(copies, this.#with(copies.files), job);
    this.#isIncomplete ||= !imported;
    if (!imported) return true;
    for (const origin of copies.origins.slice(1)) this.#needed.add(course.shown(origin));
    this.#isWeighted ||= autograder.isWeighted;
    await this.#keep(imported, copies.files);
    return imported.documents.length > 0;
  }

  /** Once the last of a course's tests is in, a section that none is for was a helper of the model solution's. */
  async #dropUntested({ path }: PythonFile): Promise<void> {
    const course = this.#course;
    const isWaiting = (other: string): boolean =>
      /(^|\/)(test[^/]*|[^/]*_test)\.py$/.test(other) &&
      !course.paths.includes(other) &&
      !this.#folder.files.has(fileOf({ stem: course.stemOf(other) }));
    const neighbours = await course.entriesOf(posix.dirname(path));
    if (this.#done.written.length === 0 || neighbours.some((entry) => isWaiting(entry.path))) return;
    const dropped = await dropUntestedSections(this.#folder);
    if (dropped.length > 0)
      this.#done.notes.push(
        `No test is for ${dropped.join(", ")}, so that is now a comment in assignment.yaml.`,
      );
    await this.#readAgain();
  }

  async #vendorPytest(): Promise<void> {
    const { copied } = await vendorPackages(this.#folder.path, ["pytest"], this.#options);
    if (copied.length > 0)
      this.#done.notes.push(
        `Copied ${copied.join(", ")} to packages/, so nobody else needs to install them.`,
      );
    await this.#readAgain();
  }

  /** Writes a case file, and those of the files that it needs which the assignment lacks. */
  async #keep(imported: ImportedFile, needed: Files): Promise<void> {
    if (casesOf(imported).length === 0) return;
    nameApart(imported, this.#assignment().sections);
    for (const [one, message] of await tryOut(imported, this.#with(needed), this.#runner)) {
      const { name, weight = 1, ...keys } = one.keys;
      // No student pays for a case that the model solution fails before someone has looked at it.
      if (!one.hasPartialCredit) one.keys = { name, weight: 0, ...keys };
      const fix = one.hasPartialCredit
        ? `It keeps its points, as on Gradescope. If they cannot be earned, give it "weight: 0" in ${fileOf(imported)}.`
        : `It was imported with "weight: 0". Make the two agree, then give it "weight: ${weight}" in ${fileOf(imported)}.`;
      if (weight !== 0) this.#report({ at: one.at, message, fix });
    }
    const lacking = [...needed].filter(([path]) => !this.#folder.files.has(path));
    const added = new Map([...lacking, ...caseFileOf(this.#folder, imported)]);
    await writeNewFiles(this.#folder.path, added);
    this.#folder = this.#with(added);
    const { written, copied, notes } = this.#done;
    copied.push(...lacking.map(([path]) => path));
    const sections = imported.documents.flatMap(({ section, cases }) => cases.map(() => section.id));
    written.push({ path: this.#shown(imported), sections });
    if (imported.unplaced?.length)
      notes.push(
        `No section covers what these call, so each went with its neighbour: ${imported.unplaced.join("; ")}.`,
      );
  }

  #isNew(imported: Pick<ImportedFile, "stem">): boolean {
    const isPresent = this.#folder.files.has(fileOf(imported));
    if (isPresent) this.#done.present.push(this.#shown(imported));
    return !isPresent;
  }

  #isTaken = ({ file, node }: Piece): boolean =>
    this.#taken.some(
      ([path, line]) =>
        path === file.path && lineAt(file.text, node.from) <= line && line <= lineAt(file.text, node.to - 1),
    );

  #solution = (): PythonFile[] =>
    [...this.#folder.files].flatMap(([path, bytes]) =>
      /^solution\/.*\.py$/.test(path)
        ? pythonFile({ path: posix.relative("solution", path), text: toText(bytes) })
        : [],
    );

  #copiesFor = (file: PythonFile) => copiesFor(file, this.#course, this.#assignment(), this.#solution());
  #assignment = (): Assignment => assignmentSoFar(this.#folder);
  #with = (added: Files): Folder => ({ ...this.#folder, files: new Map([...added, ...this.#folder.files]) });
  #shown = (imported: Pick<ImportedFile, "stem">): string =>
    shownPath(join(this.#folder.path, fileOf(imported)));
  #report: Report = (problem) => void this.#done.problems.push(problem);
  #readAgain = async (): Promise<void> => {
    this.#folder = await readFolder(this.#folder.path, this.#folder.judges);
  };
}
