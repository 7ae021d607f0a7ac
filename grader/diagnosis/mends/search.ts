// Does the most promising thing next, on the student's code or on top of earlier edits, until the work is spent.
import { SURE } from "../../edits/slips/guess.ts";
import type { Assignment } from "../../model/assignment.ts";
import { total } from "../../model/points.ts";
import type { Attempt, CodeVersion } from "./code-version.ts";
import { endingOf, isFailed, isPassed, isPast, isSyntaxError, progressOf } from "./progress.ts";
import { isJudged, type Prover } from "./proof.ts";
import { type Ranked, ranked } from "./ranking.ts";
import { LAPS, type Rerunner, type Run, type SuiteCase } from "./rerunner.ts";
import { type Place, placesIn, type Runs, reachedBy, surveyed } from "./survey.ts";

/** What a search is after, how far it goes, and what it may not do. */
export interface Brief {
  assignment: Assignment;
  work: number;
  /** Guesses that score less are not tried. */
  leastScore: number;
  /** The failing cases to mend. */
  wanted: ReadonlySet<SuiteCase>;
  /** For each cause, those of them that only it fails, and the lines that it was traced to. */
  causes: readonly { cases: readonly SuiteCase[]; lines: readonly { file?: string; line?: number }[] }[];
  isAllowed(before: string, after: string): boolean;
}

/** A version, with how the public cases go on it. */
export interface Branch {
  version: CodeVersion;
  runs: Runs;
  parent?: Branch;
  /** How far its edits are trusted. */
  weight: number;
  /** Present if it is a mend: what its edits did since the mend before it, or since the student's own code. */
  gains?: { fixed: Run[]; advanced: Run[] };
}

/** Something to do next on a branch. */
interface Task {
  branch: Branch;
  score: number;
  run(): Promise<unknown>;
}

/** Edits in one mend. */
const LONGEST_CHAIN = 3;
const BATCH_WORK = 100;
/** To parse a version and to compile a function, for each character, to make a guess, and to send an edit. */
const WORK = { parse: 0.02, compile: 0.003, guess: 0.1, edit: 2 };
/** Hundreds of times what a first look takes. It ends the loops that no lap counts, such as those inside `in`. */
const SCREEN_SECONDS = 0.2;
/** Below these odds an edit is a stab, which one case cannot bear out. */
const STAB = 0.7;
/** Of a cause's cases. The rest may fail for other bugs, but an edit that passes fewer has merely changed how they fail. */
const LEAST_FIXED = 0.2;
/** What an edit's successors count for at most beside its rivals, unless it is sure. */
const TRUST = 0.3;
/** Of its score: an edit that is sure, or gets all its cases further, is gone on from once its equals have had their turn. */
const SOON = 0.5;
/** That of an everyday slip at a suspect line. */
const USUAL_SCORE = 2;
const CHILD = 0.7;
/** What a branch counts for if it does not build on the best mend so far. */
const RIVAL = 0.1;

const baseOf = (branch: Branch): Branch => (branch.gains || !branch.parent ? branch : baseOf(branch.parent));
const pointsOf = ({ runs }: Branch): number =>
  total([...runs.values()].filter(isPassed), ({ suiteCase }) => suiteCase.testCase.points);

export class Search {
  readonly #tasks = new Set<Task>();
  /** The tries that led nowhere, by the code that they were made in. Another version need not repeat them. */
  readonly #fruitless = new Map<string, Set<string>>();
  /** How many branches have had the cases end in each way. */
  readonly #endings = new Map<string, number>();
  readonly #rerunner: Rerunner;
  readonly #prover: Prover;
  readonly #brief: Brief;
  #best: Branch;

  constructor(rerunner: Rerunner, prover: Prover, brief: Brief, root: Branch) {
    this.#rerunner = rerunner;
    this.#prover = prover;
    this.#brief = brief;
    this.#best = root;
  }

