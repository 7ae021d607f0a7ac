import { DEFAULT_SEED } from "../../engine/context.ts";
import type { WorkOptions } from "../../library/grade-work.ts";
import type { Result } from "../../model/result.ts";
import type { Submission } from "../../model/submission.ts";
import type { Course } from "../plan/plan.ts";
import { type Adjustment, withAction } from "../records/adjustment.ts";
import type { Graded, Grading, StudentRecord } from "../records/record.ts";
import { gradeMended, mendTarget } from "./mended.ts";
import { buildId, keyOf, storedResult } from "./reuse.ts";
import { shapeOf } from "./shape.ts";

/** Runs a submission's code. */
export type Grader = (submission: Submission, options: WorkOptions) => Promise<Result>;

const unmended = ({ mends, score }: Grading): number => mends?.before ?? score;

/** The results of one student's attempts. Code runs only where their stored record no longer holds. */
export class Runs {
  readonly #course: Course;
  readonly #grader: Grader;
  readonly #stored?: StudentRecord;
  readonly #options: WorkOptions;
  readonly #mends: string[];
  readonly #results = new Map<string, Graded>();
  readonly #scores = new Map<string, number>();

  constructor(course: Course, adjustments: readonly Adjustment[], grader: Grader, stored?: StudentRecord) {
    const { seed = DEFAULT_SEED, whitespace } = course.settings;
    const waive = [...new Set(withAction(adjustments, "waive").map(({ value }) => value))].sort();
    this.#course = course;
    this.#grader = grader;
    this.#stored = stored;
    this.#options = { seed, whitespace, waive };
    this.#mends = withAction(adjustments, "mend")
      .map(({ value }) => mendTarget(value.at))
      .sort();
  }

  /** Whether any code has run. */
  get hasRun(): boolean {
    return this.#results.size > 0;
  }

  /** What an attempt scores as it was handed in. */
  async scoreOf(submission: Submission): Promise<number> {
    const key = this.#keyOf(submission);
    const known = this.#stored?.status === "graded" ? this.#stored.grading.others?.[key] : undefined;
    const score = known ?? unmended((await this.#run(submission, key)).grading);
    this.#scores.set(key, score);
    return score;
  }

  /** The result of the attempt that counts. */
  async resultOf(submission: Submission): Promise<Graded> {
    const key = this.#keyOf(submission);
    const result = await this.#run(submission, key);
    const others = [...this.#scores].filter(([other]) => other !== key);
    return others.length > 0
      ? { ...result, grading: { ...result.grading, others: Object.fromEntries(others) } }
      : result;
  }

  #keyOf(submission: Submission): string {
    const { assignment, settings } = this.#course;
    const { python, isolation = "auto" } = settings;
    return keyOf(submission, [
      buildId(),
      assignment.fingerprint,
      python,
      isolation,
      this.#options,
      this.#mends,
    ]);
  }

  async #run(submission: Submission, key: string): Promise<Graded> {
    const known = this.#results.get(key) ?? storedResult(this.#stored, key);
    if (known) return known;
    const { result, mends } = await gradeMended(submission, this.#mends, (work, search) =>
      this.#grader(work, { ...this.#options, mends: search }),
    );
    const { score, letter } = result;
    const { language, modules, missing } = submission;
    const shape = shapeOf(submission, this.#course.starter);
    const graded = {
      ...result,
      grading: { key, score, letter, submission: { language, modules, missing }, shape, mends },
    };
    this.#results.set(key, graded);
    return graded;
  }
}
