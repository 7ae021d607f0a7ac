import type { Assignment, Case } from "../model/assignment.ts";
import { mustPrint } from "../model/expectations.ts";
import type { Note } from "../model/result.ts";
import { showValue } from "../model/show-value.ts";
import { waysOf } from "../model/ways.ts";
import type { RunContext, Verdict } from "./context.ts";
import { describeMissingImport } from "./explain/missing-module.ts";
import { moduleOf } from "./jobs.ts";
import type { Loaded } from "./load-files.ts";

const MOST_IMPORT_NOTES = 20;

/** The guesses about files, imports that were let pass, and printing that nobody asked for. Hidden cases leave no note. */
export function notesOn(
  context: RunContext,
  loaded: ReadonlyMap<string, Loaded>,
  verdicts: ReadonlyMap<Case, Verdict>,
): Note[] {
  const notes = context.submission.flags.map((message): Note => ({ kind: "guess", message }));
  for (const [file, { output, failure }] of loaded) {
    if (!output || failure) continue;
    const guard =
      context.submission.language === "python" ? ' Put that code under if __name__ == "__main__":' : "";
    const message = `${moduleOf(context, file)} prints ${sample(output)} when it is imported. That costs nothing here.${guard}`;
    notes.push({ kind: "output", message });
  }
  const missingImports = [...loaded.values()].flatMap((file) => file.missingImports ?? []);
  for (const message of new Set(missingImports.slice(0, MOST_IMPORT_NOTES).map(describeMissingImport)))
    notes.push({ kind: "runtime", message });
  for (const [{ hidden, name }, { notRun }] of verdicts) {
    if (notRun === undefined || hidden) continue;
    const message = `The test "${name}" was skipped${notRun ? ` (${notRun})` : ""}, so it earns and costs nothing.`;
    notes.push({ kind: "runtime", message });
  }
  const stray = new Map<string, string>();
  for (const [{ hidden }, { strayOutput }] of verdicts) {
    if (strayOutput && !hidden && !stray.has(strayOutput.calls))
      stray.set(strayOutput.calls, strayOutput.text);
  }
  for (const [calls, text] of stray) {
    if (isMeantToPrint(context.assignment, calls)) continue;
    const message = `${calls} printed ${sample(text)} where no output was asked for. Is a debugging print() left in?`;
    notes.push({ kind: "output", message });
  }
  return notes;
}

function sample(output: string): string {
  const text = output.trim() || output;
  return showValue(text.length > 40 ? `${text.slice(0, 40)}…` : text);
}

function isMeantToPrint({ sections }: Assignment, method: string): boolean {
  const printsIn = (testCase: Case): boolean =>
    testCase.kind === "steps" &&
    !testCase.hidden &&
    waysOf(testCase)
      .flatMap(({ steps }) => steps)
      .some((step) => step.calls === method && mustPrint(step));
  return sections.some(({ cases }) => cases.some(printsIn));
}
