// Tries the likeliest edit next, on the student's code or on top of earlier edits, until the work is spent.

import { lineStart } from "../../edits/edit.ts";
import { SURE } from "../../edits/slips/guess.ts";
import type { Assignment } from "../../model/assignment.ts";
import { total } from "../../model/points.ts";
import { type Attempt, type CodeVersion, type Place, routineOf } from "./code-version.ts";
import { differ, getsFurther } from "./progress.ts";
import { Prover } from "./proof.ts";
import { type Ranked, ranked } from "./ranking.ts";
import { type Rerunner, type Run, type SuiteCase, WORK } from "./rerunner.ts";
import { type Screened, Screener } from "./screening.ts";
import { LAPS, Survey, surveyRuns } from "./survey.ts";

/** How far a search goes. */
export interface Effort {
  work: number;
  /** Guesses that score less are not tried. */
  leastScore: number;
}

/** A version that breaks no case, with the state of every public case on it. */
export interface Proved {
  version: CodeVersion;
  parent?: Proved;
  runs: ReadonlyMap<SuiteCase, Run>;
  /** The cases that its last edit made pass. None, if that edit only clears the way for another. */
  fixed: SuiteCase[];
}

/** What a search is after, and what it may not do. */
export interface Brief {
  assignment: Assignment;
  effort: Effort;
  /** The failing cases to mend. */
  wanted: ReadonlySet<SuiteCase>;
  isAllowed(before: string, after: string): boolean;
}

const LONGEST_CHAIN = 3;
const BATCH_WORK = 100;
const MOST_LEADS = 10;
/** To parse a version and guess at it, for each character. */
const OUTLINE_WORK = 0.06;

/** A version that is being searched. */
interface Branch {
  proved: Proved;
  survey: Survey;
  screener: Screener;
  prover: Prover;
  weight: number;
  /** The failing cases that it is after. One counts for less once an edit has got further with it. */
  open: Map<SuiteCase, number>;
  queue?: Ranked[];
  tried: Set<object>;
  malformed: Map<string, Place>;
  leads: number;
}

/** A version that may be worth searching. */
interface Lead {
  score: number;
  follow(): Promise<void>;
}

export class Search {
  readonly #found: Proved[] = [];
  readonly #branches: Branch[] = [];
  readonly #leads: Lead[] = [];
  readonly #closed = new Set<SuiteCase>();
  readonly #rerunner: Rerunner;
  readonly #brief: Brief;

  constructor(rerunner: Rerunner, brief: Brief) {
    this.#rerunner = rerunner;
    this.#brief = brief;
  }

