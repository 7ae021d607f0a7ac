// What a job needs to know besides a case's code. It says what to look at, never what is expected.
import type { ScriptCase, StepsCase } from "../model/assignment.ts";
import { exceptionDue, expects } from "../model/expectations.ts";
import { namesIn } from "../model/statement.ts";
import type { ScriptJob, StepSetting } from "../runners/protocol.ts";

/** One for each step, or nothing if no step needs any. */
export function stepSettings({ steps, files, builtIns }: StepsCase): (StepSetting | null)[] | undefined {
  const settings = steps.map((step, index) => {
    const { expression } = step.statement;
    const setting: StepSetting = {
      ...(index === 0 && { files, ownNames: builtIns?.except }),
      stdin: step.stdin,
      mayBeOwn: builtIns && expression && namesIn(expression),
      mayExit: exceptionDue(step) === "SystemExit" || undefined,
      wantsMessage: expects(step, "message") || undefined,
    };
    return Object.values(setting).some((value) => value !== undefined) ? setting : null;
  });
  return settings.some(Boolean) ? settings : undefined;
}

/** How a program is run, and what is gathered after it. */
export function programSetting(
  testCase: ScriptCase,
): Pick<ScriptJob, "code" | "stdin" | "args" | "files" | "observes"> {
  const { code, stdin, args, files, writes, exit, dialogue, endsWaiting = false } = testCase;
  const stderr = expects(testCase, "stderr");
  const isObserved = stderr || (writes ?? exit ?? dialogue) !== undefined;
  return {
    code,
    stdin,
    args,
    files,
    observes: isObserved
      ? { stderr, reads: dialogue !== undefined, waits: endsWaiting, writes: Object.keys(writes ?? {}) }
      : undefined,
  };
}
