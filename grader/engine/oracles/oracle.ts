import type { ScriptCase, Step, Whitespace } from "../../model/assignment.ts";
import type { Failure } from "../../model/failure.ts";
import type { Submission } from "../../model/submission.ts";
import type { StepAnswer } from "../../runners/protocol.ts";

/** A step, or a script as one step, less its code and its place. */
export type Demand = Omit<Step, "statement" | "at"> & Pick<ScriptCase, "dialogue" | "writes" | "exit">;

/** What an oracle needs to know besides the step and its answer. */
export interface Setting {
  submission: Submission;
  whitespace: Whitespace;
  /** The case's pattern for output that does not count. */
  ignoring?: string;
  /** What a failure calls the code that ran. */
  subject: string;
}

/** Decides the expectations on one aspect of an answer. The caller fills in a failure's `code`. */
export type Oracle = (step: Demand, answer: StepAnswer, setting: Setting) => Failure | undefined;
