// Tries the likeliest edit next, on the student's code or on top of earlier edits, until the work is spent.

import { SURE } from "../../edits/slips/guess.ts";
import type { Assignment } from "../../model/assignment.ts";
import { type CodeVersion, type Place, routineOf } from "./code-version.ts";
import type { FreshInputs } from "./fresh-inputs.ts";
import { differ, isPast, progressOf } from "./progress.ts";
import { type Proved, Prover } from "./proof.ts";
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

/** What a search is after, and what it may not do. */
export interface Brief {
  assignment: Assignment;
  effort: Effort;
  /** The failing cases to mend. */
  wanted: ReadonlySet<SuiteCase>;
  /** For each cause, those of them that only it fails, and the lines that it was traced to. */
  causes: readonly { cases: readonly SuiteCase[]; lines: readonly { file?: string; line?: number }[] }[];
  fresh: FreshInputs;
  isAllowed(before: string, after: string): boolean;
}

/** Edits in one mend. */
const LONGEST_CHAIN = 3;
const BATCH_WORK = 100;
/** To parse a version and guess at it, and to compile a function, for each character. */
const [OUTLINE_WORK, COMPILE_WORK] = [0.06, 0.003];
/** Below these odds an edit is a stab, which one case cannot bear out. */
const STAB = 0.7;
/** What an edit's successors count for beside its rivals, unless it is sure. */
const TRUST = 0.3;

/** What a case counts for on a version once a sure successor is after it. */
const HANDED_ON = 0.05;

/** A version that is being searched. */
interface Branch {
  proved: Proved;
  survey: Survey;
  screener: Screener;
  prover: Prover;
  weight: number;
  /** The failing cases that it is after. One counts for less once a sure edit has got further with it. */
  open: Map<SuiteCase, number>;
  queue?: Ranked[];
  tried: Set<object>;
}

/** A version that may be worth searching. */
interface Lead {
  score: number;
  follow(): Promise<unknown>;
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

  /** Every version that was proved to clear a cause, in the order of finding. */
  async run(version: CodeVersion, known: ReadonlyMap<SuiteCase, Run>): Promise<Proved[]> {
    const { effort, wanted } = this.#brief;
    await this.#branch({ version, runs: known, fixed: [], past: new Set() }, [...wanted], 1);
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
    this.#rerunner.work += [...version.sources.values()].join("").length * OUTLINE_WORK;
    this.#branches.push({
      proved,
      survey,
      screener: new Screener(this.#rerunner, version, survey),
      prover: new Prover(this.#rerunner, version, survey),
      weight,
      open,
      tried: new Set(),
    });
  }

