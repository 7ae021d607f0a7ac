// Tries the likeliest edit next, on the student's code or on top of earlier edits, until the work is spent.
import { SURE } from "../../edits/slips/guess.ts";
import { lineStart } from "../../edits/syntax.ts";
import type { Assignment } from "../../model/assignment.ts";
import { type Attempt, type Draft, type Place, routineOf } from "./draft.ts";
import { type Proof, Prover } from "./proof.ts";
import { type Ranked, ranked } from "./ranking.ts";
import { type Entry, type Rehearser, type Run, type Take, WORK } from "./rehearser.ts";
import { isSyntaxError, LAPS, Survey, surveyRuns } from "./survey.ts";

/** How far a search goes. */
export interface Effort {
  work: number;
  /** Guesses that score less are not tried. */
  leastScore: number;
}

/** A draft that breaks no case, with the state of every public case on it. */
export interface Proved {
  draft: Draft;
  parent?: Proved;
  runs: ReadonlyMap<Entry, Run>;
  /** The cases that its last edit made pass. None, if that edit only clears the way for another. */
  fixed: Entry[];
}

/** What a search is after, and what it may not do. */
export interface Brief {
  assignment: Assignment;
  effort: Effort;
  /** The failing cases to mend. */
  wanted: ReadonlySet<Entry>;
  isAllowed(before: string, after: string): boolean;
}

const LONGEST_CHAIN = 3;
const BATCH = 24;
const MOST_LEADS = 10;
/** To parse a draft and guess at it, for each character. */
const OUTLINE_WORK = 0.06;

/** A draft that is being searched. */
interface Branch {
  proved: Proved;
  survey: Survey;
  prover: Prover;
  weight: number;
  /** The failing cases that it is after. One counts for less once an edit has got further with it. */
  open: Map<Entry, number>;
  queue?: Ranked[];
  tried: Set<object>;
  malformed: Map<string, Place>;
  leads: number;
}

/** A draft that may be worth searching. */
interface Lead {
  score: number;
  follow(): Promise<void>;
}

export class Search {
  readonly #found: Proved[] = [];
  readonly #branches: Branch[] = [];
  readonly #leads: Lead[] = [];
  readonly #closed = new Set<Entry>();
  readonly #rehearser: Rehearser;
  readonly #brief: Brief;

  constructor(rehearser: Rehearser, brief: Brief) {
    this.#rehearser = rehearser;
    this.#brief = brief;
  }

