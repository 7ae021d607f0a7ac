import type { JudgedCase } from "../model/assignment.ts";
import type { Growth, Judge, JudgeFailure, Round, Subject } from "../model/judge.ts";
import { showValue } from "../model/show-value.ts";
import type { Value } from "../model/value.ts";
import type { Answer, CallsJob, Fresh } from "../runners/protocol.ts";
import type { RunContext, Trial, Verdict } from "./context.ts";
import { explainLoad } from "./explain/load.ts";
import { explainRaised } from "./explain/raised.ts";
import { importLines } from "./explain/reproduce.ts";
import { stoppedVerdict } from "./explain/stop.ts";
import { caseSeed, moduleOf, reused } from "./jobs.ts";

/** Ends a judge's run at a call that gave no value. */
class CallFailed extends Error {
  readonly verdict: Verdict;

  constructor(verdict: Verdict) {
    super(verdict.failure?.reason);
    this.verdict = verdict;
  }
}

/** Turns that shared a job met one of its limits. Each is due limits of its own, so the case begins again. */
class TurnsStopped extends Error {}

/** Lets a case's judge question the submission, and turns its failure into a verdict. */
export async function runJudge(
  context: RunContext,
  trial: Trial<JudgedCase>,
  judge: Judge | undefined = context.assignment.judges?.[trial.testCase.judge],
): Promise<Verdict> {
  const { section, testCase } = trial;
  if (!judge) throw new Error(`There is no judge named "${testCase.judge}".`);

  const seed = caseSeed(context.seed, trial);
  const called = new Set<string>();
  let fresh: Fresh | undefined = { file: moduleOf(context, section.file), seed };
  let draw: Parameters<Subject["illustrate"]>[0] | undefined;
  let strayOutput: Verdict["strayOutput"];

  const withImports = (code: readonly string[]): string[] => {
    const known = [...called, ...Object.values(context.assignment.imports).flat()];
    const words = new Set(code.join("\n").match(/(?<![.\w])\w+/g));
    const used = known.filter((name) => words.has(name));
    return [...importLines(context.assignment, section.file, used), ...code];
  };

  const callFailure = (job: CallsJob, answer: Answer): Verdict | undefined => {
    const error = answer.steps.at(-1)?.error;
    if (!error && !answer.stop && answer.steps.length === job.args.length * job.times) return undefined;
    const loadFailure = explainLoad(context, section.file, answer);
    if (loadFailure) return { status: "error", failure: loadFailure };
    const args = job.args[Math.floor((answer.steps.length - (error ? 1 : 0)) / job.times)] ?? [];
    const picture = error?.missing ? undefined : draw?.(args);
    const code = withImports(picture?.code ?? [`${job.function}(${args.map(showValue).join(", ")})`]);
    const { status, failure } = error
      ? { status: "error" as const, failure: explainRaised(error, job.function, context.submission) }
      : stoppedVerdict(context, trial, answer, job.function, code);
    const advice = [failure.advice, picture?.advice].filter(Boolean).join(" ") || undefined;
    return { status, failure: { ...failure, code, figure: picture?.figure, advice }, culprit: job.function };
  };

  const { cpuSeconds } = trial;
  const jobsOf = (name: string, { args, times }: Round): CallsJob[] =>
    reused(args, [name, times, cpuSeconds, fresh?.file, fresh?.seed], () =>
      split({ kind: "calls", function: name, args, times, fresh, cpuSeconds }),
    );
  /** Answers to calls that the judge has promised, and has not made yet. */
  let unread: Answer[] = [];

  const send = async (jobs: CallsJob[], next: readonly Round[] | Growth): Promise<Answer[]> => {
    const [first, ...rest] = jobs as [CallsJob, ...CallsJob[]];
    if (!("rules" in next))
      return context.session.run([...jobs, ...next.flatMap((round) => jobsOf(first.function, round))]);
    if (rest.length > 0 || subject.language !== "python") return context.session.run(jobs);
    const answers = await context.session.run([{ ...first, growth: next }]);
    return answers.flatMap((answer) => turnsOf(answer, first.args.length));
  };

  const subject: Subject = {
    language: context.submission.language,
    seed,
    illustrate: (drawer) => {
      draw = drawer;
    },
    async call(name, args, times = 1, next = []) {
      called.add(name);
      const jobs = jobsOf(name, { args, times });
      if (jobs.length === 0) return [];
      fresh = undefined;
      if (unread.length === 0) unread = await send(jobs, context.isStepwise ? [] : next);
      const answers = unread.splice(0, jobs.length);
      const values: Value[] = [];
      for (const [index, job] of jobs.entries()) {
        const answer = answers[index] ?? { steps: [] };
        const failed = callFailure(job, answer);
        if (failed) throw new CallFailed(failed);
        for (const { value = null, output } of answer.steps) {
          values.push(value);
          if (output) strayOutput ??= { calls: name, text: output };
        }
      }
      return values;
    },
  };

  try {
    const failure: JudgeFailure | undefined = await judge.run(subject, testCase.options);
    if (!failure) return { status: "passed", strayOutput };
    return {
      status: "failed",
      failure: { kind: "judge", ...failure, code: withImports(failure.code) },
      strayOutput,
    };
  } catch (error) {
    if (error instanceof CallFailed) return { ...error.verdict, strayOutput };
    if (error instanceof TurnsStopped) return runJudge({ ...context, isStepwise: true }, trial, judge);
    throw error;
  }
}

/** The answer to a job with a `growth`, as if each turn had been a job. */
function turnsOf(answer: Answer, calls: number): Answer[] {
  const { steps, stop } = answer;
  if (steps.length < calls) return [answer];
  if (stop) throw new TurnsStopped();
  return Array.from({ length: Math.ceil(steps.length / calls) }, (_, turn) => ({
    ...(turn === 0 && answer),
    steps: steps.slice(turn * calls, (turn + 1) * calls),
  }));
}

/** The CPU limit applies to each job, so a judge that needs many calls does not punish slow, correct code. */
const CALLS_PER_JOB = 250;

/** One large request as jobs of bounded size, in the same order. Only the first starts afresh. */
function split({ fresh, args, times, ...common }: CallsJob): CallsJob[] {
  const jobs: CallsJob[] = [];
  const listsPerJob = Math.max(1, Math.floor(CALLS_PER_JOB / times));
  for (let start = 0; start < args.length; start += listsPerJob) {
    const some = args.slice(start, start + listsPerJob);
    for (let left = times; left > 0; left -= CALLS_PER_JOB) {
      const job = { ...common, args: some, times: Math.min(left, CALLS_PER_JOB) };
      jobs.push(jobs.length === 0 && fresh ? { ...job, fresh } : job);
    }
  }
  return jobs;
}
