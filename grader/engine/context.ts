import type { Assignment, Case, Section, Step, Whitespace } from "../model/assignment.ts";
import type { Frame } from "../model/execution.ts";
import type { CaseResult } from "../model/result.ts";
import type { Submission } from "../model/submission.ts";
import type { Session } from "../runners/protocol.ts";

/** The seed of a run that is given none. */
export const DEFAULT_SEED = 1;

/** One submission on an open session, and the settings that it is graded under. */
export interface RunContext {
  assignment: Assignment;
  submission: Submission;
  session: Session;
  /** Send each of a judge's calls only when it is made, for a session that counts them or cuts them off. */
  isStepwise?: boolean;
  seed: number;
  /** The flag, if it was given. */
  whitespace?: Whitespace;
}

/** All that a run needs but its session. */
export type Setting = Omit<RunContext, "session">;

/** A case that is about to run. */
export interface Trial<Kind extends Case = Case> {
  section: Section;
  testCase: Kind;
  cpuSeconds: number;
  /** The limit is cut, because earlier cases spent the time budget. */
  isShortened: boolean;
}

/** What came of one case, before it is compared with the others. */
export interface Verdict extends Pick<CaseResult, "status" | "failure" | "passesWith" | "notRun"> {
  /** The method that crashed, was stopped or gave the wrong kind of answer, as a section's `covers` would name it. */
  culprit?: string;
  /** The index of the step that failed. */
  step?: number;
  /** For a test: its last call of the student's code, after those that led to it. `step` counts all that it made. */
  steps?: Step[];
  /** For a test whose last step ran one of the student's files: its path. */
  program?: string;
  /** For a test that checks a part of that step's output: where the part starts. */
  printedAt?: number;
  /** The part of its points that a test with partial credit gave. */
  share?: number;
  /** What the student's code did to the test, and which part of it. */
  tampering?: { name: string; what: string };
  /** For a case with `either`: the index in `waysOf` that this verdict is on, if not the first. */
  way?: number;
  /** The verdicts on the other ways that were tried. */
  alsoTried?: Verdict[];
  /** What failed is missing, or is still the starter's stub. */
  isUnwritten?: boolean;
  /** For a case that passed: the student's lines that raised what its steps asked for. */
  refusedAt?: Frame[];
  /** Printing that no step asked for. */
  strayOutput?: { calls: string; text: string };
}

/** The CPU time that a case gets while no budget is spent. */
export function fullLimit(assignment: Assignment, testCase: Case): number {
  return testCase.cpuSeconds ?? assignment.limits.cpuSeconds;
}

/** A case with that limit. */
export function fullTrial<Kind extends Case>(
  assignment: Assignment,
  section: Section,
  testCase: Kind,
): Trial<Kind> {
  return { section, testCase, cpuSeconds: fullLimit(assignment, testCase), isShortened: false };
}

/** A seed that follows from a text. (FNV-1a) */
export function seedOf(text: string): number {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index += 1)
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return hash >>> 0;
}
