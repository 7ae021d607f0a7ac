// An edit that only dodges the cases gets other inputs wrong: some that the student had right, or a great many.
import type { Assignment, FreshCases } from "../../model/assignment.ts";
import type { CodeVersion } from "./code-version.ts";
import type { Proved } from "./proof.ts";
import type { Rerunner, SuiteCase } from "./rerunner.ts";
import { LAPS } from "./survey.ts";

/** A dodge mostly fails early, and an endless loop is dear, so the cases go a few at a time. */
const BATCH = 10;
/** How much larger a share of the fresh cases a mend may fail than of the written ones, unless it is sure. */
const MOST_EXCESS = 0.15;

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

  /** Whether a version is a dodge, going by the sections of the cases that it can change. */
  async expose(
    { version: { patches }, runs }: Pick<Proved, "version" | "runs">,
    reached: readonly SuiteCase[],
    isSure: boolean,
  ): Promise<boolean> {
    // What has exposed one dodge tends to expose the next.
    const rank = (one: SuiteCase): number => Number(this.#hadRight.get(one) ?? 0.5);
    const cases = this.#beside(reached).sort((a, b) => rank(b) - rank(a));
    const own = [...runs].filter(([{ section }]) => cases.some((one) => one.section === section));
    let spare =
      cases.length * (MOST_EXCESS + own.filter(([, { status }]) => status !== "passed").length / own.length);
    for (let start = 0; start < cases.length; start += BATCH) {
      const failed = await this.#failed(cases.slice(start, start + BATCH), patches, LAPS.some);
      const unknown = failed.filter((one) => !this.#hadRight.has(one));
      const hadWrong = await this.#failed(unknown, [], LAPS.few);
      for (const one of unknown) this.#hadRight.set(one, !hadWrong.includes(one));
      spare -= failed.length;
      if ((spare < 0 && !isSure) || failed.some((one) => this.#hadRight.get(one))) return true;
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
