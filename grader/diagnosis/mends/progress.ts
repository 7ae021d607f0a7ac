// Whether an edit has got anywhere with a case that still fails.
import { distance } from "fastest-levenshtein";
import type { Run } from "./rerunner.ts";

export const isPassed = (run: Run | undefined): boolean => run?.status === "passed";
export const isFailed = (run: Run | undefined): boolean => run?.status === "failed";
export const isSyntaxError = ({ raised }: Run): boolean =>
  /^(Syntax|Indentation|Tab)Error$/.test(raised?.type ?? "");

/** Equal for two runs of a case that end in the same way. */
export const endingOf = ({ status, step, failure, raised }: Run): string =>
  [status, step, failure?.kind, failure?.actual?.slice(0, 500), raised?.message].join("\0");

const reachOf = ({ step = 0, failure }: Run): number =>
  step * 1e6 + (failure?.difference?.line ?? 0) * 1e3 + (failure?.difference?.column ?? 0);

const lineOf = ({ raised }: Run): number => raised?.frames.at(-1)?.line ?? 0;

const isCutShort = ({ raised, failure }: Run): boolean => raised !== undefined || failure?.stop !== undefined;

/** Whether a case passes, or has got past what stopped it. That a crash is gone says little, unless the edit is sure. */
export function isPast(run: Run, before: Run, isSure: boolean): boolean {
  if (!isFailed(run) || !isFailed(before)) return isPassed(run);
  if (isSyntaxError(run))
    return (
      isSyntaxError(before) &&
      (lineOf(run) > lineOf(before) + 1 ||
        run.raised?.frames.at(-1)?.file !== before.raised?.frames.at(-1)?.file)
    );
  if (before.failure?.kind === "load" && (run.failure?.kind !== "load" || isSyntaxError(before))) return true;
  // The call itself now fails, before any line of the student's.
  if (run.raised && lineOf(run) === 0 && lineOf(before) > 0 && run.step === before.step) return false;
  const hasCrashed = before.raised && before.raised.type !== "AssertionError";
  if (isSure && hasCrashed && run.raised?.message !== before.raised?.message)
    return !run.raised || lineOf(run) !== lineOf(before) || run.raised.type === before.raised?.type;
  return (run.step ?? 0) > (before.step ?? 0) || (!isCutShort(run) && reachOf(run) > reachOf(before));
}

/** Whether a case now fails, or fails at an earlier step or line of its output. */
export function isWorse(run: Run, before: Run): boolean {
  if (!isFailed(before)) return isPassed(before) && !isPassed(run);
  return (
    isFailed(run) && !isCutShort(before) && Math.floor(reachOf(run) / 1e3) < Math.floor(reachOf(before) / 1e3)
  );
}

/** From 0 to 1, how much of a wrong value is right. A crash has less than any value. */
function nearnessOf(run: Run): number {
  const [expected = "", actual = ""] = [run.failure?.expected, run.failure?.actual].map((it) =>
    it?.slice(0, 200),
  );
  if (run.failure?.kind !== "value" || actual === "None") return isCutShort(run) ? 0 : 0.1;
  return 1 - (0.7 * distance(expected, actual)) / Math.max(expected.length, actual.length, 1);
}

/** How far an edit has brought a failing case: 1 if it is past what stopped it, and below 0 if it is worse off. */
export function progressOf(run: Run, before: Run, isSure: boolean): number {
  if (isPast(run, before, isSure)) return 1;
  if (!isFailed(run)) return 0;
  if (reachOf(run) < reachOf(before)) return -1;
  const crashesLater = before.raised && !isSyntaxError(run) && lineOf(run) > lineOf(before);
  return crashesLater ? 0.3 : nearnessOf(run) - nearnessOf(before);
}
