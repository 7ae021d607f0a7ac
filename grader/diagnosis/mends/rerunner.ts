// Runs cases on edited code, many to a round trip, and keeps count of the work. The engine judges them, as in any grade.
import { fullLimit, type RunContext, type Trial, type Verdict } from "../../engine/context.ts";
import { jobOf } from "../../engine/jobs.ts";
import { withOtherWays } from "../../engine/other-ways.ts";
import { replay } from "../../engine/replay.ts";
import { runJudge } from "../../engine/run-judge.ts";
import { runTests } from "../../engine/run-tests.ts";
import { isSameFile } from "../../engine/test-jobs.ts";
import type { Case, JudgedCase, ScriptCase, Section, StepsCase, TestCase } from "../../model/assignment.ts";
import type { Failure } from "../../model/failure.ts";
import { withEdits } from "../../runners/edited-job.ts";
import type { Answer, Edits, Job, Raised } from "../../runners/protocol.ts";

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
  suiteCase: SuiteCase;
  /** `open`: it has not run, or its judge was cut off, having found nothing wrong so far. */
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

/** Whether a run makes the later ones needless. */
export type Until = (run: Run) => boolean | undefined;

/** How often the loops of one step may go round. */
export const LAPS = {
  /** For a first look at an edit, most of which are wrong. */
  fewest: 500,
  few: 4000,
  some: 20_000,
  many: 200_000,
  /** More than a first-year program gets through within a second. */
  ample: 5_000_000,
};

/** The price of things, in units of about a tenth of a millisecond. Work is counted, not timed, so that a search repeats. */
export const WORK = {
  /** For each character of a version, and of an edited function. */
  parse: 0.02,
  compile: 0.003,
  guess: 0.1,
  edit: 2,
  trip: 4,
  job: 1,
  /** Far below its time, since with a course's own tests a student waits longer for less. */
  testFile: 130,
  test: 3,
  step: 0.15,
  lap: 0.01,
  statement: 0.004,
  second: 10_000,
  stop: 300,
};

/** What follows a stop is sent again, so a trip is kept short. */
const MOST_IN_A_TRIP = 32;
const FEW_CALLS = 5;
const COVERAGE: Job = { kind: "coverage", cpuSeconds: 1 };

class CutOff extends Error {}

/** A rerun that is under way, with the answers that it has had. */
type Entry<Kind extends Case = Case> = Trial<Kind> & { rerun: Rerun; run: Run; answers: Answer[] };

export class Rerunner {
  work = 0;
  readonly #context: RunContext;
  /** As each case was last seen to run. */
  readonly #statementsPerStep = new Map<SuiteCase, number>();

  constructor(context: RunContext) {
    this.#context = context;
  }

