import type { Assignment, TestCase } from "../model/assignment.ts";
import { total } from "../model/points.ts";
import type { Session, TestsJob } from "../runners/protocol.ts";
import { bytesOf, type Files } from "../support/files.ts";
import { fullLimit, type RunContext, type Setting, seedOf, type Trial } from "./context.ts";

/** For the runner to start and find the tests. The student's code has the usual limit meanwhile. */
const SET_UP_SECONDS = 10;

/** What a file of tests may take in all, beyond twice the limits of its cases. A case may have many parameters. */
const FILE_SECONDS = 60;

const stopped = new WeakMap<Session, Map<string, string[]>>();

/** The ids of a file's tests that were stopped in a session. They are not run again ahead of others. */
export function stoppedIn(session: Session, path: string): string[] {
  const byPath = stopped.get(session) ?? new Map<string, string[]>();
  const ids = byPath.get(path) ?? [];
  stopped.set(session, byPath.set(path, ids));
  return ids;
}

/** Whether two cases run in one job. Each doctest runs alone. */
export const isSameFile = (one: TestCase, other: TestCase): boolean =>
  one === other || (one.path === other.path && one.runner !== "doctest");

/** Every case of an assignment that names a test. */
export const testCasesOf = ({ sections }: Pick<Assignment, "sections">): TestCase[] =>
  sections.flatMap(({ cases }) => cases.filter((one) => one.kind === "test"));

/** The job for some tests of one file. Those before them run first, and a public test's file has no hidden ones. */
export function testsJob(
  context: RunContext,
  trials: readonly [Trial<TestCase>, ...Trial<TestCase>[]],
): TestsJob {
  const { assignment, session } = context;
  const [{ testCase: first }] = trials;
  const { path, runner, hidden, examples } = first;
  const until = trials.map(({ testCase }) => testCase.id);
  const others = testCasesOf(assignment).filter((one) => isSameFile(one, first) && (hidden || !one.hidden));
  const seconds = Object.fromEntries([
    ["", assignment.limits.cpuSeconds],
    ...others.map((one) => [one.id, fullLimit(assignment, one)]),
    ...trials.map(({ testCase, cpuSeconds }) => [testCase.id, cpuSeconds]),
  ]);
  const without = stoppedIn(session, path).filter((id) => !until.includes(id) && !until.includes(""));
  const files = filesOf(runner === "doctest" ? undefined : assignment.tests?.[hidden ? "all" : "shown"]);
  const allSeconds = FILE_SECONDS + 2 * total(others, (one) => fullLimit(assignment, one));
  return { ...wholeFileJob(context, first, files, 0), seconds, allSeconds, without, until, examples };
}

/** The job for every test of a file, with `cpuSeconds` for each. `files` are laid over the submission. */
export function wholeFileJob(
  { seed, assignment }: Setting,
  { path, runner }: Pick<TestCase, "path" | "runner">,
  files: Files,
  cpuSeconds: number,
): TestsJob {
  return {
    kind: "tests",
    fresh: { file: path, seed: seedOf(`${seed}/${path}`) },
    cpuSeconds: Math.max(SET_UP_SECONDS, assignment.limits.cpuSeconds),
    runner,
    files,
    seconds: { "": cpuSeconds },
    allSeconds: FILE_SECONDS + 2 * cpuSeconds,
    without: [],
    until: [""],
  };
}

type Carried = NonNullable<Assignment["tests"]>["shown"];
const NO_FILES: Carried = {};
const decoded = new WeakMap<Carried, Files>();

/** The bytes of test files that an assignment carries. */
export function filesOf(carried: Carried = NO_FILES): Files {
  const files =
    decoded.get(carried) ?? new Map(Object.entries(carried).map(([path, it]) => [path, bytesOf(it)]));
  decoded.set(carried, files);
  return files;
}
