import fc from "fast-check";
import type { RunContext, Verdict } from "../../engine/context.ts";
import { alwaysPasses } from "../../engine/recording/other-seeds.ts";
import { runCase } from "../../engine/run-case.ts";
import { exceptionDue, expects } from "../../model/expectations.ts";
import { checksSomething } from "../../model/ways.ts";
import { complete } from "./complete-sketch.ts";
import type { Search } from "./searches.ts";
import type { Completed, Sketch, VariedSketch } from "./sketch.ts";

/** The two open submissions that a search compares. */
export interface Rivals {
  model: RunContext;
  suspect: RunContext;
}

const RUNS = 250;
/** Spacing slips, and the other sections that a known bug reaches, show on most games. */
const BRIEF_SHARE = 1 / 4;
/** A game takes well under a millisecond, so this is ample, and it keeps a submission that loops cheap. */
const STEPS_CPU_SHARE = 1 / 10;
/** Each of these waits for a limit, so after so many the search settles for what it has. */
const MAX_STOPS = 12;

/** Looks for a case that the suspect fails, and shrinks it unless `isQuick`. */
export async function findCase(
  rivals: Rivals,
  search: Search,
  seed: number,
  isQuick: boolean,
): Promise<Completed | undefined> {
  let smallest: Completed | undefined;
  let shorter: Sketch[] = [];
  let stops = 0;
  const agrees = async (sketch: Sketch): Promise<boolean> => {
    const completed = stops < MAX_STOPS && (await complete(rivals.model, search, sketch));
    if (!completed) return true;
    const { testCase } = completed;
    const cpuSeconds =
      "lines" in sketch ? rivals.suspect.assignment.limits.cpuSeconds * STEPS_CPU_SHARE : testCase.cpuSeconds;
    const verdict = await runCase(rivals.suspect, search.section, { ...testCase, cpuSeconds });
    if (verdict.failure?.stop) stops += 1;
    if (!isOwnFailure(completed, verdict, search)) return true;
    if ("varied" in sketch) {
      if (!(await alwaysPasses(rivals.model, search.section, testCase))) return true;
      shorter = shortenings(sketch, verdict.step ?? 0);
    }
    smallest = completed;
    return false;
  };
  const isBrief = isQuick || (search.whitespace ?? "all") !== "all";
  const numRuns = Math.ceil((search.runs ?? RUNS) * (isBrief ? BRIEF_SHARE : 1));
  const { errorInstance } = await fc.check(
    // fast-check would take an error of the grader's for a find, and shrink it.
    fc.asyncProperty(search.sketches, (sketch) =>
      agrees(sketch).catch((cause) => Promise.reject(new GraderError("", { cause }))),
    ),
    { seed, numRuns, endOnFailure: isQuick, ignoreEqualValues: true },
  );
  if (errorInstance instanceof GraderError) throw errorInstance.cause;
  // Each shorter form that still fails brings its own.
  for (let next = shorter.shift(); next && !isQuick; next = shorter.shift()) await agrees(next);
  return smallest;
}

class GraderError extends Error {}

/** A failure on the way to the question is left to the sketch that asks about that very line. */
function isOwnFailure(
  { testCase, legalStep }: Completed,
  { status, step = -1 }: Verdict,
  { section, whitespace }: Search,
): boolean {
  if (status === "passed" || testCase.kind !== "steps") return status !== "passed";
  const failing = testCase.steps[step];
  if (!failing?.setUp) return failing !== undefined && step !== legalStep;
  // No other sketch asks about the lines of a variation.
  const isCovered = section.covers.length === 0 || section.covers.includes(failing.calls ?? "");
  return !whitespace && (isCovered || checksSomething(failing));
}

/** Shorter forms of a varied case that fails at a step: without what follows, or without one earlier question. */
function shortenings({ varied, name }: VariedSketch, failing: number): VariedSketch[] {
  if (varied.kind !== "steps") return [];
  const upTo = varied.steps.slice(0, failing + 1);
  const isRaiseDue = exceptionDue(upTo[failing] ?? {}) !== undefined;
  // Beside an exception, an earlier answer stays, so that raising always earns nothing.
  const spare = upTo.flatMap((step, index) =>
    index < failing && !isRaiseDue && (step.isRow || expects(step, "value", "output")) ? index : [],
  );
  const shorter = [
    ...(upTo.length < varied.steps.length ? [upTo] : []),
    ...spare.map((index) => upTo.toSpliced(index, 1)),
  ];
  return shorter
    .filter((steps) => steps.some(checksSomething))
    .map((steps) => ({ name, varied: { ...varied, steps } }));
}