  /** Gives a run for each rerun. Once one meets `until`, the later ones may be left open. */
  async run(reruns: readonly Rerun[], until?: Until): Promise<Run[]> {
    const entries = reruns.map((rerun): Entry => {
      const { suiteCase, seconds = Infinity } = rerun;
      const cpuSeconds = Math.min(seconds, fullLimit(this.#context.assignment, suiteCase.testCase));
      const run: Run = { suiteCase, status: "open", laps: 0, work: 0 };
      return { ...suiteCase, cpuSeconds, isShortened: false, rerun, run, answers: [] };
    });
    const waiting = new Set(entries);
    // A wrong edit mostly shows in the first few cases.
    for (let size = until ? 2 : MOST_IN_A_TRIP; waiting.size > 0; size = Math.min(size * 4, MOST_IN_A_TRIP)) {
      const done = await this.#runFirst([...waiting], size);
      for (const entry of done) {
        waiting.delete(entry);
        for (const other of entry.run.failure?.kind === "load" ? waiting : [])
          if (loadsAlike(entry, other) && waiting.delete(other))
            other.run = { ...entry.run, suiteCase: other.run.suiteCase };
      }
      if (until && done.some(({ run }) => until(run))) break;
    }
    return entries.map(({ run }) => run);
  }

  /** Runs some of the first entries, and gives those that are done. */
  async #runFirst(waiting: Entry[], size: number): Promise<Entry[]> {
    const [first] = waiting as [Entry];
    const { testCase, rerun } = first;
    if (testCase.kind === "judge") return [settled(first, await this.#runJudge({ ...first, testCase }))];
    const group = waiting.filter(({ testCase: other, rerun: { patches } }) =>
      testCase.kind === "test"
        ? other.kind === "test" && isSameFile(testCase, other) && patches === rerun.patches
        : other.kind === "steps" || other.kind === "script",
    );
    const verdicts = await (testCase.kind === "test"
      ? this.#runTests(group as [Entry<TestCase>])
      : this.#runPlain(group.slice(0, size)));
    return group.flatMap((entry, index) => (verdicts[index] ? settled(entry, verdicts[index]) : []));
  }

  async #runPlain(entries: readonly Entry[]): Promise<Verdict[]> {
    const run = async (trials: readonly Trial[]): Promise<Verdict[]> => {
      const some = trials as Entry<StepsCase | ScriptCase>[];
      const answers = await this.#send(some.map((entry) => [entry, jobOf(this.#contextOf(entry), entry)]));
      return some.flatMap((entry, index) =>
        answers[index] ? replay(this.#contextOf(entry), entry, answers[index]) : [],
      );
    };
    return withOtherWays(entries, await run(entries), run);
  }

  async #runTests(entries: [Entry<TestCase>]): Promise<(Verdict | undefined)[]> {
    const [first] = entries;
    // Tests disturb too much for a rough run.
    const laps = Math.max(...entries.map(({ rerun }) => rerun.laps));
    const edits = { ...first.rerun, laps, isRough: false };
    const run = async (jobs: readonly Job[]): Promise<Answer[]> => {
      const answers = await this.#context.session.run(jobs.map((job) => withEdits(job, edits)));
      const [{ tests = [], ...answer } = { steps: [] }] = answers;
      this.work += WORK.testFile + WORK.test * tests.length + workOf(answer, first, 0);
      for (const entry of entries) {
        const own = tests.filter(({ id }) => id === "" || [id, ""].includes(entry.testCase.id));
        entry.answers = [{ steps: [], tests: own, stop: own.at(-1)?.status ? undefined : answer.stop }];
        if (edits.isCovered && !answer.stop)
          for (const { coverage } of own) noteCoverage(entry.run, coverage);
      }
      return answers;
    };
    return runTests({ ...this.#contextOf(first), session: { ...this.#context.session, run } }, entries);
  }

  async #runJudge(entry: Entry<JudgedCase>): Promise<Verdict | undefined> {
    const { requests = Infinity } = entry.rerun;
    let asked = 0;
    const run = async (jobs: readonly Job[]): Promise<Answer[]> => {
      if (asked++ >= Math.max(1, requests)) throw new CutOff();
      if (requests > 0) return this.#send(jobs.map((job) => [entry, job]));
      const answers = await this.#send(jobs.map((job) => [entry, thinned(job)]));
      return answers.map((answer, index) => padded(answer, jobs[index]));
    };
    const context = {
      ...this.#contextOf(entry),
      session: { ...this.#context.session, run },
      isStepwise: true,
    };
    const verdict = await runJudge(context, entry).catch((error) =>
      error instanceof CutOff ? undefined : Promise.reject(error),
    );
    // A few calls, repeated, can show that an answer is wrong, but never that all are right.
    return verdict?.status === "passed" && requests === 0 ? undefined : verdict;
  }

  #contextOf({ rerun: { seed } }: Entry): RunContext {
    return seed === undefined ? this.#context : { ...this.#context, seed };
  }

  /** One round trip. It gives the answers as far as the first that is stopped. */
  async #send(jobs: readonly [Entry, Job][]): Promise<Answer[]> {
    const { session } = this.#context;
    const heard = await session.run(
      jobs.flatMap(([{ rerun }, job]) => [withEdits(job, rerun), ...(rerun.isCovered ? [COVERAGE] : [])]),
    );
    if (heard.length === 0) throw new Error("The runner gave no answer to an edit.");
    this.work += WORK.trip;
    const answers: Answer[] = [];
    for (const [entry] of jobs) {
      const answer = heard.shift();
      if (!answer) break;
      const { rerun, run } = entry;
      if (rerun.isCovered) {
        const coverage = heard.shift() ?? (await session.run([COVERAGE]))[0];
        const statements = noteCoverage(run, coverage?.steps[0]?.value);
        this.#statementsPerStep.set(run.suiteCase, statements / Math.max(1, answer.steps.length));
      }
      const work = workOf(answer, entry, this.#statementsPerStep.get(run.suiteCase) ?? 0);
      this.work += work;
      run.work += work;
      entry.answers.push(answer);
      answers.push(answer);
    }
    return answers;
  }
}

/** All the cases of a file that does not load end alike, but for those that may run it as a program. */
const loadsAlike = (one: Entry, other: Entry): boolean =>
  one.rerun.patches === other.rerun.patches &&
  one.section.file === other.section.file &&
  [one, other].every(({ testCase: { kind } }) => kind === "steps" || kind === "judge");

function settled(entry: Entry, verdict: Verdict | undefined): Entry {
  const { run, answers, testCase } = entry;
  if (!verdict) return entry;
  run.status = verdict.status === "passed" ? "passed" : "failed";
  if (run.status === "passed") return entry;
  // Each way of an `either` is a job of its own, and a judge ends at the request that fails.
  const {
    load,
    steps = [],
    tests,
    stop,
  } = answers.at(testCase.kind === "judge" ? -1 : (verdict.way ?? 0)) ?? {};
  run.raised = load?.error ?? steps.at(verdict.step ?? -1)?.error ?? tests?.find(({ error }) => error)?.error;
  Object.assign(run, { failure: verdict.failure, step: verdict.step, isEndless: stop?.detail === "laps" });
  return entry;
}

function workOf({ steps, stop }: Answer, { rerun, cpuSeconds }: Entry, statements: number): number {
  const recursions = steps.filter(({ error }) => error?.type === "RecursionError").length;
  const laps = recursions * Math.min(rerun.laps, LAPS.some) + (stop?.detail === "laps" ? rerun.laps : 0);
  const work = WORK.job + steps.length * (WORK.step + statements * WORK.statement) + laps * WORK.lap;
  if (!stop || stop.reason === "input" || stop.reason === "exit" || stop.detail === "laps") return work;
  return WORK.stop + (stop.reason === "cpu" || stop.reason === "wall-clock" ? cpuSeconds * WORK.second : 0);
}

const thinnings = new WeakMap<Job, Job>();

/** A runner knows a job by its identity, so each is thinned once. */
function thinned(job: Job): Job {
  if (job.kind !== "calls" || job.times <= FEW_CALLS) return job;
  const thin = thinnings.get(job) ?? { ...job, times: FEW_CALLS };
  thinnings.set(job, thin);
  return thin;
}

/** The answer to a thinned job, with its values repeated to as many as the judge asked for. */
function padded(answer: Answer, job: Job | undefined): Answer {
  if (job?.kind !== "calls" || job.times <= FEW_CALLS || answer.stop || answer.steps.at(-1)?.error)
    return answer;
  const steps = job.args.flatMap((_, list) =>
    Array.from({ length: job.times }, (_, time) => answer.steps[list * FEW_CALLS + (time % FEW_CALLS)] ?? []),
  );
  return { ...answer, steps: steps.flat() };
}

/** Gives how many statements ran. It is the student's process that says so, so no shape is taken on trust. */
function noteCoverage(run: Run, coverage: unknown): number {
  const [laps, statements, ...files] = Array.isArray(coverage) ? coverage : [];
  if (typeof laps === "number") run.laps = Math.max(run.laps, laps);
  for (const [file, ...lines] of files.filter(Array.isArray)) {
    run.lines ??= new Map();
    run.lines.set(String(file), new Set([...(run.lines.get(String(file)) ?? []), ...lines.map(Number)]));
  }
  return typeof statements === "number" ? Math.max(0, statements) : 0;
}
