// From the best branch of a search to the mends that are told, each with only the earlier edits that it needs.
import type { Assignment } from "../../model/assignment.ts";
import { total } from "../../model/points.ts";
import type { CaseResult } from "../../model/result.ts";
import type { Branch } from "./branch.ts";
import type { CodeVersion } from "./code-version.ts";
import type { Mend } from "./mend.ts";
import { changesOf, messageOf } from "./messages.ts";
import { isFailed, isPassed } from "./progress.ts";
import { again, isJudged, type Prover } from "./proof.ts";
import { LAPS, type Rerunner, type Run, type SuiteCase } from "./rerunner.ts";
import { type Runs, reachedBy } from "./survey.ts";

interface Setting {
  assignment: Assignment;
  rerunner: Rerunner;
  prover: Prover;
  root: Branch;
  /** How each case went in the grade, if it was run. */
  outcomes: ReadonlyMap<SuiteCase, CaseResult | undefined>;
  hidden: readonly SuiteCase[];
}

/** A mend of the search, and how many edits are its own. */
interface Step extends NonNullable<Branch["gains"]> {
  branch: Branch;
  count: number;
}

export const pointsOf = (cases: readonly SuiteCase[]): number =>
  total(cases, ({ testCase }) => testCase.points);

const nameOf = ({ section, testCase }: SuiteCase): Mend["fixes"][number] => ({
  section: section.id,
  name: testCase.name,
});

const casesOf = (runs: readonly Run[]): SuiteCase[] => runs.map(({ suiteCase }) => suiteCase);

/** The mends on the way to a branch, earliest first. */
export async function chosenMends(best: Branch, setting: Setting): Promise<Mend[]> {
  const { assignment, outcomes, hidden } = setting;
  const proved: [Step, CodeVersion, Runs][] = [];
  for (const step of stepsTo(best)) {
    const found =
      (await provedAs(await shortest(step, setting), step, setting)) ??
      (await provedAs(step.branch.version, step, setting));
    if (found) proved.push([step, ...found]);
  }
  // Hidden cases come last, so that no public run can carry anything of them.
  const mends: Mend[] = [];
  const claimed = new Set<SuiteCase>();
  for (const [{ count, fixed, advanced }, version, runs] of proved) {
    const passedHidden = await passingHidden(version, runs, setting);
    const passing = [...casesOf([...runs.values()].filter(isPassed)), ...(passedHidden ?? [])];
    const graded = passing.filter((one) => outcomes.get(one));
    const gained = [...casesOf(fixed), ...hidden.filter((one) => passing.includes(one))].filter(
      (one) => outcomes.get(one) && outcomes.get(one)?.status !== "passed" && !claimed.has(one),
    );
    const earlier = changesOf(version, assignment.mends === "full");
    const changes = earlier.splice(-count);
    if (!passedHidden || !changes[0] || gained.length === 0) continue;
    for (const one of gained) claimed.add(one);
    const { file, line, kind } = changes[0];
    mends.push({
      file,
      line,
      kind,
      message: messageOf(changes, earlier, casesOf(fixed).filter((one) => passing.includes(one)).length),
      diff: version.diff,
      score: total(assignment.sections, (section) =>
        pointsOf(graded.filter((one) => one.section === section)),
      ),
      fixes: gained.map(nameOf),
      advances: casesOf(advanced).map(nameOf),
    });
  }
  return mends;
}

/** Two mends of one line are told as one. */
function stepsTo(branch: Branch): Step[] {
  const steps = branch.parent ? stepsTo(branch.parent) : [];
  if (!branch.gains) return steps;
  const last = steps.at(-1);
  const changes = changesOf(branch.version, false);
  const start = last?.branch.version.edits.length ?? 0;
  const step = { ...branch.gains, branch, count: changes.length - start };
  const [before, own] = [changes[start - 1], changes[start]];
  if (!last || before?.file !== own?.file || before?.line !== own?.line) return [...steps, step];
  const [fixed, advanced] = [last.fixed.concat(step.fixed), last.advanced.concat(step.advanced)];
  return steps.with(-1, { branch, fixed, advanced, count: last.count + step.count });
}

/** A mend without the earlier edits that it passes some of its cases without. */
async function shortest({ branch, count, fixed }: Step, { rerunner }: Setting): Promise<CodeVersion> {
  let { version } = branch;

  for (let index = version.edits.length - count - 1; index >= 0; index -= 1) {
    const shorter = version.without(index);
    if (!shorter) continue;
    const reruns = fixed.map((run) => again(run, shorter.patches));
    if ((await rerunner.run(reruns, isPassed)).some(isPassed)) version = shorter;
  }
  return version;
}

/** The search's runs were rough. This runs each case as a grade would, and gives nothing if the version is no mend after all. */
async function provedAs(
  version: CodeVersion,
  { branch, fixed }: Step,
  { rerunner, prover, root }: Setting,
): Promise<[CodeVersion, Runs] | undefined> {
  const reached = [...new Set(version.edits.flatMap((edit) => reachedBy(edit, root.version, root.runs)))];
  const isAsFound = version === branch.version;
  const hangs = ({ suiteCase }: Run): boolean =>
    (isAsFound ? [branch] : [branch, root]).some(({ runs }) => runs.get(suiteCase)?.failure?.stop);
  const reruns = reached
    .filter(
      (run) => !(isAsFound && isJudged(run)) && (!hangs(run) || isPassed(branch.runs.get(run.suiteCase))),
    )
    .map((run) => ({
      suiteCase: run.suiteCase,
      patches: version.patches,
      laps: hangs(run) ? LAPS.some : LAPS.ample,
    }));
  const made = await rerunner.run(reruns);
  const runs = new Map([
    ...(isAsFound ? branch : root).runs,
    ...made.map((run) => [run.suiteCase, run] as const),
  ]);
  const isSound =
    !made.some((run) => isFailed(run) && isPassed(root.runs.get(run.suiteCase))) &&
    fixed.some(({ suiteCase }) => isPassed(runs.get(suiteCase))) &&
    (isAsFound || !(await prover.isDodge(version, runs, reached, [], true)));
  return isSound ? [version, runs] : undefined;
}

/** The hidden cases that pass on a version, or nothing if it breaks one. */
async function passingHidden(
  { patches }: CodeVersion,
  runs: Runs,
  { rerunner, outcomes, hidden }: Setting,
): Promise<SuiteCase[] | undefined> {
  const hasPassed = (one: SuiteCase): boolean => outcomes.get(one)?.status === "passed";
  const laps = [...runs.values()].some(({ isEndless }) => isEndless) ? LAPS.some : LAPS.many;
  const reruns = hidden.map((suiteCase) => ({
    suiteCase,
    patches,
    laps: hasPassed(suiteCase) ? LAPS.ample : laps,
  }));
  const passed = casesOf((await rerunner.run(reruns)).filter(isPassed));
  return hidden.every((one) => !hasPassed(one) || passed.includes(one)) ? passed : undefined;
}