  /** The mend that gives the most, whose forebears are the other mends. If there is none, the root. */
  async run(): Promise<Branch> {
    await this.#explore(this.#best);
    const scoreOf = ({ branch, score }: Task): number => score * (baseOf(branch) === this.#best ? 1 : RIVAL);
    while (!this.#isOver && this.#tasks.size > 0) {
      const task = [...this.#tasks].reduce((best, one) => (scoreOf(one) > scoreOf(best) ? one : best));
      if (scoreOf(task) < this.#brief.leastScore) break;
      this.#tasks.delete(task);
      await task.run();
    }
    return this.#best;
  }

  get #isOver(): boolean {
    const { work, wanted } = this.#brief;
    return this.#rerunner.work > work || [...wanted].every((one) => isPassed(this.#best.runs.get(one)));
  }

  /** Ranks the guesses at a version, and plans to try them. */
  async #explore(branch: Branch): Promise<void> {
    const { assignment, wanted, causes } = this.#brief;
    const { version } = branch;
    const { work } = this.#rerunner;
    branch.runs = await surveyed(this.#rerunner, version, branch.runs);
    const runs = [...branch.runs.values()];
    const isWanted = ({ suiteCase }: Run): boolean =>
      wanted.has(suiteCase) || isPassed(baseOf(branch).runs.get(suiteCase));
    const isTraced = (some: readonly Run[], { file, line }: Place): boolean => {
      const own = version.originalLine(file, line);
      return causes.some(
        ({ cases, lines }) =>
          lines.some((one) => one.line === own && one.file === file) &&
          some.some(({ suiteCase }) => cases.includes(suiteCase)),
      );
    };
    const evidence = {
      passing: runs.filter(isPassed),
      failing: runs.filter(isFailed).filter(isWanted),
      isTraced,
    };
    const queue = ranked(version, placesIn(version, assignment, branch.runs), evidence);
    this.#rerunner.work +=
      [...version.sources.values()].join("").length * WORK.parse + queue.length * WORK.guess;
    // A look at the student's code or at a mend is free, so a slip is not lost to the others that were found before it.
    if (branch === baseOf(branch)) this.#rerunner.work = work;
    this.#plan(branch, queue.slice(0, this.#brief.work / WORK.edit));
  }

  #plan(branch: Branch, queue: Ranked[]): void {
    const run = async (): Promise<void> => {
      await this.#screen(branch, this.#nextBatch(branch, queue));
      this.#plan(branch, queue);
    };
    if (queue[0]) this.#tasks.add({ branch, score: queue[0].score * branch.weight, run });
  }

  #nextBatch({ version }: Branch, queue: Ranked[]): Ranked[] {
    const least = (queue[0]?.score ?? 0) / 3;
    const batch: Ranked[] = [];
    for (let work = 0; work < BATCH_WORK && queue[0] && queue[0].score >= least; ) {
      const next = queue.shift() as Ranked;
      const { tried, key, size } = this.#recordOf(version, next);
      if (tried.has(key) || !this.#brief.isAllowed(version.sourceOf(next.attempt.file), next.attempt.text))
        continue;
      const compiling = WORK.edit + size * WORK.compile;
      this.#rerunner.work += compiling;
      work += compiling + (next.screens[0]?.work ?? 0);
      batch.push(next);
    }
    return batch;
  }

  #recordOf(
    version: CodeVersion,
    { attempt, screens }: Ranked,
  ): { tried: Set<string>; key: string; size: number } {
    const { from = 0, to } = version.routineOf(attempt) ?? {};
    const code = version.sourceOf(attempt.file).slice(from, to);
    const tried = this.#fruitless.get(code) ?? new Set();
    this.#fruitless.set(code, tried);
    const seen = screens.slice(0, 1).flatMap((run) => [run.suiteCase.testCase.name, endingOf(run)]);
    return {
      tried,
      key: [attempt.from - from, attempt.to - from, attempt.text, ...seen].join("\0"),
      size: code.length,
    };
  }