  /** Every draft that was proved to pass more cases, in the order of finding. */
  async run(draft: Draft, known: ReadonlyMap<Entry, Run>): Promise<Proved[]> {
    const { effort, wanted } = this.#brief;
    await this.#branch({ draft, runs: known, fixed: [] }, [...wanted], 1);
    while (this.#rehearser.work < effort.work && [...wanted].some((entry) => !this.#closed.has(entry))) {
      const scoreOf = (branch: Branch): number => (this.#queueOf(branch)[0]?.score ?? 0) * branch.weight;
      const [branch] = this.#branches.toSorted((a, b) => scoreOf(b) - scoreOf(a));
      const [lead] = this.#leads.sort((a, b) => b.score - a.score);
      const best = branch ? scoreOf(branch) : 0;
      if (Math.max(best, lead?.score ?? 0) < effort.leastScore) break;
      if (lead && lead.score > best) await this.#leads.shift()?.follow();
      else if (branch) await this.#tryNext(branch);
    }
    return this.#found;
  }

  async #branch(proved: Proved, entries: readonly Entry[], weight: number): Promise<void> {
    const open = new Map(entries.filter((entry) => !this.#closed.has(entry)).map((entry) => [entry, 1]));
    if (open.size === 0) return;
    const { draft } = proved;
    proved.runs = await surveyRuns(this.#rehearser, draft, proved.runs);
    const survey = new Survey(draft, this.#brief.assignment, proved.runs);
    if (survey.places.length > 0)
      this.#rehearser.work += [...draft.sources.values()].join("").length * OUTLINE_WORK;
    const prover = new Prover(this.#rehearser, draft, survey);
    this.#branches.push({
      proved,
      survey,
      prover,
      weight,
      open,
      tried: new Set(),
      malformed: new Map(),
      leads: 0,
    });
  }

  #queueOf(branch: Branch): Ranked[] {
    const { proved, survey, open, tried, malformed } = branch;
    if (branch.queue) return branch.queue;
    // What mended another draft is the likeliest to mend this one.
    const known = new Set(
      this.#found.flatMap(({ draft: { parent, attempt } }) =>
        parent && attempt ? keyOf(parent, attempt) : [],
      ),
    );
    const isKnown = (one: Ranked): boolean =>
      known.size > 0 && proved.parent !== undefined && known.has(keyOf(proved.draft, one));
    const untried = ranked(proved.draft, survey, open, malformed).filter(({ guess }) => !tried.has(guess));
    branch.queue = untried
      .map((one) => (isKnown(one) ? { ...one, score: one.score * 100 } : one))
      .sort((a, b) => b.score - a.score);
    return branch.queue;
  }

  /** Runs the next few guesses on their failing cases, and looks further into those that pass or get further. */
  async #tryNext(branch: Branch): Promise<void> {
    const { proved, survey } = branch;
    const queue = this.#queueOf(branch);
    const least = (queue[0]?.score ?? 0) / 3;
    const count = queue.slice(0, BATCH).filter(({ score }) => score >= least).length;
    const batch = queue.splice(0, count).filter(({ place, guess }) => {
      branch.tried.add(guess);
      return this.#brief.isAllowed(proved.draft.sourceOf(place.file), guess.text);
    });
    const takes = batch.flatMap((attempt) => {
      this.#rehearser.work += routineOf(attempt) ? WORK.function : WORK.file;
      const patches = proved.draft.patchesWith(attempt);
      return attempt.screens.map((entry): Take & { attempt: Ranked } => {
        const { laps = 0, isEndless } = survey.runs.get(entry) ?? {};
        return {
          attempt,
          entry,
          patches,
          requests: 0,
          laps: Math.max(attempt.guess.odds >= SURE ? LAPS.some : LAPS.few, isEndless ? 0 : laps * 4),
        };
      });
    });
    const runs = await this.#rehearser.run(takes.map(({ attempt, ...take }) => take));

    for (const attempt of batch) {
      const own = takes.flatMap((take, index) =>
        take.attempt === attempt && branch.open.has(take.entry) && runs[index]
          ? { take, run: runs[index] }
          : [],
      );
      if (this.#rehearser.work > this.#brief.effort.work) return;
      let isPassed = own.some(({ run }) => run.status === "passed");
      for (const { take, run } of own) {
        if (isPassed || run.status !== "open") continue;
        const { entry, patches } = take;
        const [whole] = (await branch.prover.isHarmless(attempt))
          ? await this.#rehearser.run([{ entry, patches, laps: LAPS.some }])
          : [];
        isPassed = whole?.status === "passed";
      }
      const isFurther = own.some(({ take, run }) => getsFurther(run, survey.runs.get(take.entry), attempt));
      const isSure = attempt.guess.odds >= SURE || branch.malformed.size > 0;
      if (isPassed) await this.#prove(branch, attempt, true, isSure ? 0.9 : 0.5);
      else if (
        isFurther &&
        attempt.guess.odds >= 1 &&
        branch.leads++ < MOST_LEADS &&
        proved.draft.patches.length < LONGEST_CHAIN - 1 + Number(isSure)
      ) {
        // A sure edit is followed as soon as its equals have had their turn.
        const score = branch.weight * (isSure ? attempt.score * 0.6 : Math.min(attempt.score, 2) * 0.2);
        const screens = attempt.screens;
        this.#leads.push({
          score,
          follow: async () => {
            if (screens.some((entry) => (branch.open.get(entry) ?? 0) > 0.5))
              await this.#prove(branch, attempt, false, isSure ? 0.9 : 0.3);
          },
        });
      }
    }
  }

  async #prove(branch: Branch, attempt: Ranked, mustFix: boolean, trust: number): Promise<void> {
    const proof = await branch.prover.prove(attempt, mustFix);
    if (proof) this.#accept(branch, attempt, proof, trust);
  }

  #accept(branch: Branch, attempt: Ranked, { runs, fixed }: Proof, trust: number): void {
    const parent = branch.proved;
    const proved: Proved = {
      draft: parent.draft.with(attempt),
      parent,
      runs: new Map([...parent.runs, ...runs]),
      fixed,
    };
    if (fixed.length > 0) this.#found.push(proved);
    for (const entry of fixed) this.#closed.add(entry);
    for (const other of fixed.length > 0 ? this.#branches : [branch]) {
      for (const entry of fixed) other.open.delete(entry);
      other.queue = undefined;
    }
    const changed = [...branch.open.keys()].filter(
      (entry) => runs.has(entry) && differ(runs.get(entry), parent.runs.get(entry)),
    );
    for (const entry of changed)
      branch.open.set(
        entry,
        (branch.open.get(entry) ?? 1) * (trust > 0.5 ? 0.05 : fixed.length > 0 ? 0.7 : 1),
      );
    if (changed.length === 0 || proved.draft.patches.length >= LONGEST_CHAIN) return;
    const all = [...parent.runs.keys()].reduce((sum, { testCase }) => sum + testCase.points, 0);
    const share = changed.reduce((sum, { testCase }) => sum + testCase.points, 0) / all;
    const weight = branch.weight * trust * Math.min(1, 0.3 + 7 * share);
    this.#leads.push({
      score: weight * (trust > 0.5 ? 8 : 2),
      follow: () => this.#branch(proved, changed, weight),
    });
  }
}

