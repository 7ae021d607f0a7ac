import { join } from "node:path";
import { builtFile } from "../../../support/paths.ts";
import { EMBEDDED_PROGRAMS } from "../../host/built-programs.ts";
import { type ChildOptions, childBackend } from "../../host/child/child-backend.ts";
import type { ChildProgram } from "../../host/child/child-command.ts";
import { runnerOver } from "../../host/session.ts";
import type { Runner } from "../../protocol.ts";
import { encodeJobs } from "../driver/encode-request.ts";
import { EMBEDDED_MARGIN } from "./machine/clock.ts";
import { pyodideFolder } from "./pyodide-files.ts";
import { PYODIDE_NAMES } from "./pyodide-names.ts";
import { snapshotCache } from "./snapshot-cache.ts";

function embeddedProgram(): ChildProgram {
  const folder = pyodideFolder();
  const pyodide = Object.entries(PYODIDE_NAMES).map(([role, name]) => [role, join(folder, name)]);
  return {
    program: builtFile(EMBEDDED_PROGRAMS.thread),
    files: { realm: builtFile(EMBEDDED_PROGRAMS.realm), ...Object.fromEntries(pyodide) },
    margin: EMBEDDED_MARGIN,
    mechanism: "webassembly",
    // Python's objects are not V8's, so a large nursery would only take memory.
    tuning: ["--max-semi-space-size=1"],
  };
}

/** A runner for Python submissions that needs no installed Python. It starts nothing before the first. */
export function openEmbeddedRunner(options: ChildOptions = {}): Runner {
  const cache = snapshotCache(() => {
    const { program, files } = embeddedProgram();
    return [program, ...Object.values(files)];
  });
  return runnerOver(childBackend(embeddedProgram, options, cache), encodeJobs);
}