  /** A first look at some edits. Most are done with after one case, and only a likely one that did no harm gets more. */
  async #screen(branch: Branch, batch: readonly Ranked[]): Promise<void> {
    const looks = batch.map((one) => ({
      ...one,
      patches: branch.version.patchesWith(one.attempt),
      runs: [] as Run[],
    }));
    const look = async (some: typeof looks, start: number, end?: number): Promise<void> => {
      const reruns = some.flatMap(({ attempt, screens, patches, runs }) =>
        screens.slice(start, end).map(({ suiteCase, laps, isEndless }) => ({
          runs,
          suiteCase,
          patches,
          laps: isEndless ? LAPS.few : Math.max(attempt.odds >= SURE ? LAPS.some : LAPS.few, laps * 4),
          seconds: laps > LAPS.some ? undefined : SCREEN_SECONDS,
          requests: 0,
          isRough: true,
        })),
      );
      for (const [index, run] of (await this.#rerunner.run(reruns)).entries()) reruns[index]?.runs.push(run);
    };
    await look(looks, 0, 1);
    const isWorthMore = ({ attempt: { odds }, runs }: (typeof looks)[number]): boolean => {
      const progress = this.#progressOf(branch, runs, false);
      return runs.every(isFailed) && (progress > 0 || odds >= SURE || (progress === 0 && odds >= 1));
    };
    await look(looks.filter(isWorthMore), 1);

    for (const one of looks) {
      if (this.#isOver) return;
      const { attempt, runs } = one;
      const isSure = this.#isSure(branch, attempt);
      const progress = this.#progressOf(branch, runs, isSure);
      if (!runs.every(isFailed) && (await this.#grow(branch, one, false))) continue;
      // One that gets every case past its failure may be a mend, beside another bug.
      const lead = Math.max(
        this.#leadOf(branch, one, progress),
        progress === 1 ? branch.weight * one.score * SOON : 0,
      );
      const score = lead * (runs.every(isFailed) ? 1 : TRUST);
      if (score > 0) this.#tasks.add({ branch, score, run: () => this.#grow(branch, one, true) });
      else {
        const { tried, key } = this.#recordOf(branch.version, one);
        tried.add(key);
      }
    }
  }

  #isSure({ runs }: Branch, { odds }: Attempt): boolean {
    return odds >= SURE || [...runs.values()].some(isSyntaxError);
  }

  /** From -1 to 1: half for the case that gained most, and half for the mean. */
  #progressOf(branch: Branch, runs: readonly Run[], isSure: boolean): number {
    const steps = runs.map((run) => {
      const before = branch.runs.get(run.suiteCase) as Run;
      return isPassed(before) ? -Number(isFailed(run)) : progressOf(run, before, isSure);
    });
    return (Math.max(...steps) + total(steps, (step) => step) / steps.length) / 2;
  }

  /** How much it is worth to go on from an edit that is no mend. A sure one goes as soon as its equals have had their turn. */
  #leadOf(branch: Branch, { attempt, score }: Ranked, progress: number): number {
    if (this.#isSure(branch, attempt) && progress > 0) return branch.weight * score * SOON;
    const least = attempt.odds >= SURE && progress === 0 ? 0.5 : 0;
    return branch.weight * Math.min(score, USUAL_SCORE) * TRUST * Math.max(progress, least);
  }

  /** Runs the cases that an edit can change, and keeps the version: as a mend, or to go on from. False if it broke a case and may not. */
  async #grow(parent: Branch, next: Ranked, mayBreak: boolean): Promise<boolean> {
    const { attempt, screens } = next;
    const patches = parent.version.patchesWith(attempt);
    const reached = reachedBy(attempt, parent.version, parent.runs);
    const passing = reached.filter(isPassed);
    this.#rerunner.work += WORK.edit;
    const holds = await this.#prover.holds(passing, patches, 0);
    if (!holds && (!mayBreak || reached.some(isJudged))) return false;
    const isSure = this.#isSure(parent, attempt);
    const others = reached.filter((run) => !(holds && isPassed(run)));
    const changed = await this.#prover.retry([...new Set([...screens, ...others])], patches);
    const version = parent.version.with(attempt);
    if (changed.length === 0 || !version.stillStarts) return true;

    const runs = new Map(parent.runs);
    for (const run of [...reached.map((one) => ({ ...one, lines: undefined })), ...changed])
      runs.set(run.suiteCase, run);
    const branch: Branch = { version, runs, parent, weight: 1 };
    if (pointsOf(branch) > pointsOf(this.#best)) {
      if (await this.#shortens(branch, next)) return true;
      branch.gains = await this.#gainsOf(branch, parent, isSure);
    }
    if (branch.gains) this.#best = branch;
    else if (version.edits.length - baseOf(parent).version.edits.length >= LONGEST_CHAIN) return true;

    // Edits that all have one effect are seldom worth a branch each.
    const endings = [...runs.values()].map(endingOf).join();
    const alike = (this.#endings.get(endings) ?? 0) + 1;
    this.#endings.set(endings, alike);
    const progress = this.#progressOf(parent, changed, isSure);
    const score = branch.gains ? Infinity : this.#leadOf(parent, next, progress) / alike;
    if (!branch.gains) branch.weight = isSure && progress > 0 ? (parent.weight * 0.9) / alike : score * CHILD;
    this.#tasks.add({ branch, score, run: () => this.#explore(branch) });
    return true;
  }

  /** Whether the last edit does as much without the one before it. That shorter version is then grown instead. */
  async #shortens({ version, runs, parent }: Branch, { score }: Ranked): Promise<boolean> {
    const earlier = parent?.parent;
    const shorter = earlier && version.without(earlier.version.edits.length);
    const attempt = shorter?.edits.at(-1);
    if (!earlier || !shorter || !attempt) return false;
    const gained = [...runs.values()].filter(
      (run) => isPassed(run) && !isPassed(earlier.runs.get(run.suiteCase)),
    );
    const best = this.#best;
    if (await this.#prover.holds(gained, shorter.patches))
      await this.#grow(earlier, { attempt, score, screens: [] }, false);
    return this.#best !== best;
  }

  /** What a branch gains, if it is a mend. An edit that merely fits some cases leaves others of their cause failing as before. */
  async #gainsOf({ version, runs }: Branch, parent: Branch, isSure: boolean): Promise<Branch["gains"]> {
    const base = baseOf(parent);
    const before = ({ suiteCase }: Run): Run => base.runs.get(suiteCase) as Run;
    const all = [...runs.values()];
    if (all.some((run) => isPassed(before(run)) && !isPassed(run))) return undefined;
    const fixed = all.filter((run) => isPassed(run) && !isPassed(before(run)));
    const advanced = all.filter((run) => !isPassed(run) && isPast(run, before(run), isSure));
    const isCleared = ({ cases }: Brief["causes"][number]): boolean => {
      const own = cases.map((one) => runs.get(one) as Run);
      const least = isSure ? 1 : Math.max(1, own.length * LEAST_FIXED);
      return (
        own.filter((run) => fixed.includes(run)).length >= least &&
        own.every((run) => isPassed(run) || advanced.includes(run))
      );
    };
    const edits = version.edits.slice(base.version.edits.length);
    const isStab = edits.some(({ odds }) => odds < STAB) && fixed.length < 2;
    if (!this.#brief.causes.some(isCleared)) return undefined;
    if (isStab && (await this.#prover.freshBeside(fixed)).length === 0) return undefined;
    const reached = [...new Set(edits.flatMap((edit) => reachedBy(edit, base.version, base.runs)))];
    const isSound =
      !(await this.#prover.isDodge(version, runs, [...reached, ...fixed], isSure)) &&
      !(await this.#prover.isFluke(version, fixed)) &&
      (await this.#prover.holds(reached.filter(isJudged).filter(isPassed), version.patches));
    return isSound ? { fixed, advanced } : undefined;
  }
}
