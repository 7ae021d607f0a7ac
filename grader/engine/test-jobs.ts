import type { Assignment, TestCase } from "../model/assignment.ts";
import type { Session, TestsJob } from "../runners/protocol.ts";
import { bytesOf, type Files } from "../support/files.ts";
import { fullLimit, type RunContext, seedOf, type Trial } from "./context.ts";

/** For the runner to start and find the tests. The student's code has the usual limit meanwhile. */
const SET_UP_SECONDS = 10;

const stopped = new WeakMap<Session, Set<string>>();

/** The tests that were stopped in a session, as `path::id`. They are not run again ahead of others. */
export function stoppedIn(session: Session): Set<string> {
  const ids = stopped.get(session) ?? new Set();
  stopped.set(session, ids);
  return ids;
}

/** Whether two cases run in one job. */
export const isSameFile = (one: TestCase, other: TestCase): boolean =>
  one.path === other.path && one.runner === other.runner;

/** Every case of an assignment that names a test. */
export const testCasesOf = ({ sections }: Pick<Assignment, "sections">): TestCase[] =>
  sections.flatMap(({ cases }) => cases.filter((one) => one.kind === "test"));

/** The job for some tests of one file. Those before them run first, but for hidden ones before a public one. */
export function testsJob(
  context: RunContext,
  trials: readonly [Trial<TestCase>, ...Trial<TestCase>[]],
): TestsJob {
  const { assignment, session, standalone } = context;
  const [{ testCase: first }] = trials;
  const { path, runner, hidden } = first;
  const isAlone = trials.length === 1 && standalone?.has(first);
  const others = (isAlone ? [first] : testCasesOf(assignment)).filter(
    (one) => isSameFile(one, first) && (hidden || !one.hidden) && (one.id !== "" || one === first),
  );
  const until = trials.map(({ testCase }) => testCase.id);
  const without = others
    .map(({ id }) => id)
    .filter((id) => !until.includes(id) && stoppedIn(session).has(`${path}::${id}`));
  const seconds = Object.fromEntries([
    ...others.map((one) => [one.id, fullLimit(assignment, one)]),
    ...trials.map(({ testCase, cpuSeconds }) => [testCase.id, cpuSeconds]),
  ]);
  const examples = Object.fromEntries(
    others.flatMap(({ id, examples }) => (examples ? [[id, examples]] : [])),
  );
  const files = filesOf(runner === "doctest" ? undefined : assignment.tests?.[hidden ? "all" : "shown"]);
  return {
    ...jobFor(context, path),
    runner,
    files,
    seconds,
    without,
    examples,
    until: until.includes("") ? [] : until,
  };
}

/** What every job for a file of tests has. */
export function jobFor({ seed, assignment }: RunContext, path: string) {
  const cpuSeconds = Math.max(SET_UP_SECONDS, assignment.limits.cpuSeconds);
  return { kind: "tests", fresh: { file: path, seed: seedOf(`${seed}/${path}`) }, cpuSeconds } as const;
}

type Carried = NonNullable<Assignment["tests"]>["shown"];
const decoded = new WeakMap<Carried, Files>();

/** The bytes of test files that an assignment carries. */
export function filesOf(carried: Carried = {}): Files {
  const files =
    decoded.get(carried) ?? new Map(Object.entries(carried).map(([path, it]) => [path, bytesOf(it)]));
  decoded.set(carried, files);
  return files;
}
