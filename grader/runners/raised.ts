import type { Frame } from "../model/execution.ts";

/** An exception that left the student's code. */
export interface Raised {
  type: string;
  /** The names of its base classes below Exception, so that a subclass of AssertionError counts as one. */
  bases?: string[];
  message: string;
  /** The student's own frames, outermost first. For a syntax error, the last one is where it stands. */
  frames: Frame[];
  /** Present if the step itself, not the student's code, used a name or attribute that does not exist. */
  missing?: { name: string; owner?: string; available: string[] };
  /** Present if it is an assert of the step itself: its test, and the same with the values that it saw. */
  check?: { source: string; values: string };
}
