import bootstrap from "./bootstrap.py?raw";
import arrays from "./core/arrays.py?raw";
import bindings from "./core/bindings.py?raw";
import builtInTypes from "./core/built_in_types.py?raw";
import calls from "./core/calls.py?raw";
import clock from "./core/clock.py?raw";
import common from "./core/common.py?raw";
import driver from "./core/driver.py?raw";
import editedCode from "./core/edited_code.py?raw";
import errors from "./core/errors.py?raw";
import fileNames from "./core/file_names.py?raw";
import growth from "./core/growth.py?raw";
import identities from "./core/identities.py?raw";
import interpreter from "./core/interpreter.py?raw";
import inventory from "./core/inventory.py?raw";
import missingImports from "./core/missing_imports.py?raw";
import modules from "./core/modules.py?raw";
import pauses from "./core/pauses.py?raw";
import programs from "./core/programs.py?raw";
import randomness from "./core/randomness.py?raw";
import scratch from "./core/scratch.py?raw";
import sharedState from "./core/shared_state.py?raw";
import standardValues from "./core/standard_values.py?raw";
import stepCompiler from "./core/step_compiler.py?raw";
import steps from "./core/steps.py?raw";
import stops from "./core/stops.py?raw";
import streams from "./core/streams.py?raw";
import terminalCommands from "./core/terminal_commands.py?raw";
import transcript from "./core/transcript.py?raw";
import values from "./core/values.py?raw";
import checks from "./tests/checks.py?raw";
import gradescope from "./tests/gradescope.py?raw";
import imports from "./tests/imports.py?raw";
import processes from "./tests/processes.py?raw";
import runners from "./tests/runners.py?raw";
import studentCalls from "./tests/student_calls.py?raw";
import tampering from "./tests/tampering.py?raw";
import testCode from "./tests/test_code.py?raw";
import testRun from "./tests/test_run.py?raw";
import history from "./watch/history.py?raw";
import loops from "./watch/loops.py?raw";
import returns from "./watch/returns.py?raw";
import sites from "./watch/sites.py?raw";
import slices from "./watch/slices.py?raw";
import sources from "./watch/sources.py?raw";
import variables from "./watch/variables.py?raw";
import watcher from "./watch/watcher.py?raw";

/** The portable core's sources by their path under `runners/`, each after those that it imports. */
export const CORE_SOURCES: Readonly<Record<string, string>> = {
  "python/driver/core/stops.py": stops,
  "python/driver/core/standard_values.py": standardValues,
  "python/driver/core/arrays.py": arrays,
  "python/driver/core/values.py": values,
  "python/driver/core/errors.py": errors,
  "python/driver/core/streams.py": streams,
  "python/driver/core/modules.py": modules,
  "python/driver/core/bindings.py": bindings,
  "python/driver/core/inventory.py": inventory,
  "python/driver/core/randomness.py": randomness,
  "python/driver/core/transcript.py": transcript,
  "python/driver/core/built_in_types.py": builtInTypes,
  "python/driver/core/clock.py": clock,
  "python/driver/core/identities.py": identities,
  "python/driver/core/shared_state.py": sharedState,
  "python/driver/core/scratch.py": scratch,
  "python/driver/core/file_names.py": fileNames,
  "python/driver/core/missing_imports.py": missingImports,
  "python/driver/core/pauses.py": pauses,
  "python/driver/core/terminal_commands.py": terminalCommands,
  "python/driver/core/interpreter.py": interpreter,
  "python/driver/watch/variables.py": variables,
  "python/driver/watch/returns.py": returns,
  "python/driver/watch/sites.py": sites,
  "python/driver/watch/history.py": history,
  "python/driver/watch/sources.py": sources,
  "python/driver/watch/slices.py": slices,
  "python/driver/watch/loops.py": loops,
  "python/driver/watch/watcher.py": watcher,
  "python/driver/core/edited_code.py": editedCode,
  "python/driver/core/step_compiler.py": stepCompiler,
  "python/driver/core/steps.py": steps,
  "python/driver/core/programs.py": programs,
  "python/driver/core/growth.py": growth,
  "python/driver/core/calls.py": calls,
  "python/driver/tests/test_code.py": testCode,
  "python/driver/tests/student_calls.py": studentCalls,
  "python/driver/tests/checks.py": checks,
  "python/driver/tests/tampering.py": tampering,
  "python/driver/tests/gradescope.py": gradescope,
  "python/driver/tests/processes.py": processes,
  "python/driver/tests/runners.py": runners,
  "python/driver/tests/imports.py": imports,
  "python/driver/tests/test_run.py": testRun,
  "python/driver/core/common.py": common,
  "python/driver/core/driver.py": driver,
};

/** Python that installs the sources, and leaves them in a global dict `modules`, by path. */
export function installProgram(sources: Readonly<Record<string, string>>): string {
  return `${bootstrap}\nmodules = install(${JSON.stringify(sources)})\n`;
}
