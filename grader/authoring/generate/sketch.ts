import type { Arbitrary } from "fast-check";
import type { Recordable } from "../../engine/recording/answers.ts";
import type { Case } from "../../model/assignment.ts";
import type { CaseKeys, NewCase } from "../yaml/case-yaml.ts";

/**
 * What a line is checked for; the model solution gives the answer. Each is the least that will do for its purpose.
 * `success`: whether it raises. `result`: its value or exception. `items`: the same, in any order.
 * `word`: the first word of its result. `output`: what it prints.
 */
export type Watch = "success" | "result" | "items" | "word" | "output";

/**
 * A line of Python. A bare one is set-up, and may not raise; one under `try` may do anything.
 * For `word`, any word of `alike` stands for the others.
 */
export type Line = string | { try: string } | { run: string; watch: Watch; alike?: string[] };

/** A case of steps that has no expectations yet. */
export interface StepsSketch {
  name: string;
  lines: Line[];
  /** A legal call, put before the last line if that raises, so that `assert False` earns nothing. */
  legal?: string;
}

/** A case that a judge decides. */
export interface JudgeSketch {
  name: string;
  judge: string;
  options: object;
  /** The same, as a case file has it. */
  keys: CaseKeys;
}

/** One of the assignment's cases with other inputs, whose expectations are still those of its origin. */
export interface VariedSketch {
  name: string;
  varied: Recordable;
}

/** A random case. */
export type Sketch = StepsSketch | JudgeSketch | VariedSketch;

/** A case that is ready to run, and to write. */
export interface Completed {
  testCase: Case;
  written: NewCase;
  /** The index of the legal call that was put beside an assert. */
  legalStep?: number;
}

/** Random cases that question one function or method. */
export interface Probe {
  /** What its section `covers`, or else that section's id. */
  subject: string;
  sketches: Arbitrary<Sketch>;
  /** How many to try, where that is not the usual number. */
  runs?: number;
  /** It watches what is printed, so it is worth trying under each whitespace policy. */
  isPrinted?: true;
  /** It fails on almost any bug, so it is tried only if nothing else is found. */
  isLastResort?: true;
}

/** The random cases for one assignment. */
export interface Family {
  /** In the order of blame: a method comes before those that may rely on it. */
  probes: Probe[];
  /** Whole games, for fixtures. The first is the default. */
  games: Probe[];
}
