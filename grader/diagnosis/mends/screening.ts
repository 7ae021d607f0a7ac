// The first look at edits, a batch at a time, on a failing case or three.
import { SURE } from "../../edits/slips/guess.ts";
import type { Patch } from "../../runners/protocol.ts";
import { type Branch, isSureOn, progressOn } from "./branch.ts";
import { endingOf, isFailed } from "./progress.ts";
import type { Ranked } from "./ranking.ts";
import { LAPS, type Rerunner, type Run, WORK } from "./rerunner.ts";

import { FAILING_REQUESTS } from "./survey.ts";

/** An edit, with how its screens went. */
export interface Look extends Ranked {
  patches: Patch[];
  runs: Run[];
  /** What makes it the same try on another version. */
  key: string;
}

const BATCH_WORK = 100;
/** Hundreds of times what a look takes. It ends the loops that no lap counts, such as those inside `in`. */
const SCREEN_SECONDS = 0.2;

/** Screens edits to the versions of one submission. */
export class Screener {
  /** The tries that led nowhere. A version with the same function and the same failure need not repeat them. */
  readonly #fruitless = new Set<string>();
  /** A number for each text of a function, which keeps the keys short. */
  readonly #texts = new Map<string, number>();
  readonly #rerunner: Rerunner;

  constructor(rerunner: Rerunner) {
    this.#rerunner = rerunner;
  }

  /** Takes the next few from a queue. Most are done with after one case, and only a likely one that did no harm gets more. */
  async screen(branch: Branch, queue: Ranked[]): Promise<Look[]> {
    const looks = this.#nextBatch(branch, queue);
    await this.#run(looks, 0, 1);
    const isWorthMore = ({ attempt: { odds }, runs }: Look): boolean => {
      const progress = progressOn(branch, runs, false);
      return runs.every(isFailed) && (progress > 0 || odds >= SURE || (progress === 0 && odds >= 1));
    };
    await this.#run(looks.filter(isWorthMore), 1);
    for (const { attempt, runs, key } of looks)
      if (
        attempt.odds < SURE &&
        runs.every(isFailed) &&
        progressOn(branch, runs, isSureOn(branch, attempt)) <= 0
      )
        this.#fruitless.add(key);
    return looks;
  }

  #nextBatch({ version }: Branch, queue: Ranked[]): Look[] {
    const least = (queue[0]?.score ?? 0) / 3;
    const batch: Look[] = [];
    for (let work = 0; work < BATCH_WORK && queue[0] && queue[0].score >= least; ) {
      const next = queue.shift() as Ranked;
      const { attempt } = next;
      const [screen] = next.screens as [Run];
      const { from = 0, to } = version.routineOf(attempt) ?? {};
      const code = version.sourceOf(attempt.file).slice(from, to);
      if (!this.#texts.has(code)) this.#texts.set(code, this.#texts.size);
      const edit = [this.#texts.get(code), attempt.from - from, attempt.to - from, attempt.text];
      const key = [...edit, screen.suiteCase.testCase.name, endingOf(screen)].join("\0");
      if (this.#fruitless.has(key)) continue;
      const compiling = WORK.edit + code.length * WORK.compile;
      this.#rerunner.work += compiling;
      work += compiling + screen.work;
      batch.push({ ...next, patches: version.patchesWith(attempt), runs: [], key });
    }
    return batch;
  }

  async #run(looks: readonly Look[], start: number, end?: number): Promise<void> {
    const reruns = looks.flatMap(({ attempt, screens, patches, runs }) =>
      screens.slice(start, end).map(({ suiteCase, laps, isEndless, work }) => ({
        runs,
        suiteCase,
        patches,
        laps: Math.max(attempt.odds >= SURE ? LAPS.few : LAPS.fewest, isEndless ? 0 : laps * 4),
        seconds: laps > LAPS.some ? undefined : SCREEN_SECONDS,
        // A few calls often miss what a judge found, so one that found it quickly gets to look again.
        requests: work < BATCH_WORK ? FAILING_REQUESTS : 0,
        isRough: true,
      })),
    );
    for (const [index, run] of (await this.#rerunner.run(reruns)).entries()) reruns[index]?.runs.push(run);
  }
}
