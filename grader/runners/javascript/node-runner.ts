import { builtFile } from "../../support/paths.ts";
import { type ChildOptions, childRunner } from "../host/child/child-runner.ts";
import type { Runner } from "../protocol.ts";
import { JAVASCRIPT_PROGRAMS } from "./programs.ts";

/** A runner for TypeScript and JavaScript submissions. It starts nothing before the first. */
export function openNodeRunner(options: ChildOptions = {}): Runner {
  return childRunner(
    () => ({
      program: builtFile(JAVASCRIPT_PROGRAMS.thread),
      files: { realm: builtFile(JAVASCRIPT_PROGRAMS.realm) },
      // The slack is for V8's own work: compiling, and garbage that it has not yet collected.
      slack: { scale: 1, seconds: 0.05, megabytes: 32 },
    }),
    options,
  );
}
