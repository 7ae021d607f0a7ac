// Runs cases on edited code, many to a round trip, and keeps count of the work.
import { fullLimit, type RunContext, type Verdict } from "../../engine/context.ts";
import { runTrials } from "../../engine/run-case.ts";
import type { Case, Section } from "../../model/assignment.ts";
import type { Failure } from "../../model/failure.ts";
import { withEdits } from "../../runners/edited-job.ts";
import type { Answer, CallsJob, Edits, Job, Raised } from "../../runners/protocol.ts";
import { toText } from "../../support/files.ts";
import { joiningTests } from "./joined-tests.ts";

/** A case in its section. */
export interface SuiteCase {
  section: Section;
  testCase: Case;
}

/** One case, to be run on one version of the code. */
export interface Rerun extends Edits {
  suiteCase: SuiteCase;
  /** Cuts a judge off after this many requests. After 0, it gets one, with only a few of its repeated calls. */
  requests?: number;
  seed?: number;
  /** A limit on CPU time, if less than the case has. */
  seconds?: number;
}

/** What came of a rerun. */
export interface Run {
  /** `open`: its judge was cut off, having found nothing wrong so far. */
  status: "passed" | "failed" | "open";
  failure?: Failure;
  step?: number;
  raised?: Raised;
  /** Its loops went round more often than they might. */
  isEndless?: boolean;
  /** The lines that ran in each file, if they were asked for and its process lived to tell. */
  lines?: Map<string, Set<number>>;
  /** The most laps of one step, where the lines are known. */
  laps: number;
  work: number;
}

/** The price of things, in units of about a tenth of a millisecond. Work is counted, not timed, so that a search repeats. */
export const WORK = {
  trip: 4,
  job: 1,
  renewal: 30,
  step: 0.1,
  call: 0.15,
  lap: 0.01,
  statement: 0.004,
  edit: 2,
  second: 10_000,
  stop: 300,
};

const FEW_CALLS = 5;
const COVERAGE: Job = { kind: "coverage", cpuSeconds: 1 };

class CutOff extends Error {}

interface Request {
  jobs: Job[];
  answers: Answer[];
  done(answers: Answer[]): void;
  failed(error: unknown): void;
}

export class Rerunner {
  work = 0;
  readonly #context: RunContext;
  readonly #isAlwaysRenewed: boolean;
  #waiting: Request[] = [];
  #running = 0;
  /** As each case was last seen to run. */
  readonly #statementsPerStep = new Map<SuiteCase, number>();

