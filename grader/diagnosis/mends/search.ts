// Does the most promising thing next, on the student's code or on top of earlier edits, until the work is spent.
import { SURE } from "../../edits/slips/guess.ts";
import type { Assignment } from "../../model/assignment.ts";
import { total } from "../../model/points.ts";
import { isSameRule } from "../failed-cases.ts";
import { type Branch, baseOf, isSureOn, progressOn, promiseOf, SOON, TRUST } from "./branch.ts";
import { changesOf } from "./messages.ts";
import { endingOf, isFailed, isPassed, isPast, isWorse } from "./progress.ts";
import { isJudged, type Prover } from "./proof.ts";
import { type Ranked, ranked } from "./ranking.ts";
import { type Rerunner, type Run, type SuiteCase, WORK } from "./rerunner.ts";
import { type Look, Screener } from "./screening.ts";
import { type Place, placesIn, reachedBy, surveyed } from "./survey.ts";

/** What a search is after, how far it goes, and what it may not do. */
export interface Brief {
  assignment: Assignment;
  work: number;
  /** Guesses that score less are not tried. */
  leastScore: number;
  /** The failing cases to mend. */
  wanted: ReadonlySet<SuiteCase>;
  /** For each cause, those of them that only it fails, its example first. Then its line, and those of its trail. */
  causes: readonly { cases: readonly SuiteCase[]; lines: readonly { file?: string; line?: number }[] }[];
  isAllowed(before: string, after: string): boolean;
}

/** Something to do next on a branch. */
interface Task {
  branch: Branch;
  score: number;
  run(): Promise<unknown>;
}

/** Edits in one mend. */
const LONGEST_CHAIN = 4;
/** Below these odds an edit is a stab, which one case cannot bear out. */
const STAB = 0.7;
/** Of a cause's cases. The rest may fail for other bugs, but an edit that passes fewer has merely changed how they fail. */
const LEAST_FIXED = 0.2;
/** An edit that clears this much of a cause, or stands at its line, may leave cases of other rules to another bug. */
const BULK = 0.75;
/** Of so many branches on which the cases end alike, only the first few are put to the proof. */
const MOST_ALIKE = 2;
/** Of its parent's weight for a sure edit, and of its promise for any other. */
const INHERITED = { sure: 0.9, other: 0.7 };
/** What a branch counts for if it does not build on the best mend so far. */
const RIVAL = 0.1;
/** The least score of an edit that is still tried once all is mended. */
const LIKELY = 1;

const pointsOf = ({ runs }: Branch): number =>
  total([...runs.values()].filter(isPassed), ({ suiteCase }) => suiteCase.testCase.points);

export class Search {
  readonly #tasks = new Set<Task>();
  /** How many branches have had the cases end in each way. */
  readonly #endings = new Map<string, number>();
  readonly #grown = new Set<string>();
  readonly #rerunner: Rerunner;
  readonly #screener: Screener;
  readonly #prover: Prover;
  readonly #brief: Brief;
  #best: Branch;

  constructor(rerunner: Rerunner, prover: Prover, brief: Brief, root: Branch) {
    this.#rerunner = rerunner;
    this.#screener = new Screener(rerunner);
    this.#prover = prover;
    this.#brief = brief;
    this.#best = root;
  }

