import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Assignment } from "../model/assignment.ts";
import { RUNNER_PROGRAMS } from "../runners/host/built-programs.ts";
import { PYODIDE_FILES, pyodideFolder } from "../runners/python/embedded/pyodide-files.ts";
import { filesIn } from "../suite/folder-layout.ts";
import type { Files } from "../support/files.ts";
import { builtFile } from "../support/paths.ts";
import type { Requirements } from "./requirements.ts";

/** A pack's contents by relative path, with `/` between folders. */
export type PackFiles = Map<string, string | Uint8Array>;

/** What a pack is made from. */
export interface Origin {
  assignment: Assignment;
  /** The assignment's folder, and its files. */
  folder: string;
  sources: Files;
  requirements?: Requirements;
}

/** What students start from, and what lies beside that. */
export const courseworkOf = ({ sources }: Origin): Files =>
  new Map([...filesIn(sources, "starter/"), ...filesIn(sources, "provided/")]);

/** The licences of the libraries in the bundles. Every pack carries this built file. */
export const NOTICES = "THIRD-PARTY-NOTICES.txt";

/** Files that the build made, as a pack's files under `folder` ("" or "name/"). */
export async function builtFiles(names: readonly string[], folder = ""): Promise<PackFiles> {
  const read = async (name: string) => [folder + name, await readFile(builtFile(name))] as const;
  return new Map(await Promise.all(names.map(read)));
}

/** The named bundles with all that they need to run a submission, Pyodide included, under `folder` ("name/"). */
export async function checkerFiles(programs: readonly string[], folder: string): Promise<PackFiles> {
  const files = await builtFiles([...programs, ...RUNNER_PROGRAMS, NOTICES], folder);
  return withPyodide(files, (name) => `${folder}pyodide/${name}`);
}

/** Adds Pyodide's files, each at the path that `pathOf` gives. */
export async function withPyodide(files: PackFiles, pathOf: (name: string) => string): Promise<PackFiles> {
  for (const name of PYODIDE_FILES) files.set(pathOf(name), await readFile(join(pyodideFolder(), name)));
  return files;
}
