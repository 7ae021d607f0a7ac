import { toBytes } from "../../support/files.ts";
import { builtFile } from "../../support/paths.ts";
import { JAVASCRIPT_PROGRAMS } from "../host/built-programs.ts";
import { type ChildOptions, childBackend } from "../host/child/child-backend.ts";
import { runnerOver } from "../host/session.ts";
import type { Runner } from "../protocol.ts";

/** A runner for TypeScript and JavaScript submissions. It starts nothing before the first. */
export function openNodeRunner(options: ChildOptions = {}): Runner {
  const backend = childBackend(
    () => ({
      program: builtFile(JAVASCRIPT_PROGRAMS.thread),
      files: { realm: builtFile(JAVASCRIPT_PROGRAMS.realm) },
      // The margin is for V8's own work: compiling, and garbage that it has not yet collected.
      margin: { scale: 1, seconds: 0.05, megabytes: 32, pollMilliseconds: 10 },
    }),
    options,
  );
  return runnerOver(backend, (jobs) => toBytes(JSON.stringify(jobs)));
}