  #queueOf(branch: Branch): Ranked[] {
    const { proved, survey, screener, open, tried } = branch;
    const isTraced = (some: readonly SuiteCase[], { file, line }: Place): boolean => {
      const own = proved.version.originalLine(file, line);
      return this.#brief.causes.some(
        ({ cases, lines }) =>
          lines.some((one) => one.line === own && one.file === file) &&
          cases.some((one) => some.includes(one)),
      );
    };
    branch.queue ??= screener.sorted(
      ranked(proved.version, survey, open, isTraced).filter(({ guess }) => !tried.has(guess)),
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
      const routine = routineOf(attempt);
      const size = routine ? routine.to - routine.from : proved.version.sourceOf(attempt.place.file).length;
      const compiling = WORK.edit + size * COMPILE_WORK;
      this.#rerunner.work += compiling;
      work += compiling + (survey.runs.get(attempt.screens[0] as SuiteCase)?.work ?? 0);
      batch.push(attempt);
    }
    for (const [attempt, screened] of await screener.screen(batch)) {
      if (this.#rerunner.work > this.#brief.effort.work) return;
      // A rival has just passed its cases. It may pass more than the rival, so it gets others.
      if (screened.some(({ rerun }) => !open.has(rerun.suiteCase))) tried.delete(attempt.guess);
      else await this.#weigh(branch, attempt, screened);
    }
    branch.queue &&= screener.sorted(branch.queue);
  }

  /** An edit that clears a cause is a mend at once. One that only gets further waits its turn. */
  async #weigh(branch: Branch, attempt: Ranked, screened: readonly Screened[]): Promise<void> {
    const { prover, survey, proved, open, weight } = branch;
    const isSure = attempt.guess.odds >= SURE || survey.isMalformed;
    let isPassed = screened.some(({ run }) => run.status === "passed");
    for (const { rerun, run } of screened) {
      if (isPassed || run.status !== "open" || !(await prover.seemsHarmless(attempt))) continue;
      const [whole] = await this.#rerunner.run([
        { ...rerun, laps: Math.max(rerun.laps, LAPS.some), requests: undefined, seconds: undefined },
      ]);
      isPassed = whole?.status === "passed";
    }
    const next = isPassed ? await this.#after(branch, attempt, isSure) : undefined;
    if (isPassed && !next) return;
    if (next && this.#clearsACause(next)) return this.#keep(branch, next, attempt, isSure);

    const steps = next
      ? [...open.keys()].map((one) => progressOf(next.runs.get(one), survey.runs.get(one), isSure))
      : screened.map(({ rerun, run }) => progressOf(run, survey.runs.get(rerun.suiteCase), isSure));
    const progress = Math.max(...steps) + steps.reduce((sum, step) => sum + step) / steps.length;
    const edits = proved.version.patches.length - this.#baseFor(proved).version.patches.length + 1;
    if (progress <= 0 || edits >= LONGEST_CHAIN) return;
    this.#leads.push({
      // A sure edit is followed as soon as its equals have had their turn.
      score: weight * (isSure ? attempt.score * 0.6 : Math.min(attempt.score, 2) * TRUST * (progress / 2)),
      follow: async () => {
        if (!attempt.screens.some((suiteCase) => (open.get(suiteCase) ?? 0) > HANDED_ON)) return;
        const step = next ?? (await this.#after(branch, attempt, isSure));
        if (step) await this.#keep(branch, step, attempt, isSure);
      },
    });
  }

  /** The version that an edit makes, unless it is seen to break a case or to stop the program from starting. */
  async #after(
    { prover, proved: parent }: Branch,
    attempt: Ranked,
    isSure: boolean,
  ): Promise<Proved | undefined> {
    const changed = await prover.runsWith(attempt);
    const version = parent.version.with(attempt);
    if (!changed || !version.stillStarts) return undefined;
    const runs = new Map([...parent.runs, ...changed]);
    const base = this.#baseFor(parent);
    const passes = (some: Proved["runs"], one: SuiteCase): boolean => some.get(one)?.status === "passed";
    const fixed = [...runs.keys()].filter((one) => passes(runs, one) && !passes(base.runs, one));
    const past = new Set([...runs.keys()].filter((one) => isPast(runs.get(one), base.runs.get(one), isSure)));
    return { version, base, runs, fixed, past };
  }

  #baseFor(parent: Proved): Proved {
    return parent.base && !this.#found.includes(parent) ? parent.base : parent;
  }

  /** An edit that merely fits some cases leaves others of their cause failing where they failed. */
  #clearsACause({ version, fixed, past }: Proved): boolean {
    const isStab = (version.attempt?.guess.odds ?? 0) < STAB;
    if (isStab && fixed.length < 2 && !this.#brief.fresh.cover(fixed)) return false;
    return this.#brief.causes.some(
      ({ cases }) => cases.some((one) => fixed.includes(one)) && cases.every((one) => past.has(one)),
    );
  }

  /** Keeps a version that holds, and plans to go on from it with the cases that still fail. */
  async #keep(branch: Branch, proved: Proved, attempt: Ranked, isSure: boolean): Promise<void> {
    const { runs, fixed } = proved;
    if (!(await branch.prover.isSound(attempt, fixed))) return;
    const reached = branch.survey.reaching(attempt.place.file, routineOf(attempt));
    const isMend = this.#clearsACause(proved);
    if (
      isMend &&
      (this.#isAtOdds(proved) || (await this.#brief.fresh.expose(proved, [...reached, ...fixed], isSure)))
    )
      return;
    if (isMend) this.#close(proved);

    // It goes on with the cases that it changed, and with what else fails in its function and its section.
    const sections = new Set(fixed.map(({ section }) => section));
    const cases = [...branch.open.keys()].filter(
      (one) =>
        runs.get(one)?.status !== "passed" &&
        (differ(runs.get(one), branch.proved.runs.get(one)) ||
          (sections.has(one.section) && reached.includes(one))),
    );
    if (cases.length === 0) return;
    const weight = branch.weight * (isSure || isMend ? 0.9 : TRUST);
    this.#leads.push({
      score: weight * (isSure || isMend ? attempt.score * 0.5 : 1),
      follow: () => {
        for (const one of isSure || isMend ? cases : [])
          if (branch.open.has(one)) branch.open.set(one, isSure ? HANDED_ON : TRUST);
        branch.queue = undefined;
        return this.#branch(proved, cases, weight);
      },
    });
  }

  /** Two mends of one function may not hold together, so the later must build on the earlier, or do all that it does. */
  #isAtOdds({ version, runs, fixed }: Proved): boolean {
    const pathOf = ({ attempt }: CodeVersion): string | undefined => attempt?.place.routine?.path;
    return this.#found.some(
      (other) =>
        pathOf(other.version) === pathOf(version) &&
        other.fixed.some(({ section }) => fixed.some((one) => one.section === section)) &&
        other.fixed.some((one) => runs.get(one)?.status !== "passed"),
    );
  }

  #close(mend: Proved): void {
    this.#found.push(mend);
    for (const suiteCase of mend.fixed) this.#closed.add(suiteCase);
    for (const branch of this.#branches) {
      for (const suiteCase of mend.fixed) branch.open.delete(suiteCase);
      branch.queue = undefined;
    }
  }
}
