import type { Failure } from "./failure.ts";
import type { Language, Value } from "./value.ts";

/** A check that YAML cannot spell out. A case names one with `judge`, and gives its options under `with`. */
export interface Judge<Options = unknown> {
  /** The JSON Schema of `with`. A judge that no case file can name needs none. */
  schema?: object;
  /** Names that the assignment's `imports` must provide. */
  needs?: readonly string[];
  /** What is wrong with options that already fit the schema. */
  problems?(options: Options): OptionProblem[];
  /** Resolves to nothing if the submission passes. */
  run(subject: Subject, options: Options): Promise<JudgeFailure | undefined>;
}

/** The judges that case files may use, by name. The core has none of its own: a program hands them in. */
export type Judges = Readonly<Record<string, Judge>>;

/** A mistake in a case's `with`. */
export interface OptionProblem {
  /** The keys and indexes that lead to it from `with`. */
  path: (string | number)[];
  message: string;
  fix: string;
}

/** What one `call` asks of a function. */
export interface Round {
  args: readonly (readonly Value[])[];
  times: number;
}

/**
 * Foretells turns whose calls each take one list, which grows by what the call returns. There is a rule for each list.
 * The turns end early when a list is complete, or when a call returns what its rule does not have, or has used.
 */
export interface Growth {
  /** The most turns in one trip, with the first. */
  turns: number;
  rules: readonly GrowthRule[];
}

/** How one list grows. Its items are immutable. */
export interface GrowthRule {
  appends: readonly (readonly [returned: Value, item: Value])[];
  /** Once the list has all the old items, the new ones take their places. After the last swap it is complete. */
  swaps: readonly (readonly [old: readonly Value[], replacements: readonly Value[]])[];
}

/** The submission, as a judge sees it. The module is loaded afresh for each case, and kept between calls. */
export interface Subject {
  language: Language;
  /** Fixed by the run's seed and the case's name. */
  seed: number;
  /**
   * Calls a function `times` times (once by default) with each list of arguments, and gives the values in order.
   * It is one round trip, so batch. The same `args` array is encoded only once, however many submissions get it.
   * If a call raises or is stopped, this rejects and the engine reports that call: do not catch it.
   * `next` promises the calls of this function that follow unless the case fails, so that they can share the trip.
   */
  call(name: string, args: Round["args"], times?: number, next?: readonly Round[] | Growth): Promise<Value[]>;
  /** Gives a picture of a call's arguments, for when the engine reports that a call raised or was stopped. */
  illustrate(
    draw: (args: readonly Value[]) => Partial<Pick<JudgeFailure, "figure" | "advice" | "code">>,
  ): void;
}

/** What a judge found wrong. The engine puts the import lines before `code`. */
export type JudgeFailure = Pick<Failure, "reason" | "advice" | "code" | "expected" | "actual" | "figure">;
