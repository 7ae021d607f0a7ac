// Whether an edit has got anywhere with a case that still fails.
import { SURE } from "../../edits/slips/guess.ts";
import type { Attempt } from "./code-version.ts";
import type { Run } from "./rerunner.ts";
import { isSyntaxError } from "./survey.ts";

/** Whether a case fails in another way than before. */
export function differ(run: Run | undefined, before: Run | undefined): boolean {
  const marks = (one?: Run): unknown[] => [
    before?.isUnseen || one?.step,
    one?.failure?.kind,
    one?.failure?.actual,
    one?.raised?.message,
    isSyntaxError(one ?? {}) && one?.raised?.frames.at(-1)?.line,
  ];
  return JSON.stringify(marks(run)) !== JSON.stringify(marks(before));
}

/** What an edit does to a failing case. `other` is another wrong answer at the same spot. */
export type Effect = "passed" | "further" | "other" | "none" | "crash" | "worse";

const reachOf = ({ step = 0, failure }: Run): number =>
  step * 1e6 + (failure?.difference?.line ?? 0) * 1e3 + (failure?.difference?.column ?? 0);

/** The first few characters that are wrong. */
function wrongTextOf({ failure }: Run): string | undefined {
  const { line = 1, column = 1 } = failure?.difference ?? {};
  return failure?.actual?.split("\n")[line - 1]?.slice(column - 1, column + 2);
}

/** Compares a run with how its case failed before the edit. */
export function effectOf(run: Run, before: Run | undefined): Effect {
  if (run.status !== "failed") return "passed";
  if (!before || !differ(run, before)) return "none";
  if (before.isUnseen) return "further";
  const [step, stepBefore] = [run.step ?? 0, before.step ?? 0];
  if (step !== stepBefore) return step > stepBefore ? "further" : "worse";
  if (run.raised || run.failure?.stop) return "crash";
  if (!run.failure?.difference || !before.failure?.difference) return "other";
  if (reachOf(run) !== reachOf(before)) return reachOf(run) > reachOf(before) ? "further" : "worse";
  return wrongTextOf(run) === wrongTextOf(before) ? "none" : "other";
}

/** Whether a case that still fails has got past what stopped it. */
export function getsFurther(run: Run, before: Run | undefined, { guess }: Attempt): boolean {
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
  return run.status === "failed" && !run.raised && !run.failure?.stop && reachOf(run) > reachOf(before);
}
