import type { Assignment, ScriptCase, Step, StepsCase } from "../../model/assignment.ts";
import { namesIn, type Statement } from "../../model/statement.ts";
import type { Answer } from "../../runners/protocol.ts";
import type { Trial } from "../context.ts";
import { shown } from "./evidence.ts";

/** `import src.shot`, or with names `from src.shot import Outcome`. */
export function importLine(file: string, names: readonly string[] = []): string {
  const module = file.replace(/\.py$/, "").replaceAll("/", ".");
  return names.length === 0 ? `import ${module}` : `from ${module} import ${names.join(", ")}`;
}

/** The lines that import `names`: each from the provided file that has it, else from `file`. */
export function importLines({ imports }: Assignment, file: string, names: Iterable<string>): string[] {
  const byFile = new Map<string, string[]>([[file, []]]);
  for (const name of new Set(names)) {
    const source = Object.keys(imports).find((provided) => imports[provided]?.includes(name)) ?? file;
    byFile.set(source, [...(byFile.get(source) ?? []), name]);
  }
  return [...byFile].filter(([, used]) => used.length > 0).map(([source, used]) => importLine(source, used));
}

/** The lines that reproduce a case up to the step that failed, as a student can paste them into Python. */
export function codeOf(
  assignment: Assignment,
  { section, testCase }: Trial<StepsCase | ScriptCase>,
  answer: Answer,
  failed: number,
): string[] {
  const files = Object.entries(testCase.files ?? {}).map(([path, text]) => `# ${path} holds ${shown(text)}`);
  if (testCase.kind === "script") {
    const words = [testCase.script, ...(testCase.args ?? [])].map((word) =>
      /^[\w./=:,+-]+$/.test(word) ? word : shown(word),
    );
    const command = `# Run: python ${words.join(" ")}`;
    const own = testCase.code?.trimEnd().split("\n");
    const typed = testCase.stdin === "" ? [] : [`# and type: ${asTyped(testCase.stdin)}`];
    return [...files, ...(own ?? []), ...(!own || testCase.args ? [command] : []), ...typed];
  }
  const steps = testCase.steps.slice(0, failed + 1).filter((step, index, all) => {
    // An optional line that raised would end the student's own run of these lines too early, and so would a row.
    if ((step.isOptional || step.isRow) && index < failed && answer.steps[index]?.error) return false;
    return index === failed || !(all[failed]?.isRow && isLoneRow(step, all));
  });
  const statements = steps.map(({ statement, stdin }) =>
    stdin ? { ...statement, source: `${statement.source}  # and type: ${asTyped(stdin)}` } : statement,
  );
  return [...files, ...reproduce(assignment, section.file, statements)];
}

/** Typed lines, on one line. */
export const asTyped = (lines: string): string =>
  lines
    .replace(/\n$/, "")
    .replaceAll(/^ +| +$| {2,}/gm, (spaces) => "␣".repeat(spaces.length))
    .replaceAll("\t", "\\t")
    .replaceAll("\n", " ⏎ ");

/** A row of a table that calls plain functions, in a case with no variables, leaves nothing for a later row to need. */
function isLoneRow({ isRow }: Step, steps: readonly Step[]): boolean {
  return isRow === true && steps.every((step) => step.isRow || !/^[\w, ]+=[^=]/m.test(step.statement.source));
}

function reproduce(assignment: Assignment, file: string, statements: readonly Statement[]): string[] {
  const assigned = new Set<string>();
  const needed: string[] = [];
  for (const { target, expression, names } of statements) {
    needed.push(...(names ?? (expression ? namesIn(expression) : [])).filter((name) => !assigned.has(name)));
    for (const name of target ? namesIn(target) : []) assigned.add(name);
  }
  return [
    ...importLines(assignment, file, needed),
    ...statements.flatMap((statement) => statement.source.split("\n")),
  ];
}
