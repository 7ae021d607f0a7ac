import type { Assignment, Case, Step } from "../model/assignment.ts";
import { hashOf } from "../support/files.ts";

/** A hash of what an assignment means. Comments, layout and line ends do not change it. */
export function fingerprintOf(assignment: Omit<Assignment, "fingerprint">): string {
  const sections = assignment.sections.map((section) => ({
    ...section,
    cases: section.cases.map(meaningOf),
  }));
  return hashOf(JSON.stringify({ ...assignment, sections }));
}

function meaningOf({ at: _place, ...testCase }: Case): object {
  if (testCase.kind !== "steps") return testCase;
  const { steps, either } = testCase;
  return {
    ...testCase,
    steps: steps.map(stepMeaning),
    either: either && { ...either, others: either.others.map((way) => way.map(stepMeaning)) },
  };
}

function stepMeaning({ at: _line, statement, ...step }: Step): object {
  return { run: statement.source, ...step };
}
