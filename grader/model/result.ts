import type { PolicyRule, Whitespace } from "./assignment.ts";
import type { Cause } from "./cause.ts";
import type { Isolation, Runtime } from "./execution.ts";
import type { Failure } from "./failure.ts";

/** One submission's grade, with all that any report shows. `schemas/result.schema.json` describes its JSON. */
export interface Result {
  format: 1;
  assignment: string;
  title: string;
  submission: string;
  status: "graded";
  /** Rounded to two decimals. A violation of severity `zero` makes it 0. */
  score: number;
  maxScore: number;
  /** What the cases earned, before violations and adjustments. */
  caseScore: number;
  letter: string | null;
  /** The letters, lowest first. */
  tiers: string[];
  sections: SectionResult[];
  /** The things to fix, in reading order. */
  causes: Cause[];
  violations: Violation[];
  /** The policy's rules, where they cannot be checked in the submission's language. `score` takes them as kept. */
  uncheckedRules?: PolicyRule[];
  /** Where the code may reach into the course's tests or their runner. The score is not final until staff have looked. */
  tampering?: { file?: string; line?: number; what: string }[];
  notes: Note[];
  /** Staff decisions that `score` and `letter` already include. `kind` is the row's action, or `lateness`. */
  adjustments?: { kind?: string; description: string; reason: string }[];
  /** What staff wrote for the student, each at its line if it has one. */
  comments?: { file?: string; line?: number; text: string; points?: number }[];
  /** The late penalty that `score` already includes: `percent` in all, which took off `points`. */
  lateness?: { due: string; submitted?: string; days: number; percent: number; points: number };
  /** Staff had the code graded with this edit, less `points`. */
  mended?: { diff: string; points: number };
  seed: number;
  /** The policy of the flag, or else of the assignment. */
  whitespace: Whitespace;
  /** The SHA-256 of each of the student's files. */
  files: Record<string, string>;
  fingerprint: string;
  /** Results that were stored before there was such a mark have none. */
  casesVersion?: string;
  graderVersion: string;
  runtime: Runtime;
  isolation: Isolation;
}

/** How one section went. */
export interface SectionResult {
  id: string;
  title: string;
  handout?: string;
  tier?: string;
  /** Its `score` counts in the result's, and its `maxScore` does not. */
  extraCredit?: true;
  score: number;
  maxScore: number;
  cases: CaseResult[];
  /** Hidden cases that were not run. They count in neither `score` nor `maxScore`. */
  withheld: number;
  /** What each rule's cases earned. Like the section's, its `maxScore` leaves out withheld cases. */
  rules?: { id: string; title: string; score: number; maxScore: number }[];
  /** Present if staff mark it. Its points count in `maxScore` from the start. */
  byHand?: HandMarks;
}

/** How far the marking of a section has come. */
export interface HandMarks {
  marked: boolean;
  /** The file that it asks for. */
  file?: string;
  /** That file's name as it was handed in. */
  found?: string;
  rubric: { id: string; title: string; description?: string; maxScore: number; score?: number }[];
}

/** `blocked`: another method failed first. `skipped`: the section's time budget was spent. */
export type CaseStatus = "passed" | "failed" | "error" | "timeout" | "blocked" | "skipped";

/** How one case went. */
export interface CaseResult {
  name: string;
  status: CaseStatus;
  /** What it is worth: earned if it passed. 0 for a case of weight 0. */
  points: number;
  /** What it earned, where a test gave partial credit. */
  earned?: number;
  /** Why its runner skipped this test. It counts as passed, and its points go to the cases beside it. */
  notRun?: string;
  hidden?: true;
  /** It failed, and staff count it as passed. */
  excused?: true;
  /** The id of its rule. */
  rule?: string;
  hint?: string;
  /** Present unless it passed, or it is hidden and this is the student's view. */
  failure?: Failure;
  /** For a blocked case: the method that failed, and the section that tests that method. */
  blockedBy?: { name: string; section: string };
  /** For a case that failed only on whitespace: the strictest policy under which it passes. */
  passesWith?: Whitespace;
}

/** One use of a banned feature. `review` changes neither score, letter nor exit status. */
export interface Violation {
  rule: PolicyRule;
  file: string;
  line: number;
  severity: "zero" | "review";
  /** What was used: "list comprehension", "zip", ".sort". */
  name: string;
  /** The text of the line. */
  source: string;
  /** Staff allowed it: its severity is then `review`, and nobody needs to look. */
  waived?: true;
}

/** Something worth knowing that costs nothing. Notes never come from hidden cases. */
export interface Note {
  /** `guess`: about which file was meant. `output`: printing that no case asked for. `runtime`: how the code was run. */
  kind: "guess" | "output" | "runtime";
  message: string;
}
