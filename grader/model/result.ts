import type { PolicyRule, Whitespace } from "./assignment.ts";
import type { Frame, Isolation, Runtime, Stop } from "./execution.ts";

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
  violations: Violation[];
  notes: Note[];
  /** Staff decisions that `score` and `letter` already include. */
  adjustments?: { description: string; reason: string }[];
  seed: number;
  /** The policy of the flag, or else of the assignment. */
  whitespace: Whitespace;
  /** The SHA-256 of each of the student's files. */
  files: Record<string, string>;
  fingerprint: string;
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
  score: number;
  maxScore: number;
  cases: CaseResult[];
  /** Hidden cases that were not run. They count in neither `score` nor `maxScore`. */
  withheld: number;
}

/** `blocked`: another method failed first. `skipped`: the section's time budget was spent. */
export type CaseStatus = "passed" | "failed" | "error" | "timeout" | "blocked" | "skipped";

/** How one case went. */
export interface CaseResult {
  name: string;
  status: CaseStatus;
  /** What it is worth: earned if it passed. 0 for a case of weight 0. */
  points: number;
  hidden?: true;
  hint?: string;
  /** Present unless it passed, or it is hidden and this is the student's view. */
  failure?: Failure;
  /** For a blocked case: the method that failed, and the section that tests that method. */
  blockedBy?: { name: string; section: string };
  /** For a case that failed only on whitespace: the strictest policy under which it passes. */
  passesWith?: Whitespace;
}

/** Why a case did not pass. Any string here may hold a student's raw text: a report must escape it. */
export interface Failure {
  /** `load`: the file is missing or cannot be imported, and all its cases have this same failure. */
  kind: "output" | "value" | "no-exception" | "exception" | "missing" | "load" | "stopped" | "judge";
  /** One sentence on what went wrong. */
  reason: string;
  /** What to do about it, where the mistake is a known one. */
  advice?: string;
  /** Python that reproduces it. The last line is the one at fault. */
  code: string[];
  /** For `output`, the printed text itself. Otherwise Python source or a short phrase. */
  expected?: string;
  actual?: string;
  /** For `output`: where `actual` first departs from `expected`, counting from 1. Absent if `expected` is only a part. */
  difference?: { line: number; column: number; whitespaceOnly: boolean };
  /** The student's own frames, outermost first. */
  trace?: TraceLine[];
  /** For `stopped`, and for a `load` that was stopped. */
  stop?: Stop["reason"];
  figure?: Figure;
  /** For `missing`: the name that a step asked for, what it asked, and the most similar name that is there. */
  missing?: { name: string; owner?: string; closest?: string };
  /** For `exception`: a function that the student's own code called, and that is missing or has other parameters. */
  failedCall?: string;
}

/** A frame, with the text of its line. */
export interface TraceLine extends Frame {
  source: string;
}

/** A grid that a judge draws to explain a failure. */
export interface Figure {
  /** Top row first. Each cell is one character. */
  rows: { label: string; cells: string[] }[];
  columnLabels: string[];
  legend: { symbol: string; meaning: string; tone?: "good" | "bad" | "muted" }[];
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
  /** `guess`: about which file was meant. `output`: printing that no case asked for. */
  kind: "guess" | "output";
  message: string;
}
