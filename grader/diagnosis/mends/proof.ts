// Decides whether an edit is a mend, by running every case that it can change.
import { SURE } from "../../edits/slips/guess.ts";
import type { Patch } from "../../runners/protocol.ts";
import { type Attempt, type Draft, routineOf } from "./draft.ts";
import { type Effect, effectOf } from "./progress.ts";
import type { Entry, Rehearser, Run } from "./rehearser.ts";
import { LAPS, type Survey } from "./survey.ts";

/** What an edit that breaks no case does to the others. */
export interface Proof {
  /** The cases that were run again. */
  runs: Map<Entry, Run>;
  fixed: Entry[];
}

/** A wrong edit mostly breaks one of the first few cases, so they go in growing batches. */
const BATCHES = [3, 12, 48];
/** Below these odds an edit is a stab, which must leave nothing wrong in its section. */
const STAB = 0.7;

/** Proves edits to one draft. */
export class Prover {
  readonly #rehearser: Rehearser;
  readonly #draft: Draft;
  readonly #survey: Survey;
  /** The cases that broke earlier edits, which tend to break the next. */
  readonly #breakers = new Set<Entry>();
  readonly #lateBreakers = new Set<Entry>();
  readonly #looked = new WeakMap<Attempt, boolean>();

  constructor(rehearser: Rehearser, draft: Draft, survey: Survey) {
    this.#rehearser = rehearser;
    this.#draft = draft;
    this.#survey = survey;
  }

  /** A quick look at the passing cases that run the edited line. */
  async isHarmless(attempt: Attempt): Promise<boolean> {
    const { patches, near } = this.#plan(attempt);
    // A judge that broke another edit did so only once it was heard out.
    const judges = near.filter((entry) => this.#lateBreakers.has(entry));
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
    const unheard = near.filter((entry) => entry.testCase.kind === "judge" && !this.#lateBreakers.has(entry));
    if (!(await this.#holds([...unheard, ...far], patches))) return undefined;

    // A case that now gets further may need more laps than it was given.
    for (const entry of failing.filter((one) => runs.get(one)?.isEndless)) {
      if (
        this.#before(entry).isEndless &&
        ![...runs].some(([one, { status }]) => status === "passed" && this.#before(one).isEndless)
      )
        break;
      const [run] = await this.#rehearser.run([{ entry, patches, laps: LAPS.ample / 10 }]);
      if (run) runs.set(entry, run);
      if (run?.isEndless) break;
    }
    const fixed = failing.filter((entry) => runs.get(entry)?.status === "passed");
    return fixed.length === 0 || (await this.#isNoFluke(fixed, patches)) ? { runs, fixed } : undefined;
  }

  /** The cases that an edit can change. The passing ones are `near` if they run its line, and come cheapest first. */
  #plan(attempt: Attempt): { patches: Patch[]; near: Entry[]; far: Entry[]; failing: Entry[] } {
    const { file, line } = attempt.place;
    const reached = this.#survey.reaching(file, routineOf(attempt));
    const delay = (entry: Entry): number => (this.#breakers.has(entry) ? 0 : 20) + this.#before(entry).work;
    const passing = reached
      .filter((entry) => this.#before(entry).status === "passed")
      .sort((a, b) => delay(a) - delay(b));
    return {
      patches: this.#draft.patchesWith(attempt),
      near: passing.filter((entry) => this.#survey.ran(entry, file, line)),
      far: passing.filter((entry) => !this.#survey.ran(entry, file, line)),
      failing: reached.filter((entry) => this.#before(entry).status !== "passed"),
    };
  }

  #before(entry: Entry): Run {
    return this.#survey.runs.get(entry) ?? { status: "open", laps: 0, work: 0 };
  }

  #lapsFor(entry: Entry): number {
    const { laps, isEndless } = this.#before(entry);
    return Math.max(
      isEndless ? LAPS.few * 2 : LAPS.some,
      isEndless ? 0 : laps * (entry.testCase.kind === "judge" ? 40 : 8),
    );
  }

  async #runAll(
    entries: readonly Entry[],
    patches: readonly Patch[],
    requests?: number,
  ): Promise<[Entry, Run][]> {
    const runs = await this.#rehearser.run(
      entries.map((entry) => ({ entry, patches, requests, laps: this.#lapsFor(entry) })),
    );
    return entries.flatMap((entry, index) => (runs[index] ? [[entry, runs[index]]] : []));
  }

  /** Whether cases that passed still do. It stops at the first that does not. */
  async #holds(entries: readonly Entry[], patches: readonly Patch[], requests?: number): Promise<boolean> {
    for (let start = 0, round = 0; start < entries.length; round += 1) {
      const isJudged = entries[start]?.testCase.kind === "judge" && requests === undefined;
      const batch = entries.slice(start, start + (isJudged ? 1 : (BATCHES[round] ?? entries.length)));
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
  #isConvincing({ place, guess }: Attempt, runs: ReadonlyMap<Entry, Run>): boolean {
    const known = [...runs].filter(([, { isEndless }]) => !isEndless);
    const fixed = known.flatMap(([entry, { status }]) => (status === "passed" ? entry : []));
    if (guess.odds >= SURE || fixed.length === runs.size) return fixed.length > 0;
    // The right edit passes much of what it changes. It seldom trades one wrong answer for another.
    const effects = known.map(([entry, run]) => effectOf(run, this.#before(entry)));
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
  async #isNoFluke(fixed: readonly Entry[], patches: readonly Patch[]): Promise<boolean> {
    const isRandom = [...this.#draft.sources.values()].some((source) => source.includes("random"));
    if (!isRandom || fixed.some(({ testCase }) => testCase.kind === "judge")) return true;
    const takes = [101, 102, 103].flatMap((seed) =>
      fixed.slice(0, 5).map((entry) => ({ entry, patches, seed, laps: LAPS.ample / 10 })),
    );
    return (await this.#rehearser.run(takes)).every(({ status }) => status === "passed");
  }
}