  /** Every version that was proved to pass more cases, in the order of finding. */
  async run(version: CodeVersion, known: ReadonlyMap<SuiteCase, Run>): Promise<Proved[]> {
    const { effort, wanted } = this.#brief;
    await this.#branch({ version, runs: known, fixed: [] }, [...wanted], 1);
    while (
      this.#rerunner.work < effort.work &&
      [...wanted].some((suiteCase) => !this.#closed.has(suiteCase))
    ) {
      const scoreOf = (branch: Branch): number => {
        const [next] = this.#queueOf(branch);
        return next ? branch.screener.scoreOf(next) * branch.weight : 0;
      };
      const [branch] = this.#branches.toSorted((a, b) => scoreOf(b) - scoreOf(a));
      const [lead] = this.#leads.sort((a, b) => b.score - a.score);
      const best = branch ? scoreOf(branch) : 0;
      if (Math.max(best, lead?.score ?? 0) < effort.leastScore) break;
      if (lead && lead.score > best) await this.#leads.shift()?.follow();
      else if (branch) await this.#tryNext(branch);
    }
    return this.#found;
  }

  async #branch(proved: Proved, cases: readonly SuiteCase[], weight: number): Promise<void> {
    const open = new Map(
      cases.filter((suiteCase) => !this.#closed.has(suiteCase)).map((suiteCase) => [suiteCase, 1]),
    );
    if (open.size === 0) return;
    const { version } = proved;
    proved.runs = await surveyRuns(this.#rerunner, version, proved.runs);
    const survey = new Survey(version, this.#brief.assignment, proved.runs);
    if (survey.places.length > 0)
      this.#rerunner.work += [...version.sources.values()].join("").length * OUTLINE_WORK;
    this.#branches.push({
      proved,
      survey,
      screener: new Screener(this.#rerunner, version, survey),
      prover: new Prover(this.#rerunner, version, survey),
      weight,
      open,
      tried: new Set(),
      malformed: new Map(),
      leads: 0,
    });
  }

  #queueOf(branch: Branch): Ranked[] {
    const { proved, survey, screener, open, tried, malformed } = branch;
    if (branch.queue) return branch.queue;
    // What mended another version is the likeliest to mend this one.
    const known = new Set(
      this.#found.flatMap(({ version: { parent, attempt } }) =>
        parent && attempt ? keyOf(parent, attempt) : [],
      ),
    );
    const isKnown = (one: Ranked): boolean =>
      known.size > 0 && proved.parent !== undefined && known.has(keyOf(proved.version, one));
    const untried = ranked(proved.version, survey, open, malformed).filter(({ guess }) => !tried.has(guess));
    branch.queue = screener.sorted(
      untried.map((one) => (isKnown(one) ? { ...one, score: one.score * 100 } : one)),
    );
    return branch.queue;
  }

  /** Runs the next few guesses on their failing cases, and looks further into those that pass or get further. */
  async #tryNext(branch: Branch): Promise<void> {
    const { proved, survey, screener, tried, open } = branch;
    const queue = this.#queueOf(branch);
    const nextScore = (): number => (queue[0] ? screener.scoreOf(queue[0]) : -1);
    const least = nextScore() / 3;
    const batch: Ranked[] = [];
    for (let work = 0; work < BATCH_WORK && queue.length > 0 && nextScore() >= least; ) {
      const attempt = queue.shift() as Ranked;
      tried.add(attempt.guess);
      if (!this.#brief.isAllowed(proved.version.sourceOf(attempt.place.file), attempt.guess.text)) continue;
      const compiling = routineOf(attempt) ? WORK.function : WORK.file;
      this.#rerunner.work += compiling;
      work += compiling + (survey.runs.get(attempt.screens[0] as SuiteCase)?.work ?? 0);
      batch.push(attempt);
    }
    for (const [attempt, screened] of await screener.screen(batch)) {
      if (this.#rerunner.work > this.#brief.effort.work) return;
      const stillOpen = screened.filter(({ rerun }) => open.has(rerun.suiteCase));
      // A rival has just passed its cases. It may pass more than the rival, so it gets others.
      if (stillOpen.length < screened.length) tried.delete(attempt.guess);
      else await this.#weigh(branch, attempt, stillOpen);
    }
    branch.queue &&= screener.sorted(branch.queue);
  }

  async #weigh(branch: Branch, attempt: Ranked, screened: readonly Screened[]): Promise<void> {
    const { prover, survey, proved, open, weight } = branch;
    const isSure = attempt.guess.odds >= SURE || branch.malformed.size > 0;
    let isPassed = screened.some(({ run }) => run.status === "passed");
    for (const { rerun, run } of screened) {
      if (isPassed || run.status !== "open" || !(await prover.isHarmless(attempt))) continue;
      const [whole] = await this.#rerunner.run([
        { ...rerun, laps: Math.max(rerun.laps, LAPS.some), requests: undefined, seconds: undefined },
      ]);
      isPassed = whole?.status === "passed";
    }
    if (isPassed && (await this.#prove(branch, attempt, true, isSure))) return;

    const isFurther = screened.some(({ rerun, run }) =>
      getsFurther(run, survey.runs.get(rerun.suiteCase), attempt),
    );
    const hasRoom = proved.version.patches.length < LONGEST_CHAIN - 1 + Number(isSure);
    if (!isFurther || !hasRoom || attempt.guess.odds < 1 || branch.leads++ >= MOST_LEADS) return;
    this.#leads.push({
      // A sure edit is followed as soon as its equals have had their turn.
      score: weight * (isSure ? attempt.score * 0.6 : Math.min(attempt.score, 2) * 0.15),
      follow: async () => {
        if (attempt.screens.some((suiteCase) => (open.get(suiteCase) ?? 0) > 0.5))
          await this.#prove(branch, attempt, false, isSure);
      },
    });
  }

  /** Keeps an edit that holds, and plans to go on from it with the cases that it got further with. */
  async #prove(branch: Branch, attempt: Ranked, mustFix: boolean, isSure: boolean): Promise<boolean> {
    const proof = await branch.prover.prove(attempt, mustFix);
    if (!proof) return false;
    const { runs, fixed } = proof;
    const parent = branch.proved;
    const proved: Proved = {
      version: parent.version.with(attempt),
      parent,
      runs: new Map([...parent.runs, ...runs]),
      fixed,
    };
    if (fixed.length > 0) this.#found.push(proved);
    for (const suiteCase of fixed) this.#closed.add(suiteCase);
    for (const other of fixed.length > 0 ? this.#branches : []) {
      for (const suiteCase of fixed) other.open.delete(suiteCase);
      other.queue = undefined;
    }

    const changed = [...branch.open.keys()].filter(
      (suiteCase) => runs.has(suiteCase) && differ(runs.get(suiteCase), parent.runs.get(suiteCase)),
    );
    if (changed.length === 0) return true;
    const pointsOf = (cases: Iterable<SuiteCase>): number =>
      total([...cases], ({ testCase }) => testCase.points);
    const trust = isSure ? 0.9 : fixed.length > 0 ? 0.5 : 0.3;
    const weight =
      branch.weight * trust * Math.min(1, 0.3 + (7 * pointsOf(changed)) / pointsOf(parent.runs.keys()));
    this.#leads.push({
      score: isSure ? weight * attempt.score * 0.4 : weight * 1.2,
      follow: async () => {
        // Of several edits for one slip, only the best is gone on from.
        const isOutdone = this.#found.some(
          (other) =>
            other.parent === parent &&
            other.fixed.length > fixed.length &&
            other.version.attempt?.place === attempt.place &&
            fixed.every((suiteCase) => other.fixed.includes(suiteCase)),
        );
        if (isOutdone) return;
        for (const suiteCase of changed) {
          if (branch.open.has(suiteCase))
            branch.open.set(suiteCase, Math.min(branch.open.get(suiteCase) ?? 1, isSure ? 0.05 : 0.8));
        }
        branch.queue = undefined;
        if (proved.version.patches.length < LONGEST_CHAIN) await this.#branch(proved, changed, weight);
      },
    });
    return true;
  }
}

/** What makes an edit the same on two drafts. */
export function keyOf(version: CodeVersion, { place, guess }: Attempt): string {
  return [
    place.file,
    place.routine?.path,
    version.sourceOf(place.file).slice(lineStart(version.sourceOf(place.file), guess.from), guess.to),
    guess.text,
  ].join("\0");
}
