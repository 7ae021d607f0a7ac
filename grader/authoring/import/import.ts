import { basename, join } from "node:path";
import type { Assignment, Section } from "../../model/assignment.ts";
import type { Runner } from "../../runners/protocol.ts";
import type { Problem, Report } from "../../suite/problem.ts";
import { UsageError } from "../../support/errors.ts";
import { toBytes } from "../../support/files.ts";
import { draftOf, type Folder, hasSolution, modelSolution, shownPath } from "../folder.ts";
import { type NewFile, newFileText, readNewFiles, sectionNamed } from "../new-cases.ts";
import { solutionProblems } from "../validate.ts";
import { writeNewFiles } from "../write-files.ts";
import { type PythonSource, readSources } from "./read-sources.ts";
import { type ScriptTest, scriptKeys } from "./scripts.ts";

/** What `import` needs to know beyond the files. */
export interface ImportOptions {
  section?: string;
  /** The program that `.stdin` files are typed into. */
  main?: string;
  importer?: Importer;
}

/** The paths that an import wrote and found already there, and what it could not take as it stood. */
export interface Imported {
  written: string[];
  present: string[];
  problems: Problem[];
}

/** A new file, and the course's file that it comes from. */
export type Draft = NewFile & { source: string };

/** Makes cases of a kind of Python file that only one assignment has. */
export interface Importer {
  /** What it looks for, to complete "has no …". */
  takes: string;
  /** Gives nothing for a file of another kind. */
  drafts(
    source: PythonSource,
    assignment: Assignment,
    section: string | undefined,
    report: Report,
  ): Draft[] | undefined;
}

/** Writes one case file under `imported/` for each of a course's tests. */
export async function importCases(
  path: string,
  folder: Folder,
  runner: Runner,
  options: ImportOptions = {},
): Promise<Imported> {
  const assignment = draftOf(folder);
  const imported: Imported = { written: [], present: [], problems: [] };
  const report: Report = (problem) => void imported.problems.push(problem);
  const { importer, section } = options;
  const drafts: Draft[] = [];
  const isTaken = (source: PythonSource): boolean => {
    const made = importer?.drafts(source, assignment, section, report);
    drafts.push(...(made ?? []));
    return made !== undefined;
  };
  drafts.unshift(...scriptDrafts(await readSources(path, report, isTaken), assignment, options));
  if (drafts.length === 0 && imported.problems.length === 0) {
    const also = importer ? `, and no ${importer.takes}` : "";
    throw new UsageError(`${path} has no test-*.py or *.stdin beside a .out file${also}.`);
  }
  for (const draft of drafts) {
    const file = `imported/${draft.stem}.yaml`;
    const target = join(folder.path, file);
    if (folder.files.has(file)) {
      imported.present.push(shownPath(target));
      continue;
    }
    const bytes = await checkedBytes(folder, file, draft, runner, report);
    if (!bytes) continue;
    await writeNewFiles(folder.path, new Map([[file, bytes]]));
    imported.written.push(shownPath(target));
  }
  return imported;
}

/** A test that the model solution fails gets weight 0, so that no student pays for it before someone has looked. */
async function checkedBytes(
  folder: Folder,
  file: string,
  draft: Draft,
  runner: Runner,
  report: Report,
): Promise<Uint8Array | undefined> {
  const bytesOf = (newFile: NewFile): Uint8Array =>
    toBytes(newFileText(folder, join(folder.path, file), newFile));
  const at = { file: draft.source, line: 1, column: 1 };
  const bytes = bytesOf(draft);
  const { assignment, problems } = readNewFiles(folder, new Map([[file, bytes]]));
  for (const { message, fix } of problems) report({ at, message: `Not imported: ${message}`, fix });
  if (!assignment || problems.length > 0) return undefined;

  const [failure] = hasSolution(folder)
    ? await solutionProblems(assignment, modelSolution(assignment, folder), runner)
    : [];
  if (!failure) return bytes;
  report({
    at,
    message: failure.message,
    fix: `It was imported with "weight: 0". Make the two agree, then remove that line from ${file}.`,
  });
  return bytesOf({
    ...draft,
    cases: draft.cases.map(({ name, ...keys }) => ({ name, weight: 0, ...keys })),
  });
}

function scriptDrafts(
  scripts: readonly ScriptTest[],
  assignment: Assignment,
  { section, main }: ImportOptions,
): Draft[] {
  return scripts.map((test) => ({
    source: test.file,
    stem: test.name,
    comment: `Imported from ${basename(test.file)} and its expected output.`,
    section: scriptSection(assignment, section),
    cases: [{ name: test.name, ...scriptKeys(test, assignment, main) }],
  }));
}

function scriptSection(assignment: Assignment, id: string | undefined): Section {
  const ids = assignment.sections.map((section) => section.id);
  const chosen = id ?? (ids.length === 1 ? ids[0] : undefined);
  if (chosen !== undefined) return sectionNamed(assignment, chosen);
  throw new UsageError(`Say which section these tests score in, with --section: one of ${ids.join(", ")}.`);
}
