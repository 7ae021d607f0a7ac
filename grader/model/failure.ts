import type { Frame, Stop } from "./execution.ts";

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
  /** The text that it is about, where that is not the whole of standard output. */
  stream?: "stderr" | "file" | "dialogue" | "message";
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