  constructor(context: RunContext) {
    const session = joiningTests(context.session, (work) => {
      this.work += work;
    });
    this.#context = { ...context, session };
    const { files } = context.submission;
    this.#isAlwaysRenewed = mayBeRenewed(
      [...files].flatMap(([path, bytes]) => (path.endsWith(".py") ? toText(bytes) : [])),
      [...files.keys(), ...Object.keys(context.assignment.provided)],
    );
  }

  /** Gives a run for each rerun. The engine judges them, as in any grade. */
  async run(reruns: readonly Rerun[]): Promise<Run[]> {
    // A judge's later requests go on from its first, so nothing may come between them.
    const isAlone = ({ suiteCase, requests = Infinity }: Rerun): boolean =>
      suiteCase.testCase.kind === "judge" && requests > 1;
    const runs = new Map<Rerun, Run>();
    for (const group of [
      reruns.filter((rerun) => !isAlone(rerun)),
      ...reruns.filter(isAlone).map((rerun) => [rerun]),
    ]) {
      this.#running = group.length;
      await Promise.all(
        group.map(async (rerun) => {
          runs.set(rerun, await this.#runOne(rerun));
          this.#running -= 1;
          this.#sendIfReady();
        }),
      );
    }
    return reruns.flatMap((rerun) => runs.get(rerun) ?? []);
  }

  async #runOne(rerun: Rerun): Promise<Run> {
    const { suiteCase, requests = Infinity, seed = this.#context.seed, seconds = Infinity, ...edits } = rerun;
    const { section, testCase } = suiteCase;
    const cpuSeconds = Math.min(seconds, fullLimit(this.#context.assignment, testCase));
    const run: Run = { status: "open", laps: 0, work: 0 };
    let asked = 0;
    const heard: Answer[] = [];
    const ask = async (given: readonly Job[]): Promise<Answer[]> => {
      if (testCase.kind === "judge" && asked++ >= Math.max(1, requests)) throw new CutOff();
      const jobs = given.map((job) => (requests === 0 && job.kind === "calls" ? thinned(job) : job));
      const sent = jobs.map((job) => withEdits(job, edits));
      const [answers = [], [coverage] = []] = await this.#ask(sent, edits.isCovered);
      if (coverage) {
        const answered = answers.reduce((sum, { steps }) => sum + steps.length, 0);
        this.#statementsPerStep.set(suiteCase, noteCoverage(run, coverage) / Math.max(1, answered));
      }
      for (const [index, answer] of answers.entries()) {
        heard.push(answer);
        run.isEndless ||= answer.stop?.detail === "laps";
        run.work += workOf(jobs[index], answer, edits.laps, this.#statementsPerStep.get(suiteCase) ?? 0);
      }
      return answers.map((answer, index) =>
        jobs[index] === given[index] ? answer : padded(answer, jobs[index], given[index]),
      );
    };
    const session = { ...this.#context.session, run: ask };
    const verdict: Verdict | undefined = await runTrials(
      { ...this.#context, session, seed, isStepwise: true },
      [{ section, testCase, cpuSeconds, isShortened: false }],
    ).then(
      ([first]) => first,
      (error) => (error instanceof CutOff ? undefined : Promise.reject(error)),
    );
    const steps = testCase.kind === "steps" ? testCase.steps.map(({ statement }) => statement.source) : [];
    const isRenewed =
      this.#isAlwaysRenewed || mayBeRenewed(steps, [...this.#context.submission.files.keys()]);
    this.work += run.work + (isRenewed && testCase.kind !== "test" ? WORK.renewal : 0);
    // A few calls, repeated, can show that an answer is wrong, but never that all are right.
    if (!verdict || (verdict.status === "passed" && requests === 0 && testCase.kind === "judge")) return run;
    if (verdict.status === "passed") return { ...run, status: "passed" };
    // Each way of an `either` is a job of its own, and a judge ends at the request that fails.
    const answer = testCase.kind === "judge" ? heard.at(-1) : heard[verdict.way ?? 0];
    const raised =
      answer?.load?.error ??
      answer?.steps.at(verdict.step ?? -1)?.error ??
      answer?.tests?.find(({ error }) => error)?.error;
    return { ...run, status: "failed", failure: verdict.failure, step: verdict.step, raised };
  }

  #ask(jobs: Job[], isCovered = false): Promise<Answer[][]> {
    const requests = (isCovered ? [jobs, [COVERAGE]] : [jobs]).map(
      (some) =>
        new Promise<Answer[]>((done, failed) =>
          this.#waiting.push({ jobs: some, answers: [], done, failed }),
        ),
    );
    this.#sendIfReady();
    return Promise.all(requests);
  }

  #sendIfReady(): void {
    const requests = this.#waiting;
    if (requests.length === 0 || requests.filter(({ jobs }) => jobs[0] !== COVERAGE).length < this.#running)
      return;
    this.#waiting = [];
    this.#send(requests).then(
      () => requests.map(({ done, answers }) => done(answers)),
      (error) => requests.map(({ failed }) => failed(error)),
    );
  }

  /** A stop ends the round trip, and the request that it is in. The others are sent again. */
  async #send(requests: readonly Request[]): Promise<void> {
    let queue = requests.flatMap((request) => request.jobs.map((job) => ({ job, request })));
    while (queue.length > 0) {
      this.work += WORK.trip;
      const answers = await this.#context.session.run(queue.map(({ job }) => job));
      if (answers.length === 0) throw new Error("The runner gave no answer to an edit.");
      for (const [index, answer] of answers.entries()) queue[index]?.request.answers.push(answer);
      const stopped = queue[answers.length - 1]?.request;
      queue = queue.slice(answers.length).filter(({ request }) => request !== stopped);
    }
  }
}

const PLAIN_MODULES = /^(__future__|collections|copy|dataclasses|enum|itertools|math|random|string|typing)$/;

/** Other imports may change Python's own state. It is then renewed, and the edit compiled again, for every case. */
function mayBeRenewed(sources: readonly string[], ownPaths: readonly string[]): boolean {
  const own = ownPaths.flatMap((path) => path.split(/[/.]/));
  return [...sources.join("\n").matchAll(/^[ \t]*(?:from +(\w+)|import +(\w+))/gm)].some(
    ([, from, name = from ?? ""]) => !PLAIN_MODULES.test(name) && !own.includes(name),
  );
}

function workOf(job: Job | undefined, { steps, stop }: Answer, limit: number, statements: number): number {
  const recursions = steps.filter(({ error }) => error?.type === "RecursionError").length;
  const calls =
    steps.length * ((job?.kind === "calls" ? WORK.call : WORK.step) + statements * WORK.statement) +
    recursions * Math.min(limit, 20_000) * WORK.lap;
  if (!stop || stop.reason === "input" || stop.reason === "exit") return WORK.job + calls;
  if (stop.detail === "laps") return WORK.job + calls + limit * WORK.lap;
  const isSlow = stop.reason === "cpu" || stop.reason === "wall-clock";
  return WORK.stop + (isSlow ? (job?.cpuSeconds ?? 1) * WORK.second : 0);
}

const thinnings = new WeakMap<Job, Job>();

function thinned(job: CallsJob): Job {
  if (job.times <= FEW_CALLS) return job;
  const thin = thinnings.get(job) ?? { ...job, times: FEW_CALLS };
  thinnings.set(job, thin);
  return thin;
}

/** The answer to a thinned job, with its values repeated to as many as the judge asked for. */
function padded(answer: Answer, thin: Job | undefined, whole: Job | undefined): Answer {
  if (thin?.kind !== "calls" || whole?.kind !== "calls" || answer.stop || answer.steps.at(-1)?.error)
    return answer;
  const steps = whole.args.flatMap((_, list) =>
    Array.from(
      { length: whole.times },
      (_, time) => answer.steps[list * FEW_CALLS + (time % FEW_CALLS)] ?? [],
    ).flat(),
  );
  return { ...answer, steps };
}

/** Gives how many statements ran. It is the student's process that says so, so no shape is taken on trust. */
function noteCoverage(run: Run, { steps }: Answer): number {
  const [laps, statements, ...files] = Array.isArray(steps[0]?.value) ? steps[0].value : [];
  if (typeof laps === "number") run.laps = Math.max(run.laps, laps);
  for (const [file, ...lines] of files.filter(Array.isArray)) {
    run.lines ??= new Map();
    run.lines.set(String(file), new Set([...(run.lines.get(String(file)) ?? []), ...lines.map(Number)]));
  }
  return typeof statements === "number" ? Math.max(0, statements) : 0;
}
