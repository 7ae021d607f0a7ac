// The first look at a batch of edits, on a failing case or three, and what it tells of where the slip is.
import { SURE } from "../../edits/slips/guess.ts";
import type { CodeVersion, Place } from "./code-version.ts";
import { differ, progressOf } from "./progress.ts";
import type { Ranked } from "./ranking.ts";
import type { Rerun, Rerunner, Run, SuiteCase } from "./rerunner.ts";
import { LAPS, type Survey } from "./survey.ts";

/** A case as an edit left it. */
export interface Screened {
  rerun: Rerun;
  run: Run;
}

/** Edits near the slip change how a case fails, and edits elsewhere do not. Each try that does not counts against its place. */
const [WARM, PATIENCE] = [1.6, 8];
/** Hundreds of times what a screen takes. It ends the loops that no lap counts, such as those inside `in`. */
const SCREEN_SECONDS = 0.2;

/** Screens edits to one version. */
export class Screener {
  readonly #rerunner: Rerunner;
  readonly #version: CodeVersion;
  readonly #survey: Survey;
  readonly #records = new Map<Place, { tries: number; isWarm: boolean }>();

  constructor(rerunner: Rerunner, version: CodeVersion, survey: Survey) {
    this.#rerunner = rerunner;
    this.#version = version;
    this.#survey = survey;
  }

  /** An attempt's score, in the light of what other edits at its place have done. */
  scoreOf({ score, place, guess }: Ranked): number {
    const { tries = 0, isWarm = false } = this.#records.get(place) ?? {};
    if (guess.odds >= SURE) return score;
    return score * (isWarm ? WARM / (1 + tries / (5 * PATIENCE)) : 1 / (1 + tries / PATIENCE));
  }

  /** Best first. */
  sorted(attempts: readonly Ranked[]): Ranked[] {
    const scored = attempts.map((attempt) => ({ attempt, score: this.scoreOf(attempt) }));
    return scored.sort((a, b) => b.score - a.score).map(({ attempt }) => attempt);
  }

  /** Most edits are done with after one case. The others run only for a likely edit that did no harm there. */
  async screen(batch: readonly Ranked[]): Promise<Map<Ranked, Screened[]>> {
    const screened = new Map(batch.map((attempt): [Ranked, Screened[]] => [attempt, []]));
    await this.#run(screened, ({ screens }) => screens.slice(0, 1));
    await this.#run(screened, (attempt) => {
      const [first] = screened.get(attempt) ?? [];
      if (first?.run.status !== "failed") return [];
      const { odds } = attempt.guess;
      const progress = this.#progressOf(first);
      return progress > 0 || odds >= SURE || (progress === 0 && odds >= 1) ? attempt.screens.slice(1) : [];
    });
    for (const [{ place }, own] of screened) {
      const { tries = 0, isWarm = false } = this.#records.get(place) ?? {};
      const isMoved = own.some((one) => this.#progressOf(one) >= 0 && differ(one.run, this.#before(one)));
      this.#records.set(place, { tries: tries + 1, isWarm: isWarm || isMoved });
    }
    return screened;
  }

  #before({ rerun }: Screened): Run | undefined {
    return this.#survey.runs.get(rerun.suiteCase);
  }

  #progressOf(screened: Screened): number {
    return progressOf(screened.run, this.#before(screened), false);
  }

  async #run(screened: Map<Ranked, Screened[]>, casesOf: (attempt: Ranked) => SuiteCase[]): Promise<void> {
    const planned = [...screened].flatMap(([attempt, own]) => {
      const patches = own[0]?.rerun.patches ?? this.#version.patchesWith(attempt);
      return casesOf(attempt).map((suiteCase) => {
        const { laps = 0, isEndless } = this.#survey.runs.get(suiteCase) ?? {};
        const least = attempt.guess.odds >= SURE && !isEndless ? LAPS.some : LAPS.few;
        const rerun = { suiteCase, patches, requests: 0, laps: Math.max(least, isEndless ? 0 : laps * 4) };
        return { own, rerun: { ...rerun, seconds: laps > LAPS.some ? undefined : SCREEN_SECONDS } };
      });
    });
    const runs = await this.#rerunner.run(planned.map(({ rerun }) => rerun));
    for (const [index, { own, rerun }] of planned.entries()) own.push({ rerun, run: runs[index] as Run });
  }
}
