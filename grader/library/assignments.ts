import { existsSync, readdirSync } from "node:fs";
import { readdir, readFile, stat } from "node:fs/promises";
import { basename, dirname, join, relative, resolve } from "node:path";
import { locateSubmission } from "../intake/locate.ts";
import type { Assignment, Solved } from "../model/assignment.ts";
import type { Judges } from "../model/judge.ts";
import type { Submission } from "../model/submission.ts";
import { isGradingFile, isManifestPart, MANIFEST_NAMES } from "../suite/folder-layout.ts";
import { SuiteError } from "../suite/problem.ts";
import { UsageError } from "../support/errors.ts";
import type { Files } from "../support/files.ts";
import { packageRoot } from "../support/paths.ts";
import { suggestName } from "../support/wording.ts";
import { parseOnce } from "./preparsed.ts";

const bundledFolder = join(packageRoot, "cases");

/** Whether a folder is an assignment's. */
export const holdsAssignment = (folder: string): boolean =>
  MANIFEST_NAMES.some((name) => existsSync(join(folder, name)));

/** The ids of the assignments that come with Shipshape. */
export function bundledAssignmentIds(): string[] {
  return readdirSync(bundledFolder)
    .filter((id) => holdsAssignment(join(bundledFolder, id)))
    .sort();
}

/** The absolute folder of an assignment. A bundled id wins over a folder of that name: write `./NAME` for the folder. */
export async function assignmentFolder(idOrFolder: string): Promise<string> {
  const ids = bundledAssignmentIds();
  if (ids.includes(idOrFolder)) return join(bundledFolder, idOrFolder);
  const folder = resolve(MANIFEST_NAMES.includes(basename(idOrFolder)) ? dirname(idOrFolder) : idOrFolder);
  if (holdsAssignment(folder)) return folder;
  if (existsSync(folder)) throw new UsageError(`There is no assignment.yaml in ${folder}.`);
  throw new UsageError(
    `"${idOrFolder}" is neither a bundled assignment nor a folder. ${suggestName(idOrFolder, ids)}`,
  );
}

const CLUTTER = /^\.|^(__pycache__|__MACOSX|node_modules|Thumbs\.db|desktop\.ini)$/;

/** The files of an assignment's folder: all but dotfiles and caches, or those that `wanted` accepts. */
export async function readAssignmentFiles(
  folder: string,
  wanted = (_path: string): boolean => true,
): Promise<Files> {
  const read = async (path: string): Promise<[string, Uint8Array][]> => {
    const whole = join(folder, path);
    if (!(await stat(whole)).isDirectory()) return wanted(path) ? [[path, await readFile(whole)]] : [];
    const names = (await readdir(whole)).filter((name) => !CLUTTER.test(name)).sort();
    return (await Promise.all(names.map((name) => read(path === "" ? name : `${path}/${name}`)))).flat();
  };
  return new Map(await read(""));
}

/** Where an assignment keeps its model solution. */
export const SOLUTION = "solution/";

/** The model solution among an assignment's files, as a submission. */
export function solutionIn(assignment: Assignment, files: Files): Submission {
  const own = [...files].filter(([path]) => path.startsWith(SOLUTION));
  return locateSubmission(
    assignment,
    "solution",
    new Map(own.map(([path, bytes]) => [path.slice(SOLUTION.length), bytes])),
  );
}

/** Reads and checks an assignment, given a bundled id or a folder. A broken one throws a `SuiteError`. */
export async function loadAssignment(idOrFolder: string, judges?: Judges): Promise<Assignment> {
  const folder = await assignmentFolder(idOrFolder);
  const files = await readAssignmentFiles(folder, isGradingFile);
  const { assignment, problems } = await parseOnce(files, judges);
  if (assignment && problems.length === 0) {
    const isSolved = assignment.files.every((file) => files.has(SOLUTION + file));
    const solved = (): Solved => ({ assignment, submission: solutionIn(assignment, files) });
    return { ...assignment, judges, ...(isSolved && { solved }) };
  }
  const nearby = relative(".", folder);
  throw new SuiteError(problems, nearby.startsWith("..") ? folder : nearby);
}

/** Every bundled assignment without its cases: enough to tell which one some files are for. */
export async function loadBundledManifests(): Promise<Assignment[]> {
  const manifests = await Promise.all(
    bundledAssignmentIds().map((id) => manifestOf(join(bundledFolder, id))),
  );
  return manifests.filter((manifest) => manifest !== undefined);
}

/** The assignment in a folder without its cases, if that much of it can be read. */
export async function manifestOf(folder: string): Promise<Assignment | undefined> {
  return (await parseOnce(await readAssignmentFiles(folder, isManifestPart))).assignment;
}