  /** The mend that gives the most, whose forebears are the other mends. If there is none, the root. */
  async run(): Promise<Branch> {
    await this.#explore(this.#best);
    while (this.#rerunner.work <= this.#brief.work && this.#tasks.size > 0) {
      const scored = [...this.#tasks].map((task) => ({ task, score: task.score * this.#favourOf(task) }));
      const { task, score } = scored.reduce((best, one) => (one.score > best.score ? one : best));
      if (score < this.#brief.leastScore) break;
      this.#tasks.delete(task);
      await task.run();
    }
    return this.#best;
  }

  #favourOf({ branch, score }: Task): number {
    if (!this.#isWhole) return baseOf(branch) === this.#best ? 1 : RIVAL;
    // Several edits of one function may stand for a single likely one, which is then the slip to tell of.
    const [first, ...others] = this.#best.version.edits;
    const mayBeOne = others.length > 0 && others.every(({ within }) => within === first?.within);
    return Number(mayBeOne && !branch.parent && score >= LIKELY);
  }

  get #isWhole(): boolean {
    return [...this.#brief.wanted].every((one) => isPassed(this.#best.runs.get(one)));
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
    const likeliest = queue.slice(0, this.#brief.work / WORK.edit);
    this.#plan(
      branch,
      likeliest.filter(({ attempt }) => this.#brief.isAllowed(version.sourceOf(attempt.file), attempt.text)),
    );
  }

  #plan(branch: Branch, queue: Ranked[]): void {
    const run = async (): Promise<void> => {
      for (const look of await this.#screener.screen(branch, queue)) {
        const isBeaten = this.#isWhole && this.#best.version.edits.length <= branch.version.edits.length + 1;
        if (isBeaten || this.#rerunner.work > this.#brief.work) return;
        await this.#weigh(branch, look);
      }
      this.#plan(branch, queue);
    };
    const [next] = queue;
    const weight = branch.weight * (branch.isOutgrown && next && next.attempt.odds < SURE ? TRUST : 1);
    if (next) this.#tasks.add({ branch, score: next.score * weight, run });
  }

  /** An edit that passes a case is run on the others at once. One that only gets further waits its turn. */
  async #weigh(branch: Branch, look: Look): Promise<void> {
    const { attempt, runs } = look;
    const hasPassed = !runs.every(isFailed);
    if (hasPassed && (await this.#grow(branch, look, false))) return;
    // One that gets every case past its failure may be a mend, beside another bug.
    const isPastAll = progressOn(branch, runs, isSureOn(branch, attempt)) === 1;
    const promise = Math.max(
      promiseOf(branch, look, runs),
      isPastAll ? branch.weight * look.score * SOON : 0,
    );
    const score = hasPassed ? promise * TRUST : promise;
    if (score > 0) this.#tasks.add({ branch, score, run: () => this.#grow(branch, look, true) });
  }

  /** Runs the cases that an edit can change, and keeps the version: as a mend, or to go on from. False if it broke a case and may not. */
  async #grow(parent: Branch, next: Ranked, mayBreak: boolean): Promise<boolean> {
    const { attempt, screens } = next;
    const version = parent.version.with(attempt);
    const code = [...version.sources.values()].join();
    if (this.#grown.has(code)) return true;
    const patches = parent.version.patchesWith(attempt);
    const reached = reachedBy(attempt, parent.version, parent.runs);
    const passing = reached.filter(isPassed);
    this.#rerunner.work += WORK.edit;
    const holds = await this.#prover.holds(passing, patches, 0);
    if (!holds && (!mayBreak || reached.some(isJudged))) return false;
    this.#grown.add(code);
    const isSure = isSureOn(parent, attempt);
    const others = reached.filter((run) => !(holds && isPassed(run)));
    const changed = await this.#prover.retry([...new Set([...screens, ...others])], patches, isSure);
    if (changed.length === 0 || !version.stillStarts) return true;

    const runs = new Map(parent.runs);
    for (const run of [...reached.map((one) => ({ ...one, lines: undefined })), ...changed])
      runs.set(run.suiteCase, run);
    // Edits that all have one effect are seldom worth a proof each, or a branch.
    const endings = [...runs.values()].map(endingOf).join();
    const alike = (this.#endings.get(endings) ?? 0) + 1;
    this.#endings.set(endings, alike);
    const branch: Branch = { version, runs, parent, weight: 1 };
    const best = this.#best;
    const passesAll = changed.every(isPassed);
    const lead = pointsOf(branch) - pointsOf(best) || best.version.edits.length - version.edits.length;
    if (lead > 0 && (alike <= MOST_ALIKE || passesAll)) {
      const isPadded = await this.#shorten(branch, next);
      if (this.#best !== best) return true;
      // An edit that no written case needs may yet be what keeps a whole mend from being a dodge.
      if (!isPadded || passesAll) branch.gains = await this.#gainsOf(branch, parent, isSure);
    }
    if (branch.gains) this.#best = branch;
    else if (version.edits.length - baseOf(parent).version.edits.length >= LONGEST_CHAIN) return true;

    const isSureStep = isSure && progressOn(parent, changed, isSure) > 0;
    parent.isOutgrown ||= isSureStep;
    const score = branch.gains ? Infinity : promiseOf(parent, next, changed) / alike;
    if (!branch.gains)
      branch.weight = isSureStep ? (parent.weight * INHERITED.sure) / alike : score * INHERITED.other;
    this.#tasks.add({ branch, score, run: () => this.#explore(branch) });
    return true;
  }

  /** Whether the last edit does as much without the one before it. That shorter version is then grown. */
  async #shorten({ version, runs, parent }: Branch, { score }: Ranked): Promise<boolean> {
    const earlier = parent?.parent;
    const shorter = earlier && version.without(earlier.version.edits.length);
    const attempt = shorter?.edits.at(-1);
    if (!earlier || !shorter || !attempt) return false;
    const gained = [...runs.values()].filter(
      (run) => isPassed(run) && !isPassed(earlier.runs.get(run.suiteCase)),
    );
    if (!(await this.#prover.holds(gained, shorter.patches))) return false;
    return this.#grow(earlier, { attempt, score, screens: [] }, false);
  }

  /** What a branch gains, if it is a mend. An edit that merely fits some cases leaves others of their cause failing as before. */
  async #gainsOf({ version, runs }: Branch, parent: Branch, isSure: boolean): Promise<Branch["gains"]> {
    const base = baseOf(parent);
    const before = ({ suiteCase }: Run): Run => base.runs.get(suiteCase) as Run;
    const all = [...runs.values()];
    if (all.some((run) => isWorse(run, before(run)))) return undefined;
    const fixed = all.filter((run) => isPassed(run) && !isPassed(before(run)));
    const advanced = all.filter((run) => !isPassed(run) && isPast(run, before(run), isSure));
    const edits = version.edits.slice(base.version.edits.length);
    const changes = changesOf(version, false).slice(-edits.length);
    const isCleared = ({ cases, lines: [place] }: Brief["causes"][number]): boolean => {
      const own = cases.map((one) => runs.get(one) as Run);
      const least = isSure ? 1 : Math.max(1, own.length * LEAST_FIXED);
      if (own.filter((run) => fixed.includes(run)).length < least) return false;
      const left = own.filter((run) => !isPassed(run) && !advanced.includes(run));
      return (
        !left.some(({ suiteCase }) => isSameRule(suiteCase, cases[0] as SuiteCase)) &&
        (left.length <= own.length * (1 - BULK) ||
          changes.some(({ file, line }) => file === place?.file && line === place.line))
      );
    };
    const isStab = edits.some(({ odds }) => odds < STAB) && fixed.length < 2;
    const touched = this.#brief.causes.filter(({ cases }) =>
      fixed.some(({ suiteCase }) => cases.includes(suiteCase)),
    );
    // Edits to several functions could be one bug's mend, and half of another's.
    const isSpread = edits.some(({ within }) => within !== edits[0]?.within);
    if (!touched.some(isCleared) || (isSpread && !touched.every(isCleared))) return undefined;
    if (isStab && (await this.#prover.freshBeside(fixed)).length === 0) return undefined;
    const reached = [...new Set(edits.flatMap((edit) => reachedBy(edit, base.version, base.runs)))];
    const isSound =
      !(await this.#prover.isDodge(
        version,
        runs,
        [...reached, ...fixed],
        fixed.map(before),
        isSure && edits.slice(0, -1).every(({ odds }) => odds >= SURE),
      )) &&
      !(await this.#prover.isFluke(version, fixed)) &&
      (await this.#prover.holds(reached.filter(isJudged).filter(isPassed), version.patches));
    return isSound ? { fixed, advanced } : undefined;
  }
}
