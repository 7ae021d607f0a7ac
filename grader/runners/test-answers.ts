// What a runner tells of a course's own tests.
import type { Value } from "../model/value.ts";
import type { Raised } from "./raised.ts";

/** What came of one test, with all its parameters. The id "" is the loading of the file. */
export interface TestAnswer {
  id: string;
  /** Absent if the job was stopped in it. */
  status?: "passed" | "failed" | "skipped";
  /** Where it is defined, and the first line of its docstring. */
  line?: number;
  title?: string;
  /** What Gradescope's decorators say, and the `score` that it set. */
  weight?: number;
  visibility?: string;
  hideErrors?: string;
  isLeaderboard?: boolean;
  score?: number;
  /** Why it was skipped. */
  reason?: string;
  /** What it called of the student's, as `covers` would name it, and the files of theirs that it ran. */
  calls: string[];
  programs: string[];
  /** How many times it made a check that could have failed. */
  checks: number;
  /** Each such call or run is a step. This is the index of the last before it failed, or -1. */
  step: number;
  /** That step, after those that made or used objects. */
  shown?: { name: string; source: string; isProgram: boolean; typed: string[] }[];
  /** For a doctest: its lines, up to the one that failed. */
  code?: string[];
  error?: Raised;
  /** The error is the test's own verdict, and no crash. */
  isCheck?: boolean;
  /** The error came of something that the driver cannot do for a test. */
  isFault?: boolean;
  /** The teacher's words. */
  message?: string;
  unmet?: Unmet;
  /** With edits: what a `CoverageJob` would give, for this test alone. */
  coverage?: Value;
  tampering?: { name: string; what: string };
}

/** The comparison that failed a test. The student's side is first. */
export interface Unmet {
  /** What it must be to the other side: an operator, `true`, `false`, `about`, `any order`, `has` or `has not`. */
  demand: string;
  /** How it came of the last step. `shown`: by a doctest's example. `unknown`: it may be the second side. */
  origin: "returned" | "printed" | "shown" | "derived" | "unknown";
  /** The values are texts as they are, and not Python source. */
  isText: boolean;
  /** Where the student's side starts in what the step printed. */
  printedAt?: number;
  sources: string[];
  values: string[];
}
