// An edit that only dodges the cases gets other inputs wrong that the student had right.
import type { Assignment, FreshCases } from "../../model/assignment.ts";
import type { CodeVersion } from "./code-version.ts";
import type { Rerunner, SuiteCase } from "./rerunner.ts";
import { LAPS } from "./survey.ts";

/** A dodge mostly fails early, and an endless loop is dear, so the cases go a few at a time. */
const BATCH = 10;

/** Tries versions of one submission on the assignment's fresh cases. */
export class FreshInputs {
  readonly #rerunner: Rerunner;
  readonly #cases: SuiteCase[];
  /** Whether the student's own code passes each, as far as that was needed. */
  readonly #hadRight = new Map<SuiteCase, boolean>();

  constructor(rerunner: Rerunner, { sections }: Assignment, fresh: FreshCases) {
    this.#rerunner = rerunner;
    this.#cases = sections.flatMap((section) =>
      (fresh[section.id] ?? []).map((testCase) => ({ section, testCase })),
    );
  }

  /** Whether there are any in the sections of these cases. */
  cover(cases: readonly SuiteCase[]): boolean {
    return this.#beside(cases).length > 0;
  }

  /** Whether a version fails one that the student passed, in the sections of the cases that it can change. */
  async breaks({ patches }: CodeVersion, reached: readonly SuiteCase[]): Promise<boolean> {
    // What has exposed one dodge tends to expose the next.
    const cases = this.#beside(reached)
      .filter((one) => this.#hadRight.get(one) !== false)
      .sort((a, b) => Number(this.#hadRight.has(b)) - Number(this.#hadRight.has(a)));
    for (let start = 0; start < cases.length; start += BATCH) {
      const failed = await this.#failed(cases.slice(start, start + BATCH), patches, LAPS.some);
      const unknown = failed.filter((one) => !this.#hadRight.has(one));
      const hadWrong = await this.#failed(unknown, [], LAPS.few);
      for (const one of unknown) this.#hadRight.set(one, !hadWrong.includes(one));
      if (failed.some((one) => this.#hadRight.get(one))) return true;
    }
    return false;
  }

  #beside(cases: readonly SuiteCase[]): SuiteCase[] {
    const sections = new Set(cases.map(({ section }) => section));
    return this.#cases.filter(({ section }) => sections.has(section));
  }

  async #failed(
    cases: readonly SuiteCase[],
    patches: CodeVersion["patches"],
    laps: number,
  ): Promise<SuiteCase[]> {
    const runs = await this.#rerunner.run(cases.map((suiteCase) => ({ suiteCase, patches, laps })));
    return cases.filter((_, index) => runs[index]?.status !== "passed");
  }
}
