import type { Assignment, PolicyRule } from "../model/assignment.ts";
import type { Violation } from "../model/result.ts";
import type { Submission } from "../model/submission.ts";
import { toBytes } from "../support/files.ts";
import { clipped } from "../support/wording.ts";
import { bannedSyntaxIn } from "./banned-syntax.ts";
import { Bindings } from "./bindings.ts";
import { filesLoadedBy, type Import, importsOf } from "./imports.ts";
import { outsideCallsIn } from "./outside-calls.ts";
import { PythonFile } from "./python-file.ts";

/** More than this in one file would only swell the report. */
const MOST_PER_RULE = 50;

/**
 * The uses of banned features in the graded Python files and in the student's files that they import.
 * Other files in the folder, such as the course's own main program and tests, are not the student's work.
 * `malformed` lists the files in which Python found a syntax error.
 */
export function findViolations(
  { policy, provided }: Assignment,
  submission: Submission,
  { waived = [], malformed = [] }: { waived?: readonly PolicyRule[]; malformed?: readonly string[] } = {},
): Violation[] {
  if (!policy || submission.language !== "python") return [];
  const files = new Map(submission.files);
  for (const [path, text] of Object.entries(provided)) files.set(path, toBytes(text));
  const modules = reachableModules(Object.values(submission.modules), files);
  const isDefined = (name: string): boolean => modules.some(({ bindings }) => bindings.defined.has(name));

  return modules.flatMap(({ file, bindings, imports }) => {
    if (Object.hasOwn(provided, file.path)) return [];
    const isOwn = (dotted: string): boolean =>
      dotted.startsWith(".") || filesLoadedBy(dotted, file.path, files).length > 0;
    const uses = [
      ...bannedSyntaxIn(file),
      ...outsideCallsIn(file, { bindings, imports, isOwn, isDefined }, policy),
    ];
    const counts = new Map<PolicyRule, number>();
    // Past a syntax error, prose or an unclosed bracket can read like a banned feature. A typo must not zero a grade.
    const end = malformed.includes(file.path) ? file.soundLength() : Number.POSITIVE_INFINITY;
    return uses
      .filter(({ node }) => node.to < end)
      .sort((a, b) => a.node.from - b.node.from)
      .flatMap(({ rule, name, node }): Violation[] => {
        const severity = policy.rules[rule];
        const count = counts.get(rule) ?? 0;
        if (!severity || count >= MOST_PER_RULE) return [];
        counts.set(rule, count + 1);
        const { line, source } = file.lineOf(node);
        const violation = {
          rule,
          file: file.path,
          line,
          severity,
          name: clipped(name, 80),
          source: clipped(source, 200),
        };
        return [waived.includes(rule) ? { ...violation, severity: "review", waived: true } : violation];
      });
  });
}

interface Module {
  file: PythonFile;
  bindings: Bindings;
  imports: Import[];
}

function reachableModules(starts: readonly string[], files: ReadonlyMap<string, Uint8Array>): Module[] {
  const modules: Module[] = [];
  const paths = new Set(starts);
  // A Set's iterator also visits what is added on the way.
  for (const path of paths) {
    const file = new PythonFile(path, files.get(path) ?? new Uint8Array());
    const imports = importsOf(file);
    modules.push({ file, bindings: new Bindings(file), imports });
    for (const loaded of imports.flatMap(({ loads }) => filesLoadedBy(loads, path, files))) paths.add(loaded);
  }
  return modules;
}
