import { gradeWork } from "../../grader/library/grade-work.ts";
import type { Cause } from "../../grader/model/cause.ts";
import type { Result } from "../../grader/model/result.ts";
import type { Runner } from "../../grader/runners/protocol.ts";
import { type Bug, editedSolutions, type FaultySolution, longSolutions } from "./faulty-solutions.ts";
import { type Homework, share } from "./homework.ts";

/** How the causes of some solutions match their bugs. */
export interface Tally {
  bugs: number;
  listed: number;
  causes: number;
  atLine: number;
  inTrail: number;
  misses: string[];
}

/** The names of the cases that a result fails. */
const failedCases = ({ sections }: Result): string[] =>
  sections.flatMap(({ id, cases }) =>
    cases.filter(({ status }) => status !== "passed").map(({ name }) => `${id}: ${name}`),
  );

const isAt = ({ line = 0 }: { line?: number }, { lines }: Bug): boolean => lines.includes(line);

/** Gives as many bugs as possible a cause of their own. `bugsOf` are those that a cause may stand for. */
function pair(causes: readonly Cause[], bugsOf: (cause: Cause) => Bug[]): Map<Bug, Cause> {
  const pairs = new Map<Bug, Cause>();
  const place = (cause: Cause, tried: Set<Bug>): boolean =>
    bugsOf(cause)
      .sort((a, b) => Number(isAt(cause, b)) - Number(isAt(cause, a)))
      .some((bug) => {
        if (tried.has(bug)) return false;
        const rival = pairs.get(bug);
        if (rival && !place(rival, tried.add(bug))) return false;
        pairs.set(bug, cause);
        return true;
      });
  for (const cause of causes) place(cause, new Set());
  return pairs;
}

/** Adds one solution to a tally. A cause stands for a bug only if that bug alone fails its worked example. */
export function count(tally: Tally, name: string, causes: Cause[], fails: Map<Bug, string[]>): void {
  const bugs = [...fails.keys()];
  const bugsOf = ({ cases: [example] }: Cause): Bug[] =>
    bugs.filter((bug) => fails.get(bug)?.includes(`${example?.section}: ${example?.name}`));
  const pairs = pair(causes, bugsOf);
  const miss = (text: string): number => tally.misses.push(`${name}: ${text}`);
  for (const bug of bugs.filter((one) => !pairs.has(one))) miss(`${bug.name} is not listed`);
  for (const cause of causes) {
    const [paired] = [...pairs].find(([, one]) => one === cause) ?? [];
    const own = paired ? [paired] : bugsOf(cause);
    const isAtLine = own.some((bug) => isAt(cause, bug));
    const isInTrail = isAtLine || own.some((bug) => cause.trail?.some((one) => isAt(one, bug)));
    if (!paired) miss(`line ${cause.line} repeats another cause: ${cause.title}`);
    else if (!isAtLine)
      miss(`${paired.name} is at ${paired.lines}, not ${cause.line}${isInTrail ? ", but in the trail" : ""}`);
    tally.atLine += Number(isAtLine);
    tally.inTrail += Number(isInTrail);
  }
  tally.bugs += bugs.length;
  tally.listed += pairs.size;
  tally.causes += causes.length;
}

/** Prints a tally, after its misses. */
function printTally(title: string, { bugs, listed, causes, atLine, inTrail, misses }: Tally): void {
  console.log([title, ...misses].join("\n  "));
  console.log(`Bugs listed: ${share(listed, bugs)}`);
  console.log(`Causes that repeat another: ${share(causes - listed, causes)}`);
  console.log(`Causes at a line to change: ${share(atLine, causes)}`);
  console.log(`Causes with one in their trail: ${share(inTrail, causes)}\n`);
}

async function measure(title: string, solutions: readonly FaultySolution[], runner: Runner): Promise<void> {
  if (solutions.length === 0) return;
  const tally: Tally = { bugs: 0, listed: 0, causes: 0, atLine: 0, inTrail: 0, misses: [] };
  for (const { name, work, bugs } of solutions) {
    const fails = new Map<Bug, string[]>();
    for (const bug of bugs)
      fails.set(bug, failedCases(await gradeWork(bug.alone, runner, { mends: "never" })));
    count(tally, name, (await gradeWork(work, runner)).causes, fails);
  }
  printTally(title, tally);
}

/** Prints how well the causes of whole solutions match their bugs, and each mismatch. */
export async function measureCauses(
  homework: readonly Homework[],
  runner: Runner,
  only: RegExp,
): Promise<void> {
  const long = await longSolutions(only);
  for (const { name, fixed } of long) {
    const [failed] = failedCases(await gradeWork(fixed, runner, { mends: "never" }));
    if (failed) throw new Error(`${name} has a bug with no label, which fails ${failed}.`);
  }
  await measure("Long solutions", long, runner);
  await measure("Edited solutions", (await Promise.all(homework.map(editedSolutions))).flat(), runner);
}
