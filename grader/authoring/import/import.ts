import { join, posix } from "node:path";
import type { Assignment } from "../../model/assignment.ts";
import type { Runner } from "../../runners/protocol.ts";
import type { Problem, Report } from "../../suite/problem.ts";
import { UsageError } from "../../support/errors.ts";
import { counted } from "../../support/wording.ts";
import { assignmentSoFar, type Folder, hasSolution, shownPath } from "../folder.ts";
import { sectionNamed } from "../new-cases.ts";
import { writeNewFiles } from "../write-files.ts";
import { Course } from "./course.ts";
import {
  BrokenSolution,
  casesOf,
  fileOf,
  filesOf,
  type ImportedFile,
  nameApart,
  objectionsTo,
} from "./drafts.ts";
import { type PythonSource, readScripts, type ScriptOptions } from "./scripts.ts";
import { emptyTestFiles, lacksTests, modulesToProvide, testFilesAmong } from "./sorting.ts";
import { type Translating, type Tried, tryTestFile } from "./test-files.ts";

/** What `import` needs to know beyond the files. */
export interface ImportOptions extends ScriptOptions {
  importer?: Importer;
}

/** What an import wrote and found already there, and what it could not take as it stood. */
export interface Imported {
  /** Each path, with its cases. */
  written: { path: string; cases: { section: string; name: string; test?: string }[] }[];
  present: string[];
  notes: string[];
  problems: Problem[];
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

/** Writes a case file under `imported/` for each of a course's test files, scripts and trees. */
export async function importCases(
  path: string,
  original: Folder,
  runner: Runner,
  options: ImportOptions = {},
): Promise<Imported> {
  const files = new Map(original.files);
  const folder = { ...original, files };
  const assignment = assignmentSoFar(folder);
  const seen: [string, number][] = [];
  const { importer, section } = options;
  if (section !== undefined) sectionNamed(assignment, section);
  const imported: Imported = { written: [], present: [], notes: [], problems: [] };
  const report: Report = (problem) => void imported.problems.push(problem);
  const course = await Course.open(path, report);
  const { drafts: scripts, others } = await readScripts(course, assignment, options, report);
  const { notes } = imported;
  const { drafts = [], taken = [] } =
    (await importer?.drafts(others, { course, assignment, section, report, notes })) ?? {};
  const job: Translating = {
    course,
    folder,
    runner,
    report,
    section,
    taken,
    sources: {},
    tryOut: tryingOut(folder, runner, report),
  };

  const needed = await modulesToProvide(course, folder);
  await writeNewFiles(folder.path, needed);
  for (const [file, bytes] of needed) {
    files.set(file, bytes);
    notes.push(`Copied ${posix.basename(file)} to provided/, since the model solution imports it.`);
  }
  const keep = async (stem: string, attempt: () => Promise<Tried | undefined>): Promise<void> => {
    if (files.has(fileOf({ stem })))
      return void imported.present.push(shownPath(join(folder.path, fileOf({ stem }))));
    const tried = await attempt();
    if (!tried || casesOf(settled(tried, report)).length === 0) return;
    const added = filesOf(folder, tried.draft);
    await writeNewFiles(folder.path, added);
    for (const [file, bytes] of added) {
      files.set(file, bytes);
      const cases = file === fileOf(tried.draft) ? summaryOf(tried.draft) : [];
      imported.written.push({ path: shownPath(join(folder.path, file)), cases });
    }
    if (tried.unplaced?.length) notes.push(unplacedNote(tried.unplaced));
  };
  for (const draft of [...scripts, ...drafts]) {
    await keep(draft.stem, async () => {
      const now = assignmentSoFar(folder);
      for (const document of draft.documents) document.section = sectionNamed(now, document.section.id);
      nameApart(draft);
      return { draft, objections: await job.tryOut(draft) };
    });
  }
  for (const { source, isHelper } of testFilesAmong(others, course)) {
    if (isHelper && imported.present.length > 0) continue;
    // The tests of a base class have been taken with the classes that inherit them.
    const done = isHelper ? seen : [];
    await keep(course.stemOf(source.path), async () => {
      const tried = await tryTestFile(source.path, { ...job, taken: [...taken, ...done] });
      seen.push(...(tried?.origins ?? []));
      return tried;
    });
  }
  for (const { path: file } of emptyTestFiles(others))
    if (!taken.some(([one]) => one === file))
      report({ at: { file: course.shown(file), line: 1, column: 1 }, ...lacksTests(file) });
  if (imported.written.length > drafts.length && !hasSolution(folder)) notes.push(UNTRIED);
  const empty =
    imported.written.length > 0
      ? assignmentSoFar(folder).sections.filter(({ cases, byHand }) => !byHand && cases.length === 0)
      : [];
  if (empty.length > 0)
    notes.push(
      `No case is in ${empty.map(({ id }) => id).join(", ")} yet. Write some, or take that out of assignment.yaml.`,
    );
  if (imported.written.length + imported.present.length + imported.problems.length > 0) return imported;
  const also = importer ? `, and no ${importer.takes}` : "";
  throw new UsageError(
    `${path} has no pytest or unittest tests, no test-*.py or *.stdin beside a .out file${also}.`,
  );
}

/** A model solution that does not load is reported once, and the cases are then taken on trust. */
function tryingOut(folder: Folder, runner: Runner, report: Report): Translating["tryOut"] {
  let isBroken = false;
  return async function tryOut(draft): ReturnType<Translating["tryOut"]> {
    const files = new Map([...folder.files].filter(([path]) => !isBroken || !path.startsWith("solution/")));
    return objectionsTo(draft, { ...folder, files }, runner).catch((error) => {
      if (!(error instanceof BrokenSolution)) throw error;
      const { at, ...rest } = error.problem;
      report({ at: { ...at, file: shownPath(join(folder.path, at.file)) }, ...rest });
      isBroken = true;
      return tryOut(draft);
    });
  };
}

/** A case that the model solution fails gets weight 0, so that no student pays for it before someone has looked. */
function settled({ draft, objections }: Tried, report: Report): ImportedFile {
  const named = new Set<unknown>();
  for (const [one, { message, fix, isUnsound }] of objections) {
    const { name, weight: _, ...keys } = one.keys;
    one.keys = { name, weight: 0, ...keys };
    if (named.has(one.test ?? one)) continue;
    named.add(one.test ?? one);
    const count = [...objections.keys()].filter(({ test }) => test !== undefined && test === one.test).length;
    const subject = count > 1 ? `Like ${counted(count - 1, "other case")} of ${one.test}, it` : "It";
    const weighted = `${subject} was imported with "weight: 0". Make the two agree, then remove that line from ${fileOf(draft)}.`;
    report({
      at: one.at,
      message: isUnsound ? `Left out ${one.test ?? name}: ${message}` : message,
      fix: isUnsound ? fix : weighted,
    });
  }
  for (const document of draft.documents)
    document.cases = document.cases.filter((one) => !objections.get(one)?.isUnsound);
  return draft;
}

const summaryOf = ({ documents }: ImportedFile): Imported["written"][number]["cases"] =>
  documents.flatMap(({ section, cases }) =>
    cases.map(({ keys, test }) => ({ section: section.id, name: keys.name, test })),
  );

const unplacedNote = (tests: readonly string[]): string =>
  `No section covers what these tests call, so each went with its neighbour: ${tests.join(", ")}.`;
