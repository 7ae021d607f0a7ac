import type { Location } from "../model/assignment.ts";
import { UsageError } from "../support/errors.ts";
import { counted } from "../support/wording.ts";

/** A mistake in an assignment's files. */
export interface Problem {
  at: Location;
  message: string;
  fix: string;
  /** The assignment is unfinished rather than malformed: it still parses, so that `cases record` can go on. */
  unfinished?: true;
}

/** Takes note of a problem, so that reading can go on and find the others. */
export type Report = (problem: Problem) => void;

/** Adds each problem to a list, once. A table, an anchor or a file that is read again may repeat one. */
export function reporterTo(problems: Problem[]): Report {
  const seen = new Set<string>();
  return (problem) => {
    if (seen.size < seen.add(JSON.stringify(problem)).size) problems.push(problem);
  };
}

/** Problems as `file:line:column: message` with the fix below, in file order. `folder` goes before each path. */
export function formatProblems(problems: readonly Problem[], folder = ""): string {
  const prefix = folder === "" ? "" : `${folder}/`;
  return problems
    .toSorted(
      ({ at: a }, { at: b }) => a.file.localeCompare(b.file, "en") || a.line - b.line || a.column - b.column,
    )
    .map(
      ({ at, message, fix }) =>
        `${prefix}${at.file}:${at.line}:${at.column}: ${message}${fix && `\n  Fix: ${fix}`}`,
    )
    .join("\n");
}

/** An assignment that cannot be used for grading. */
export class SuiteError extends UsageError {
  override name = "SuiteError";
  readonly problems: readonly Problem[];

  constructor(problems: readonly Problem[], folder = "") {
    const count = counted(problems.length, "problem");
    super(
      `The assignment's files have ${count}, so nothing was graded.\n${formatProblems(problems, folder)}`,
    );
    this.problems = problems;
  }
}
