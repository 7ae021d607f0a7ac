import type { Failure } from "./failure.ts";

/** One bug, with the cases that it fails. Any string here may hold a student's raw text: a report must escape it. */
export interface Cause {
  title: string;
  /** What it costs. The causes' points add up to what the cases lost. */
  points: number;
  file?: string;
  line?: number;
  /** Equal for two students with the same bug: it holds no line number and none of their private names. */
  key: string;
  /** The first is the worked example. */
  cases: CaseShare[];
  /** It keeps other work from being tested. */
  blocks?: true;
  /** Only hidden cases show it. */
  hidden?: true;
  /** The function that the line is in: `Board.add_ship`. */
  method?: string;
  /** The text of the line. */
  source?: string;
  /** What the line used, when the worked example ran. */
  variables?: Variable[];
  /** At most four of the student's lines that led to the worked example's wrong result, earliest first. */
  trail?: TrailLine[];
  /** What the student's code printed in the worked example, where no output was asked for. */
  prints?: string;
  /** What we can tell about it, in place of the advice of the example's failure. */
  advice?: string;
  /** The suite's hint, if it fits what happened. */
  hint?: string;
  /** The part of the first case's failure that is this bug's, where that case shows several. */
  example?: Failure;
  /** What the student is told of the mend. */
  slip?: string;
  /** A proved edit, and what the cases give once it is applied. The student's view has none. */
  mend?: { diff: string; score: number };
}

/** A name, with its value as Python source. */
export interface Variable {
  name: string;
  value: string;
}

/** One line of a cause's trail. */
export interface TrailLine {
  file: string;
  line: number;
  /** The text of the line. */
  source?: string;
  /** What it did, with its values: "is False, with x = 4". */
  note?: string;
}

/** A case that a cause fails. */
export interface CaseShare {
  section: string;
  name: string;
  /** The part of its points that goes to this cause, if it shows several. */
  share?: number;
}