/** What makes an edit the same on two drafts. */
export function keyOf(draft: Draft, { place, guess }: Attempt): string {
  return [
    place.file,
    place.routine?.path,
    draft.sourceOf(place.file).slice(lineStart(draft.sourceOf(place.file), guess.from), guess.to),
    guess.text,
  ].join("\0");
}

function differ(run: Run | undefined, before: Run | undefined): boolean {
  const marks = (one?: Run): unknown[] => [
    one?.step,
    one?.failure?.kind,
    one?.failure?.actual,
    one?.raised?.message,
    isSyntaxError(one ?? {}) && one?.raised?.frames.at(-1)?.line,
  ];
  return JSON.stringify(marks(run)) !== JSON.stringify(marks(before));
}

/** Whether a case that still fails has got past what stopped it. */
function getsFurther(run: Run, before: Run | undefined, { guess }: Attempt): boolean {
  if (!before) return false;
  const lineOf = ({ raised }: Run): number => raised?.frames.at(-1)?.line ?? 0;
  if (isSyntaxError(run))
    return (
      isSyntaxError(before) &&
      (lineOf(run) > lineOf(before) + 1 ||
        run.raised?.frames.at(-1)?.file !== before.raised?.frames.at(-1)?.file)
    );
  if (before.failure?.kind === "load" && (run.failure?.kind !== "load" || isSyntaxError(before))) return true;
  if (
    guess.odds >= SURE &&
    before.raised &&
    before.raised.type !== "AssertionError" &&
    run.raised?.message !== before.raised.message
  )
    return !run.raised || lineOf(run) !== lineOf(before) || run.raised.type === before.raised.type;
  const reach = ({ step = 0, failure }: Run): number =>
    step * 1e6 + (failure?.difference?.line ?? 0) * 1e3 + (failure?.difference?.column ?? 0);
  return run.status === "failed" && !run.raised && !run.failure?.stop && reach(run) > reach(before);
}
