import { join } from "node:path";
import { builtFile } from "../../../support/paths.ts";
import { EMBEDDED_PROGRAMS } from "../../host/built-programs.ts";
import { type ChildOptions, childRunner } from "../../host/child/child-runner.ts";
import type { Runner } from "../../protocol.ts";
import { EMBEDDED_MARGIN } from "./machine/clock.ts";
import { pyodideFolder } from "./pyodide-files.ts";
import { PYODIDE_NAMES } from "./pyodide-names.ts";

/** A runner for Python submissions that needs no installed Python. It starts nothing before the first. */
export function openEmbeddedRunner(options: ChildOptions = {}): Runner {
  return childRunner(() => {
    const folder = pyodideFolder();
    const pyodide = Object.entries(PYODIDE_NAMES).map(([role, name]) => [role, join(folder, name)]);
    return {
      program: builtFile(EMBEDDED_PROGRAMS.thread),
      files: { realm: builtFile(EMBEDDED_PROGRAMS.realm), ...Object.fromEntries(pyodide) },
      margin: EMBEDDED_MARGIN,
      mechanism: "webassembly",
    };
  }, options);
}
