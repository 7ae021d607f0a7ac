// Runs the first case of each bundle again, and keeps the slices of what went wrong in it.
import { fullLimit, type RunContext } from "../engine/context.ts";
import { caseSeed, jobOf } from "../engine/jobs.ts";
import type { Job, Link, Watch } from "../runners/protocol.ts";
import type { Bundle } from "./bundles.ts";
import type { Outline } from "./outline.ts";
import { isAboutNone, NEEDS_NO_RUN, type Symptom } from "./symptoms.ts";

const MOST_WATCHES = 60;
/** A watched run is several times slower than a plain one, and is cut off by a count of what it does. */
const LEAST_SECONDS = 2;

/** Gives each bundle its `answer`. */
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

/** The slices of one of a bundle's symptoms. A student's process may lie, so one with a line that is not there is dropped. */
export function slicesOf({ answer, symptoms }: Bundle, symptom: Symptom, outline: Outline): Link[][] {
  const start = symptoms
    .slice(0, Math.max(0, symptoms.indexOf(symptom)))
    .flatMap(({ spans = [] }) => spans).length;
  const slices = answer?.slices?.slice(start, symptom.spans && start + symptom.spans.length) ?? [];
  return slices.filter((links) => links.length > 0 && links.every((link) => outline.has(link)));
}

function subjectOf({ cases: [{ failure, testCase }], symptoms: [symptom] }: Bundle): Watch["subject"] {
  if (symptom?.spans) return "output";
  if (symptom?.kind === "hang") return "loop";
  if (symptom?.kind === "refusal") return "guards";
  if (failure.stream === "file" || failure.stream === "stderr") return "file";
  if (failure.trace || testCase.kind === "script") return "crash";
  return testCase.kind === "test" && !isAboutNone(failure) ? "effect" : "value";
}

function watchedJob(context: RunContext, bundle: Bundle): Job | undefined {
  const [{ section, testCase, verdict, failure }] = bundle.cases;
  if (bundle.echoes?.size === bundle.symptoms.length) return undefined;
  if (bundle.symptoms.some(({ kind }) => NEEDS_NO_RUN.includes(kind))) return undefined;
  if ((testCase.kind === "steps" || testCase.kind === "test") && verdict.step === undefined) return undefined;
  const shift = verdict.printedAt ?? 0;
  const watch: Watch = {
    step: testCase.kind === "judge" ? 0 : (verdict.step ?? 0),
    subject: subjectOf(bundle),
    spans: bundle.symptoms
      .flatMap(({ spans = [] }) => spans)
      .map(([start, end]) => [start + shift, end + shift]),
  };
  const limit = fullLimit(context.assignment, testCase);
  // Only a loop that runs none of the student's lines uses up this time.
  const cpuSeconds = watch.subject === "loop" ? limit / 2 : Math.max(limit, LEAST_SECONDS);
  const trial = { section, testCase, cpuSeconds: limit, isShortened: false };
  // A test runner needs its own time to start.
  if (testCase.kind === "test") return { ...jobOf(context, { ...trial, testCase }), watch };
  if (testCase.kind !== "judge") return { ...jobOf(context, { ...trial, testCase }), cpuSeconds, watch };
  const fresh = { file: "example.py", seed: caseSeed(context.seed, trial) };
  return { kind: "script", fresh, code: failure.code.join("\n"), stdin: "", cpuSeconds, watch };
}
