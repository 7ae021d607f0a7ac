// Decides whether an edit is a mend, by running every case that it can change.
import { SURE } from "../../edits/slips/guess.ts";
import type { Patch } from "../../runners/protocol.ts";
import { type Attempt, type CodeVersion, routineOf } from "./code-version.ts";
import { type Effect, effectOf } from "./progress.ts";
import type { Rerunner, Run, SuiteCase } from "./rerunner.ts";
import { LAPS, type Survey } from "./survey.ts";

/** What an edit that breaks no case does to the others. */
export interface Proof {
  /** The cases that were run again. */
  runs: Map<SuiteCase, Run>;
  fixed: SuiteCase[];
}

/** A wrong edit mostly breaks one of the first few cases, so they go in growing batches. */
const BATCHES = [3, 12, 48];
/** Below these odds an edit is a stab, which must leave nothing wrong in its section. */
const STAB = 0.7;

/** Proves edits to one version. */
export class Prover {
  readonly #rerunner: Rerunner;
  readonly #version: CodeVersion;
  readonly #survey: Survey;
  /** The cases that broke earlier edits, which tend to break the next. */
  readonly #breakers = new Set<SuiteCase>();
  readonly #lateBreakers = new Set<SuiteCase>();
  readonly #looked = new WeakMap<Attempt, boolean>();

  constructor(rerunner: Rerunner, version: CodeVersion, survey: Survey) {
    this.#rerunner = rerunner;
    this.#version = version;
    this.#survey = survey;
  }

  /** A quick look at the passing cases that run the edited line. */
  async isHarmless(attempt: Attempt): Promise<boolean> {
    const { patches, near } = this.#plan(attempt);
    // A judge that broke another edit did so only once it was heard out.
    const judges = near.filter((suiteCase) => this.#lateBreakers.has(suiteCase));
    const verdict =
      this.#looked.get(attempt) ??
      ((await this.#holds(near, patches, 0)) && (await this.#holds(judges, patches)));
    this.#looked.set(attempt, verdict);
    return verdict;
  }

  /** Gives nothing if the edit breaks a case, or if `mustFix` and what it fixes looks like chance. */
  async prove(attempt: Attempt, mustFix: boolean): Promise<Proof | undefined> {
    if (!(await this.isHarmless(attempt))) return undefined;
    const { patches, near, far, failing } = this.#plan(attempt);
    const runs = new Map(await this.#runAll(failing, patches));
    if (mustFix && !this.#isConvincing(attempt, runs)) return undefined;
    const unheard = near.filter(
      (suiteCase) => suiteCase.testCase.kind === "judge" && !this.#lateBreakers.has(suiteCase),
    );
    if (!(await this.#holds([...unheard, ...far], patches))) return undefined;

    // A case that now gets further may need more laps than it was given.
    for (const suiteCase of failing.filter((one) => runs.get(one)?.isEndless)) {
      if (
        this.#before(suiteCase).isEndless &&
        ![...runs].some(([one, { status }]) => status === "passed" && this.#before(one).isEndless)
      )
        break;
      const [run] = await this.#rerunner.run([{ suiteCase, patches, laps: LAPS.ample / 10 }]);
      if (run) runs.set(suiteCase, run);
      if (run?.isEndless) break;
    }
    const fixed = failing.filter((suiteCase) => runs.get(suiteCase)?.status === "passed");
    return fixed.length === 0 || (await this.#isNoFluke(fixed, patches)) ? { runs, fixed } : undefined;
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

  #lapsFor(suiteCase: SuiteCase): number {
    const { laps, isEndless } = this.#before(suiteCase);
    return Math.max(
      isEndless ? LAPS.few * 2 : LAPS.some,
      isEndless ? 0 : laps * (suiteCase.testCase.kind === "judge" ? 40 : 8),
    );
  }

  async #runAll(
    cases: readonly SuiteCase[],
    patches: readonly Patch[],
    requests?: number,
  ): Promise<[SuiteCase, Run][]> {
    const runs = await this.#rerunner.run(
      cases.map((suiteCase) => ({ suiteCase, patches, requests, laps: this.#lapsFor(suiteCase) })),
    );
    return cases.flatMap((suiteCase, index) => (runs[index] ? [[suiteCase, runs[index]]] : []));
  }

  /** Whether cases that passed still do. It stops at the first that does not. */
  async #holds(cases: readonly SuiteCase[], patches: readonly Patch[], requests?: number): Promise<boolean> {
    for (let start = 0, round = 0; start < cases.length; round += 1) {
      const isJudged = cases[start]?.testCase.kind === "judge" && requests === undefined;
      const batch = cases.slice(start, start + (isJudged ? 1 : (BATCHES[round] ?? cases.length)));
      const [broken] =
        (await this.#runAll(batch, patches, requests)).find(([, { status }]) => status === "failed") ?? [];
      if (broken && isJudged) this.#lateBreakers.add(broken);
      if (broken) return !this.#breakers.add(broken);
      start += batch.length;
    }
    return true;
  }

  /**
   * An edit that merely fits the tests passes a case or two, and leaves their neighbours failing.
   * A mend clears a rule or a section of the failures that run its line, or, if it undoes an everyday slip, half of them.
   */
  #isConvincing({ place, guess }: Attempt, runs: ReadonlyMap<SuiteCase, Run>): boolean {
    const known = [...runs].filter(([, { isEndless }]) => !isEndless);
    const fixed = known.flatMap(([suiteCase, { status }]) => (status === "passed" ? suiteCase : []));
    if (guess.odds >= SURE || fixed.length === runs.size) return fixed.length > 0;
    // The right edit passes much of what it changes. It seldom trades one wrong answer for another.
    const effects = known.map(([suiteCase, run]) => effectOf(run, this.#before(suiteCase)));
    const count = (...some: Effect[]): number => effects.filter((effect) => some.includes(effect)).length;
    const doubts = guess.odds >= 2 ? count("worse") : count("worse", "other", "crash") + count("further") / 2;
    if (doubts >= fixed.length) return false;
    const isStab = guess.odds < STAB;
    return fixed.some(({ section, testCase }) => {
      const neighbours = [...runs.keys()].filter(
        (other) =>
          other.section === section &&
          (isStab || other.testCase.rule === testCase.rule) &&
          (place.isHeading || fixed.includes(other) || this.#survey.ran(other, place.file, place.line)),
      );
      const passed = neighbours.filter((other) => fixed.includes(other)).length;
      if (isStab) return passed === neighbours.length && fixed.length > 1;
      return (
        passed === neighbours.length ||
        (passed * 2 >= neighbours.length && (fixed.length > 1 || guess.odds >= 2))
      );
    });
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
