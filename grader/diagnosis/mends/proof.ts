// Learns what an edit does, by running every case that it can change.
import type { Patch } from "../../runners/protocol.ts";
import { type Attempt, type CodeVersion, routineOf } from "./code-version.ts";
import type { Rerunner, Run, SuiteCase } from "./rerunner.ts";
import { LAPS, type Survey } from "./survey.ts";

/** A version that breaks no case, with the state of every public case on it. */
export interface Proved {
  version: CodeVersion;
  /** The mend that it builds on, or else the student's own code. */
  base?: Proved;
  runs: ReadonlyMap<SuiteCase, Run>;
  /** The cases that pass here and not on its base. */
  fixed: SuiteCase[];
  /** Those, and the ones that get past what stopped them there. */
  past: Set<SuiteCase>;
}

/** A wrong edit mostly breaks one of the first few cases, so they go in growing batches. */
const BATCHES = [3, 12, 48];

/** Proves edits to one version. */
export class Prover {
  readonly #rerunner: Rerunner;
  readonly #version: CodeVersion;
  readonly #survey: Survey;
  /** The cases that broke earlier edits, which tend to break the next. */
  readonly #breakers = new Set<SuiteCase>();
  readonly #looked = new WeakMap<Attempt, boolean>();

  constructor(rerunner: Rerunner, version: CodeVersion, survey: Survey) {
    this.#rerunner = rerunner;
    this.#version = version;
    this.#survey = survey;
  }

  /** A quick look at the passing cases that run the edited line. */
  async seemsHarmless(attempt: Attempt): Promise<boolean> {
    const { patches, near } = this.#plan(attempt);
    const verdict = this.#looked.get(attempt) ?? (await this.#holds(near, patches, 0));
    this.#looked.set(attempt, verdict);
    return verdict;
  }

  /** How the failing cases that an edit can change go with it. Nothing, if it is seen to break another. */
  async runsWith(attempt: Attempt): Promise<Map<SuiteCase, Run> | undefined> {
    if (!(await this.seemsHarmless(attempt))) return undefined;
    const { patches, failing } = this.#plan(attempt);
    const runs = new Map(await this.#runAll(failing, patches));
    // A case that now gets further may need more laps than it was given.
    const hasEnded = [...runs].some(
      ([one, { status }]) => status === "passed" && this.#before(one).isEndless,
    );
    for (const suiteCase of failing.filter((one) => runs.get(one)?.isEndless)) {
      if (this.#before(suiteCase).isEndless && !hasEnded) break;
      const [run] = await this.#rerunner.run([{ suiteCase, patches, laps: LAPS.ample / 10 }]);
      if (run) runs.set(suiteCase, run);
      if (run?.isEndless) break;
    }
    return runs;
  }

  /** Whether an edit breaks no case at all, and passes those that it has `fixed` by more than luck. */
  async isSound(attempt: Attempt, fixed: readonly SuiteCase[]): Promise<boolean> {
    const { patches, near, far } = this.#plan(attempt);
    const unheard = near.filter(({ testCase }) => testCase.kind === "judge");
    return (await this.#holds([...unheard, ...far], patches)) && this.#isNoFluke(fixed, patches);
  }

  /** The cases that an edit can change. The passing ones are `near` if they run its line, and come cheapest first. */
  #plan(attempt: Attempt): { patches: Patch[]; near: SuiteCase[]; far: SuiteCase[]; failing: SuiteCase[] } {
    const { file, line } = attempt.place;
    const reached = this.#survey.reaching(file, routineOf(attempt));
    const delay = (suiteCase: SuiteCase): number =>
      (this.#breakers.has(suiteCase) ? 0 : 20) + this.#before(suiteCase).work;
    const passing = reached
      .filter((suiteCase) => this.#before(suiteCase).status === "passed")
      .sort((a, b) => delay(a) - delay(b));
    return {
      patches: this.#version.patchesWith(attempt),
      near: passing.filter((suiteCase) => this.#survey.ran(suiteCase, file, line)),
      far: passing.filter((suiteCase) => !this.#survey.ran(suiteCase, file, line)),
      failing: reached.filter((suiteCase) => this.#before(suiteCase).status !== "passed"),
    };
  }

  #before(suiteCase: SuiteCase): Run {
    return this.#survey.runs.get(suiteCase) ?? { status: "open", laps: 0, work: 0 };
  }

  async #runAll(
    cases: readonly SuiteCase[],
    patches: readonly Patch[],
    requests?: number,
  ): Promise<[SuiteCase, Run][]> {
    const reruns = cases.map((suiteCase) => {
      const { laps, isEndless } = this.#before(suiteCase);
      const ample = Math.max(LAPS.some, laps * (suiteCase.testCase.kind === "judge" ? 40 : 8));
      return { suiteCase, patches, requests, laps: isEndless ? LAPS.few * 2 : ample };
    });
    const runs = await this.#rerunner.run(reruns);
    return cases.flatMap((suiteCase, index) => (runs[index] ? [[suiteCase, runs[index]]] : []));
  }

  /** Whether cases that passed still do. It stops at the first that does not. */
  async #holds(cases: readonly SuiteCase[], patches: readonly Patch[], requests?: number): Promise<boolean> {
    for (let start = 0, round = 0; start < cases.length; round += 1) {
      const isJudged = cases[start]?.testCase.kind === "judge" && requests === undefined;
      const batch = cases.slice(start, start + (isJudged ? 1 : (BATCHES[round] ?? cases.length)));
      const [broken] =
        (await this.#runAll(batch, patches, requests)).find(([, { status }]) => status === "failed") ?? [];
      if (broken) return !this.#breakers.add(broken);
      start += batch.length;
    }
    return true;
  }

  /** With random numbers, a few steps can pass by luck. A judge already asks often enough. */
  async #isNoFluke(fixed: readonly SuiteCase[], patches: readonly Patch[]): Promise<boolean> {
    const isRandom = [...this.#version.sources.values()].some((source) => source.includes("random"));
    if (!isRandom || fixed.some(({ testCase }) => testCase.kind === "judge")) return true;
    const reruns = [101, 102, 103].flatMap((seed) =>
      fixed.slice(0, 5).map((suiteCase) => ({ suiteCase, patches, seed, laps: LAPS.ample / 10 })),
    );
    return (await this.#rerunner.run(reruns)).every(({ status }) => status === "passed");
  }
}
