// Failed cases that look alike form a bundle, and only the first of each is run again under a watch.
import { fullLimit, type RunContext } from "../engine/context.ts";
import { caseSeed, jobOf } from "../engine/jobs.ts";
import type { Answer, Job, Watch } from "../runners/protocol.ts";
import { calledIn, type FailedCase, testedBy } from "./failed-cases.ts";
import type { Outline } from "./outline.ts";
import { crashOf, type Symptom } from "./symptoms.ts";

/** Failed cases with the same symptoms, and what a watch on the first of them saw. */
export interface Bundle {
  cases: [FailedCase, ...FailedCase[]];
  symptoms: Symptom[];
  answer?: Answer;
}

const MOST_WATCHES = 60;
const NEEDS_NO_WATCH: readonly Symptom["kind"][] = ["load", "missing", "unwritten", "signature"];
const IS_KNOWN_BY_MARK: readonly Symptom["kind"][] = [...NEEDS_NO_WATCH, "crash", "interface"];

/** Adds failed cases to the bundles, and gives the bundles that are new. */
export function addToBundles(
  bundles: Map<string, Bundle>,
  failures: readonly (readonly [FailedCase, Symptom[]])[],
  outline: Outline,
): Bundle[] {
  const earlier = [...bundles.values()].map(({ cases, symptoms }) => [cases[0], symptoms] as const);
  const crashes = [...earlier, ...failures].filter(
    ([, [first]]) => first?.kind === "crash" || first?.kind === "interface",
  );
  const atHome = new Set(crashes.filter(([one]) => isAtHome(one, outline)).map(([, [first]]) => first?.mark));

  const settled = (failed: FailedCase, symptoms: Symptom[]): Symptom[] => {
    if (failed.failure.kind !== "exception" || failed.failure.stream) return symptoms;
    const crash = crashOf(failed);
    // A call that must be refused may hit the very crash that legal calls hit.
    if (symptoms[0]?.kind === "refusal" && atHome.has(crash.mark)) return [crash];
    // An assert that never goes off in its own section was led astray by the function under test.
    const isLedAstray =
      symptoms[0]?.kind === "crash" &&
      crash.mark.startsWith("AssertionError") &&
      !atHome.has(crash.mark) &&
      hasRunBefore(failed);
    return isLedAstray ? [{ kind: "answer", mark: "" }] : symptoms;
  };

  const added: Bundle[] = [];
  // The first of a bundle becomes a worked example, which is clearest in the failing function's own section.
  const isOwn = ([one]: (typeof failures)[number]): number => Number(isAtHome(one, outline));
  for (const [failed, found] of failures.toSorted((a, b) => isOwn(b) - isOwn(a))) {
    const symptoms = settled(failed, found);
    const key = keyOf(failed, symptoms);
    const known = bundles.get(key);
    if (known) known.cases.push(failed);
    else {
      const bundle: Bundle = { cases: [failed], symptoms };
      bundles.set(key, bundle);
      added.push(bundle);
    }
  }
  return added;
}

/** Whether a case failed inside a function that its own section tests. */
export function isAtHome(
  { section, observer, failure, verdict, testCase }: FailedCase,
  outline: Outline,
): boolean {
  const tested = testedBy(section);
  if (testCase.kind === "steps" && verdict.step === undefined) return false;
  if (tested.length === 0) return section.covers.length === 0 && testCase.kind !== "steps";
  return tested.some(
    (name) => name === observer || failure.trace?.some((frame) => outline.isIn(name, frame)),
  );
}

function keyOf({ section, testCase, observer, failure }: FailedCase, symptoms: readonly Symptom[]): string {
  const marks = symptoms.map(({ kind, mark }) => `${kind} ${mark}`).join();
  const kind = symptoms[0]?.kind ?? "answer";
  if (IS_KNOWN_BY_MARK.includes(kind)) return marks;
  if (kind === "hang") return `${marks} ${observer ?? (testCase.kind === "script" && testCase.script)}`;
  // A program has no calls by which two of its failures could be known to be alike.
  if (testCase.kind === "script") return [marks, section.id, testCase.name].join("/");
  // Without a rule to go by, wrong output is told apart by the line that it first departs from.
  const line = testCase.rule
    ? ""
    : failure.expected?.split("\n")[(failure.difference?.line ?? 0) - 1]?.replaceAll(/[^a-z]/gi, "");
  return [marks, section.id, testCase.rule, observer, failure.kind, line?.slice(0, 8)].join("/");
}

/** Runs the first case of each bundle again, and keeps what was seen. */
export async function watchBundles(context: RunContext, bundles: readonly Bundle[]): Promise<void> {
  if (context.submission.language !== "python") return;
  const waiting = bundles.flatMap((bundle) => {
    const job = watchedJob(context, bundle);
    return job ? [{ bundle, job }] : [];
  });
  waiting.splice(MOST_WATCHES);
  while (waiting.length > 0) {
    const answers = await context.session.run(waiting.map(({ job }) => job));
    if (answers.length === 0) return;
    for (const [index, { bundle }] of waiting.splice(0, answers.length).entries())
      bundle.answer = answers[index];
  }
}

function watchedJob(context: RunContext, { cases: [failed], symptoms }: Bundle): Job | undefined {
  const { section, testCase, verdict, failure, target, observer } = failed;
  const kind = symptoms[0]?.kind ?? "load";
  if (NEEDS_NO_WATCH.includes(kind) || (testCase.kind === "steps" && verdict.step === undefined))
    return undefined;
  const hangs = kind === "hang";
  const own = target?.includes(".")
    ? target.split(".").at(-1)
    : /^[A-Z]/.test(target ?? "")
      ? "__init__"
      : target;
  const watch: Watch = {
    step: testCase.kind === "steps" ? (verdict.step ?? 0) : 0,
    offsets: symptoms.flatMap(({ offset }) => offset ?? []),
    followed:
      testCase.kind === "script" && kind === "answer"
        ? ["*"]
        : own !== undefined && target !== observer
          ? [own]
          : [],
    hangs,
  };
  // A loop is found by a count of lines. Only one that runs no lines of the student's uses up this time.
  const cpuSeconds = fullLimit(context.assignment, testCase) / (hangs ? 2 : 1);
  const trial = {
    section,
    testCase,
    cpuSeconds: fullLimit(context.assignment, testCase),
    isShortened: false,
  };
  if (testCase.kind !== "judge") return { ...jobOf(context, { ...trial, testCase }), cpuSeconds, watch };
  const fresh = { file: "example.py", seed: caseSeed(context.seed, trial) };
  return { kind: "script", fresh, code: failure.code.join("\n"), stdin: "", cpuSeconds, watch };
}

/** Whether the function under test ran before the step that failed. */
function hasRunBefore(failed: FailedCase): boolean {
  return failed.testCase.kind === "judge" || calledIn(failed).some((name) => name === failed.target);
}
