// What a version must stand up to before it is a mend: every case that it can change, other seeds, and fresh inputs.
import { exceptionDue } from "../../model/expectations.ts";
import type { Patch } from "../../runners/protocol.ts";
import type { CodeVersion } from "./code-version.ts";
import { isFailed, isPassed } from "./progress.ts";
import { LAPS, type Rerun, type Rerunner, type Run, type SuiteCase, type Until } from "./rerunner.ts";
import { FAILING_REQUESTS, type Runs } from "./survey.ts";

/** How much larger a share of the fresh cases a mend may fail than of the written ones, unless it is sure. */
const MOST_EXCESS = 0.15;
/** One that fails this many from the start is not given the rest. */
const HOPELESS = 20;
const OTHER_SEEDS = [101, 102, 103];

export const isJudged = ({ suiteCase }: Run): boolean => suiteCase.testCase.kind === "judge";

/** A case again, on other code, with laps to spare. */
export function again(run: Run, patches: readonly Patch[]): Rerun {
  const laps = run.isEndless
    ? LAPS.few
    : isJudged(run)
      ? Math.max(LAPS.some, run.laps * 40)
      : Math.max(LAPS.few, run.laps * 8);
  return { suiteCase: run.suiteCase, patches, laps, isRough: true };
}

/** What the failing step of a run asks of which function. Empty where that is not known. */
function topicOf({ suiteCase: { testCase }, step }: Run): string {
  const failed = testCase.kind === "steps" && step !== undefined ? testCase.steps[step] : undefined;
  return failed?.calls ? `${failed.calls} ${exceptionDue(failed) ?? ""}` : "";
}

/** Proves versions of one submission. */
export class Prover {
  readonly #rerunner: Rerunner;
  readonly #makeFresh: () => Promise<SuiteCase[]>;
  #fresh?: SuiteCase[];
  /** The cases that broke earlier edits, which tend to break the next. */
  readonly #breakers = new Set<SuiteCase>();
  /** Whether the student's own code passes each fresh case, as far as that was needed. */
  readonly #hadRight = new Map<SuiteCase, boolean>();

  constructor(rerunner: Rerunner, makeFresh: () => Promise<SuiteCase[]>) {
    this.#rerunner = rerunner;
    this.#makeFresh = makeFresh;
  }

  /** Whether none of these cases fails with the patches. `requests` cuts their judges off. */
  async holds(cases: readonly Run[], patches: readonly Patch[], requests?: number): Promise<boolean> {
    const delay = ({ suiteCase, work }: Run): number => (this.#breakers.has(suiteCase) ? 0 : 20) + work;
    const reruns = cases
      .toSorted((a, b) => delay(a) - delay(b))
      .map((run) => ({ ...again(run, patches), requests }));
    const broken = (await this.#rerunner.run(reruns, isFailed)).find(isFailed);
    return !broken || !this.#breakers.add(broken.suiteCase);
  }

  /** How some failing cases go with the patches. A judge is dear, so none is heard out once another has failed. */
  async retry(cases: readonly Run[], patches: readonly Patch[], isSure: boolean): Promise<Run[]> {
    const runs = new Map<SuiteCase, Run>();
    const now = ({ suiteCase }: Run): Run | undefined => runs.get(suiteCase);
    const run = async (some: readonly Run[], more: Partial<Rerun>, until: Until): Promise<void> => {
      const reruns = some.map((one) => ({ ...again(one, patches), ...more }));
      for (const one of await this.#rerunner.run(reruns, until))
        if (one.status !== "open") runs.set(one.suiteCase, one);
    };
    await run(cases, { requests: FAILING_REQUESTS }, () => false);
    const refuted = [...runs.values()]
      .filter(isJudged)
      .filter(isFailed)
      .map(({ suiteCase }) => suiteCase.section);
    const unheard = cases.filter((one) => !now(one) && !refuted.includes(one.suiteCase.section));
    await run(unheard, {}, isFailed);
    // A case that now gets further may need more laps than it was given.
    const fixed = cases.filter((one) => !isPassed(one) && isPassed(now(one)));
    const mayEnd = (one: Run): boolean =>
      one.isEndless ? fixed.some(({ isEndless }) => isEndless) : isSure || fixed.length > 0;
    const slow = cases.filter((one) => now(one)?.isEndless && mayEnd(one));
    await run(slow, { laps: fixed.length > 0 ? LAPS.many : LAPS.some }, ({ isEndless }) => isEndless);
    return [...runs.values()];
  }

  /** With random numbers, a few steps can pass by luck. A judge already asks often enough. */
  async isFluke({ sources, patches }: CodeVersion, fixed: readonly Run[]): Promise<boolean> {
    if (![...sources.values()].some((source) => source.includes("random")) || fixed.some(isJudged))
      return false;
    for (const seed of OTHER_SEEDS) {
      const reruns = fixed.slice(0, 5).map((run) => ({ ...again(run, patches), seed, laps: LAPS.many }));
      if ((await this.#rerunner.run(reruns)).some(isFailed)) return true;
    }
    return false;
  }

  /** The fresh cases in the sections of these. They are dear to make, and many a search never needs them. */
  async freshBeside(runs: readonly Run[]): Promise<SuiteCase[]> {
    this.#fresh ??= await this.#makeFresh();
    const sections = new Set(runs.map(({ suiteCase }) => suiteCase.section));
    return this.#fresh.filter(({ section }) => sections.has(section));
  }

  /** An edit that only dodges the cases gets other inputs wrong: some that the student had right, or a great many. `mended` are its cases, as they failed. */
  async isDodge(
    { patches }: CodeVersion,
    runs: Runs,
    reached: readonly Run[],
    mended: readonly Run[],
    isSure: boolean,
  ): Promise<boolean> {
    // What has exposed one dodge tends to expose the next.
    const rank = (one: SuiteCase): number => Number(this.#hadRight.get(one) ?? 0.5);
    const cases = (await this.freshBeside(reached)).sort((a, b) => rank(b) - rank(a));
    const written = [...runs.values()].filter(({ suiteCase }) =>
      cases.some(({ section }) => section === suiteCase.section),
    );
    const most = isSure
      ? Infinity
      : cases.length * (MOST_EXCESS + written.filter(isFailed).length / written.length);
    // Code that used to crash at once may now have a long way to go.
    const laps = isSure ? LAPS.many : LAPS.some;
    const failed: SuiteCase[] = [];
    // A fresh case may fail for another bug, in a step of another sort than those that the edit has put right.
    const topics = new Set(mended.map(topicOf));
    let [passed, missed] = [0, 0];
    const isHopeless = (): boolean => passed === 0 && missed >= HOPELESS && most < cases.length;
    const isExposed = (): boolean =>
      missed > most || isHopeless() || failed.some((one) => this.#hadRight.get(one));
    await this.#rerunner.run(
      cases.map((suiteCase) => ({ suiteCase, patches, laps, isRough: true })),
      (run) => {
        if (isFailed(run)) failed.push(run.suiteCase);
        else passed += 1;
        if (isFailed(run) && (topics.has("") || topics.has(topicOf(run)) || !topicOf(run))) missed += 1;
        return isExposed();
      },
    );
    const unknown = isExposed() ? [] : failed.filter((one) => !this.#hadRight.has(one));
    const unmended = unknown.map((suiteCase) => ({ suiteCase, patches: [], laps: LAPS.few, isRough: true }));
    for (const run of await this.#rerunner.run(unmended, isPassed))
      if (run.status !== "open") this.#hadRight.set(run.suiteCase, isPassed(run));
    return isExposed();
  }
}
