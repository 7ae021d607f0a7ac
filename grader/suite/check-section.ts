import type { Assignment, Case, Location } from "../model/assignment.ts";
import type { Judges } from "../model/judge.ts";
import type { Report } from "./problem.ts";

/** Reports repeated names among one section's cases, and what a case needs that the assignment lacks. */
export function checkCases(
  cases: readonly Case[],
  { files, provided, imports }: Pick<Assignment, "files" | "provided" | "imports">,
  judges: Judges,
  report: Report,
): void {
  const scripts = [...files, ...Object.keys(provided)];
  const imported = Object.values(imports).flat();
  const places = new Map<string, Location>();
  for (const testCase of cases) {
    const { name, at } = testCase;
    const first = places.get(name);
    if (first) {
      const message = `The name "${name}" is already used in this section, at ${first.file}:${first.line}.`;
      report({ at, message, fix: "Give each case a name of its own." });
    } else if (name !== undefined) places.set(name, at);
    const needs = testCase.kind === "judge" ? (judges[testCase.judge]?.needs ?? []) : [];
    for (const needed of needs.filter((one) => !imported.includes(one))) {
      const fix = `In assignment.yaml, add ${needed} to "imports", under the provided file that defines it.`;
      report({ at, message: `This case's judge needs the name ${needed}.`, fix });
    }
    if (testCase.kind === "script" && testCase.code === undefined && !scripts.includes(testCase.script)) {
      const message = `The script ${testCase.script} is neither provided nor handed in.`;
      report({ at, message, fix: 'Put its text under "code", or put the file in provided/.' });
    }
  }
}
