import type { Assignment } from "../model/assignment.ts";
import type { Submission } from "../model/submission.ts";
import { waysOf } from "../model/ways.ts";
import type { Common, Workspace } from "../runners/protocol.ts";
import { bytesOf, type FileContent, hashOf } from "../support/files.ts";

/** What a runner needs for one submission: its files, with the assignment's provided ones laid over them. */
export function workspaceOf(assignment: Assignment, submission: Submission): Workspace {
  const { language, isEdited } = submission;
  const files = new Map(submission.files);
  for (const [path, content] of Object.entries(assignment.provided)) files.set(path, bytesOf(content));
  const { imports, limits, provided } = assignment;
  const askedFor: Record<string, string[]> = {};
  for (const { file, covers } of assignment.sections) {
    const path = submission.modules[file] ?? file;
    askedFor[path] = [...(askedFor[path] ?? []), ...covers.map((name) => name.replace(/\..*/, ""))];
  }
  return {
    language,
    files,
    provided: Object.keys(provided),
    imports,
    askedFor,
    limits,
    isEdited,
    common: commonOf(assignment),
  };
}

/** Fewer steps than this compile sooner than a snapshot of them is made. */
const LEAST_COMMON_STEPS = 100;
/** The same for a course's own tests. */
const LEAST_COMMON_CHARACTERS = 1500;
// Copies of an assignment, such as its public part, share its `provided`.
const commons = new WeakMap<Assignment["provided"], Common | undefined>();

/** What Python can prepare once for all of an assignment's submissions. */
export function commonOf({ sections, provided, packages, tests }: Assignment): Common | undefined {
  if (commons.has(provided)) return commons.get(provided);
  const sources = sections
    .flatMap(({ cases }) => cases.flatMap((it) => (it.kind === "steps" && !it.hidden ? waysOf(it) : [])))
    .flatMap((way) => way.steps.map(({ statement }) => statement.source));
  const distinct = [...new Set(sources)];
  const steps = distinct.length < LEAST_COMMON_STEPS ? [] : distinct;
  const hasTests = sections.some(({ cases }) => cases.some(({ kind }) => kind === "test"));
  const python = Object.entries(tests?.shown ?? {}).filter(([path]) => path.endsWith(".py"));
  const code = JSON.stringify(python).length < LEAST_COMMON_CHARACTERS ? [] : python;
  const isNeeded = packages || hasTests || steps.length > 0;
  const common = isNeeded ? commonWith(packages, steps, hasTests ? code : undefined) : undefined;
  commons.set(provided, common);
  return common;
}

/** With `code`, even none, the test runners are loaded too. */
export function commonWith(
  packages: Assignment["packages"],
  steps: string[],
  code?: [string, FileContent][],
): Common {
  const digest = hashOf([packages?.digest, code !== undefined && JSON.stringify(code), ...steps].join("\0"));
  return { digest, steps, packages, tests: code && Object.fromEntries(code) };
}
