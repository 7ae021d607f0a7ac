import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { UsageError } from "../../../support/errors.ts";
import { builtFile } from "../../../support/paths.ts";
import { PYODIDE_NAMES } from "./pyodide-names.ts";

/** The files that a pack must copy from `pyodideFolder()` into `pyodide/` beside its bundle. */
export const PYODIDE_FILES: string[] = Object.values(PYODIDE_NAMES);

function packageFolder(): string | undefined {
  try {
    return dirname(createRequire(import.meta.url).resolve("pyodide/package.json"));
  } catch {
    return undefined;
  }
}

/** Where Pyodide is: in `pyodide/` beside the bundle, or else in its npm package. */
export function pyodideFolder(): string {
  const beside = builtFile("pyodide");
  const folder = existsSync(beside) ? beside : (packageFolder() ?? beside);
  const missing = PYODIDE_FILES.find((name) => !existsSync(join(folder, name)));
  if (missing === undefined) return folder;
  throw new UsageError(
    `The embedded Python is incomplete: ${join(folder, missing)} is missing. ` +
      "Get a whole copy of the checker, or install Python 3.10 or later.",
  );
}
