// A version in the search, and what an edit to it is worth.
import { SURE } from "../../edits/slips/guess.ts";
import { total } from "../../model/points.ts";
import type { Attempt, CodeVersion } from "./code-version.ts";
import { endingOf, isFailed, isPassed, isSyntaxError, progressOf } from "./progress.ts";
import type { Ranked } from "./ranking.ts";
import type { Run } from "./rerunner.ts";
import type { Runs } from "./survey.ts";

/** A version, with how the public cases go on it. */
export interface Branch {
  version: CodeVersion;
  runs: Runs;
  parent?: Branch;
  /** How far its edits are trusted. */
  weight: number;
  /** A sure edit has been made to it, so further guesses are better tried on top of that. */
  isOutgrown?: boolean;
  /** Present if it is a mend: what its edits did since the mend before it, or since the student's own code. */
  gains?: { fixed: Run[]; advanced: Run[] };
}

/** What an edit's successors count for at most beside its rivals, unless it is sure. */
export const TRUST = 0.3;
/** Of its score: an edit that is sure, or gets all its cases further, is gone on from once its equals have had their turn. */
export const SOON = 0.5;
/** That of an everyday slip at a suspect line. */
const USUAL_SCORE = 2;
/** Of two slips, putting one right may bring nothing nearer. So an edit that is not much worse counts as this much progress. */
const LEAST_PROGRESS = { sure: 0.5, moved: 0.1, unmoved: 0.03 };
const MUCH_WORSE = -0.3;

/** The mend that a branch is or builds on, or else the student's own code. */
export const baseOf = (branch: Branch): Branch =>
  branch.gains || !branch.parent ? branch : baseOf(branch.parent);

/** Whether the code cannot be right without some such edit. */
export const isSureOn = ({ runs }: Branch, { odds }: Attempt): boolean =>
  odds >= SURE || [...runs.values()].some(isSyntaxError);

/** How far some runs are ahead of a branch's, from -1 to 1: half for the case that gained most, and half for the mean. */
export function progressOn(branch: Branch, runs: readonly Run[], isSure: boolean): number {
  const steps = runs.map((run) => {
    const before = branch.runs.get(run.suiteCase) as Run;
    return isPassed(before) ? -Number(isFailed(run)) : progressOf(run, before, isSure);
  });
  return (Math.max(...steps) + total(steps, (step) => step) / steps.length) / 2;
}

/** How much it is worth to go on from an edit that gave these runs, and is no mend. */
export function promiseOf(branch: Branch, { attempt, score }: Ranked, runs: readonly Run[]): number {
  const isSure = isSureOn(branch, attempt);
  const progress = progressOn(branch, runs, isSure);
  if (isSure && progress > 0) return branch.weight * score * SOON;
  if (progress < MUCH_WORSE && attempt.odds < SURE) return 0;
  const moved = runs.filter((run) => endingOf(run) !== endingOf(branch.runs.get(run.suiteCase) ?? run));
  const isMoved = moved.length > 0;
  // A likely edit that passes each case which it changes at all is often half of a mend, as for x but not yet y.
  if (isMoved && moved.every(isPassed) && score > USUAL_SCORE) return branch.weight * USUAL_SCORE * SOON;
  const least = LEAST_PROGRESS[attempt.odds >= SURE ? "sure" : isMoved ? "moved" : "unmoved"];
  return branch.weight * Math.min(score, USUAL_SCORE) * TRUST * Math.max(progress, least);
}
