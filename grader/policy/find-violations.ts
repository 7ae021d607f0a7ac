import type { Assignment, Policy, PolicyRule } from "../model/assignment.ts";
import type { Inventory } from "../model/inventory.ts";
import type { Violation } from "../model/result.ts";
import type { Submission } from "../model/submission.ts";
import { toText } from "../support/files.ts";
import { clipped } from "../support/wording.ts";
import { callsIn } from "./calls.ts";
import { type Breach, type Module, Program } from "./program.ts";
import { unmetIn } from "./requirements.ts";

/** More than this in one file would only swell the report. */
const MOST_PER_RULE = 50;

/** What a report calls each kind of expression that has a rule of its own. */
const EXPRESSIONS: Partial<Record<PolicyRule, string>> = {
  "list-comprehension": "list comprehension",
  "set-comprehension": "set comprehension",
  "dict-comprehension": "dict comprehension",
  "generator-expression": "generator expression",
  ternary: "ternary operator",
  yield: "yield",
};

const STATEMENTS: Record<string, string> = { while: "while loop", for: "for loop", lambda: "lambda" };

/**
 * Where the graded Python files, and the student's files that they import, go against the policy.
 * Other files in the folder, such as the course's own main program and tests, are not the student's work.
 */
export function findViolations(
  { policy, provided }: Assignment,
  submission: Submission,
  inventories: ReadonlyMap<string, Inventory>,
  waived: readonly PolicyRule[] = [],
): Violation[] {
  if (!policy) return [];
  const program = new Program(Object.values(submission.modules), inventories);
  return program.modules.flatMap((module) => {
    const { path: file } = module;
    if (Object.hasOwn(provided, file)) return [];
    const lines = toText(submission.files.get(file) ?? new Uint8Array()).split(/\r\n?|\n/);
    const counts = new Map<string, number>();
    return [
      ...constructsIn(module, policy),
      ...callsIn(module, program, policy),
      ...unmetIn(module, program, policy),
    ]
      .sort((a, b) => a.line - b.line)
      .flatMap(({ rule, name, line, isUnsure }): Violation[] => {
        const severity = isUnsure && policy.rules[rule] ? "review" : policy.rules[rule];
        const count = counts.get(`${rule} ${severity}`) ?? 0;
        if (!severity || count >= MOST_PER_RULE) return [];
        counts.set(`${rule} ${severity}`, count + 1);
        const source = clipped(lines[line - 1]?.trim() ?? "", 200);
        const violation = { rule, file, line, severity, name: clipped(name, 80), source };
        return [waived.includes(rule) ? { ...violation, severity: "review", waived: true } : violation];
      });
  });
}

function constructsIn({ constructs }: Module, { bannedStatements = [] }: Policy): Breach[] {
  return constructs.flatMap(({ word, line }): Breach[] => {
    const name = EXPRESSIONS[word as PolicyRule];
    if (name) return [{ rule: word as PolicyRule, name, line }];
    return bannedStatements.includes(word)
      ? [{ rule: "banned-statement", name: STATEMENTS[word] ?? `${word} statement`, line }]
      : [];
  });
}
