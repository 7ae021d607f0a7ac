// The search asks for each test by itself, and starting a test runner costs far more than a test.
import type { Answer, Job, Session, TestsJob } from "../../runners/protocol.ts";

/** In the units of `WORK`. Far below their time, since with these tests a student waits longer for less. */
const WORK_OF_A_FILE = 130;
const WORK_OF_A_TEST = 3;
/** More tests than this are asked for only in a proof, which goes on to ask for the rest. */
const MOST_SCREENED = 2;

/** A session that makes one job of the tests of one file on the same edits. `charge` gets the work of each such job. */
export function joiningTests(session: Session, charge: (work: number) => void): Session {
  let proved: { job: TestsJob; whole: Answer } | undefined;
  const run = async (all: readonly Job[]): Promise<Answer[]> => {
    const areTests = all[0]?.kind === "tests";
    const end = all.findIndex(({ kind }) => kind !== "coverage" && (kind === "tests") !== areTests);
    const jobs = end < 0 ? all : all.slice(0, end);
    if (!areTests) return session.run(jobs);
    const answers = new Map<Job, Answer>();
    for (const [index, job] of jobs.entries()) {
      if (job.kind !== "tests" || answers.has(job)) continue;
      const alike = jobs
        .slice(index)
        .filter((other) => other.kind === "tests" && isAlike(job, other)) as TestsJob[];
      const seconds = { ...job.seconds };
      for (const other of alike)
        for (const id of other.until) seconds[id] = other.seconds[id] ?? other.cpuSeconds;
      const isProof = alike.length > MOST_SCREENED && job.runner !== "doctest";
      let whole = proved && isAlike(proved.job, job) ? proved.whole : undefined;
      if (!whole) {
        const until = isProof ? [""] : alike.flatMap((other) => other.until);
        [whole = { steps: [] }] = await session.run([{ ...job, seconds, until }]);
        charge(WORK_OF_A_FILE + WORK_OF_A_TEST * (whole.tests?.length ?? 0));
        if (isProof && !whole.stop) proved = { job, whole };
      }
      for (const other of alike) answers.set(other, shareOf(whole, other));
    }
    return jobs.map((job, index) => answers.get(job) ?? coverageOf(answers.get(jobs[index - 1] ?? job)));
  };
  return { ...session, run };
}

function isAlike(one: TestsJob, other: TestsJob): boolean {
  const keyOf = ({ fresh, without, examples, until }: TestsJob): string =>
    JSON.stringify([fresh, without, examples && until]);
  return one.files === other.files && keyOf(one) === keyOf(other);
}

/** The answer that a job would have had alone. */
function shareOf(whole: Answer, { until }: TestsJob): Answer {
  const tests = whole.tests?.filter(({ id }) => id === "" || until.includes(id) || until.includes(""));
  const isDone = !until.includes("") && tests?.some(({ id, status }) => id !== "" && status);
  return isDone
    ? { steps: [], tests }
    : { ...whole, tests: whole.tests?.filter((one) => tests?.includes(one) || !one.status) };
}

function coverageOf(answer: Answer | undefined): Answer {
  const parts = (answer?.tests ?? []).map(({ coverage }) => (Array.isArray(coverage) ? coverage : []));
  if (answer?.stop) return { steps: [] };
  const most = (index: number): number => Math.max(0, ...parts.map((part) => Number(part[index] ?? 0)));
  return { steps: [{ value: [most(0), most(1), ...parts.flatMap((part) => part.slice(2))] }] };
}
