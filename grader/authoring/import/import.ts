import { basename, join, parse } from "node:path";
import type { Fleet } from "../../battleship/rules/board.ts";
import { treeEntries } from "../../battleship/trees/import-trees.ts";
import { treeSection } from "../../battleship/trees/tree-case.ts";
import type { Assignment, Section } from "../../model/assignment.ts";
import type { Runner } from "../../runners/protocol.ts";
import type { Problem, Report } from "../../suite/problem.ts";
import { UsageError } from "../../support/errors.ts";
import { toBytes } from "../../support/files.ts";
import { draftOf, type Folder, hasSolution, modelSolution, shownPath } from "../folder.ts";
import { type NewFile, newFileText, readNewFiles, sectionNamed } from "../new-cases.ts";
import { solutionProblems } from "../validate.ts";
import { writeNewFiles } from "../write-files.ts";
import { readSources, type Sources } from "./read-sources.ts";
import { scriptEntries } from "./scripts.ts";

/** What `import` needs to know beyond the files. */
export interface ImportOptions {
  section?: string;
  /** The program that `.stdin` files are typed into. */
  main?: string;
  /** The fleet of every tree, in place of those beside them. */
  fleet?: Fleet;
}

/** The paths that an import wrote and found already there, and what it could not take as it stood. */
export interface Imported {
  written: string[];
  present: string[];
  problems: Problem[];
}

/** A new file, and the course's file that it comes from. */
type Draft = NewFile & { source: string };

/** Writes one case file under `imported/` for each of a course's tests and trees. */
export async function importCases(
  path: string,
  folder: Folder,
  runner: Runner,
  options: ImportOptions = {},
): Promise<Imported> {
  const assignment = draftOf(folder);
  const imported: Imported = { written: [], present: [], problems: [] };
  const report: Report = (problem) => void imported.problems.push(problem);
  const sources = await readSources(path, report);
  const drafts = [
    ...scriptDrafts(sources, assignment, options),
    ...treeDrafts(sources, assignment, options, report),
  ];
  if (drafts.length === 0 && imported.problems.length === 0) {
    throw new UsageError(
      `${path} has no test-*.py or *.stdin beside a .out file, and no tree written as a Python dict.`,
    );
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
    cases: draft.cases.map((one) => ({ ...one, entries: ["weight: 0", ...one.entries] })),
  });
}

function scriptDrafts(
  { scripts }: Sources,
  assignment: Assignment,
  { section, main }: ImportOptions,
): Draft[] {
  return scripts.map((test) => ({
    source: test.file,
    stem: test.name,
    comment: `Imported from ${basename(test.file)} and its expected output.`,
    section: scriptSection(assignment, section),
    cases: [{ name: test.name, entries: scriptEntries(test, assignment, main) }],
  }));
}

function scriptSection(assignment: Assignment, id: string | undefined): Section {
  const ids = assignment.sections.map((section) => section.id);
  const chosen = id ?? (ids.length === 1 ? ids[0] : undefined);
  if (chosen !== undefined) return sectionNamed(assignment, chosen);
  throw new UsageError(`Say which section these tests score in, with --section: one of ${ids.join(", ")}.`);
}

function treeDrafts(
  { trees }: Sources,
  assignment: Assignment,
  { section, fleet }: ImportOptions,
  report: Report,
): Draft[] {
  return trees.flatMap(({ file, text, found }) =>
    found.flatMap((tree, index) => {
      const entries = treeEntries(file, text, tree, fleet, report);
      const isNamed =
        tree.name &&
        found.filter(({ name }) => name?.toLowerCase() === tree.name?.toLowerCase()).length === 1;
      const label = isNamed ? `${tree.name}` : `tree-${index + 1}`;
      const cases = entries ? [{ name: `${label} of ${basename(file)}`, entries }] : [];
      const comment = `Imported from ${basename(file)}. The keys under a shot are the shots allowed after it.`;
      return entries
        ? {
            source: file,
            stem: `${parse(file).name}-${label}`,
            comment,
            section: treeSection(assignment, section),
            cases,
          }
        : [];
    }),
  );
}
