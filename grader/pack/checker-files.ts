import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { RUNNER_PROGRAMS } from "../runners/host/built-programs.ts";
import { PYODIDE_FILES, pyodideFolder } from "../runners/python/embedded/pyodide-files.ts";
import { builtFiles, NOTICES, type PackFiles } from "./pack-files.ts";

/** The named bundles with all that they need to run a submission, Pyodide included, under `folder` ("name/"). */
export async function checkerFiles(programs: readonly string[], folder: string): Promise<PackFiles> {
  const files = await builtFiles([...programs, ...RUNNER_PROGRAMS, NOTICES], folder);
  for (const name of PYODIDE_FILES) {
    files.set(`${folder}pyodide/${name}`, await readFile(join(pyodideFolder(), name)));
  }
  return files;
}
