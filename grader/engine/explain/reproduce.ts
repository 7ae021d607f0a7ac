import type { Assignment } from "../../model/assignment.ts";
import type { Expression, Statement } from "../../model/statement.ts";
import { partsOf } from "../../suite/calls.ts";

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

/** Statements as a program that a student can paste into Python. */
export function reproduce(assignment: Assignment, file: string, statements: readonly Statement[]): string[] {
  const assigned = new Set<string>();
  const needed: string[] = [];
  for (const { target, expression } of statements) {
    needed.push(...namesIn(expression).filter((name) => !assigned.has(name)));
    for (const name of target ? namesIn(target) : []) assigned.add(name);
  }
  return [...importLines(assignment, file, needed), ...statements.map(({ source }) => source)];
}

function namesIn(expression: Expression): string[] {
  return expression.kind === "name" ? [expression.name] : partsOf(expression).flatMap(namesIn);
}
