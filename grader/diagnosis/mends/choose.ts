// From the drafts that were proved to the mends that are told.
import type { Assignment } from "../../model/assignment.ts";
import { total } from "../../model/points.ts";
import type { CaseResult } from "../../model/result.ts";
import type { Mend } from "./mend.ts";
import { changeOf, messageOf } from "./messages.ts";
import type { Rerunner, SuiteCase } from "./rerunner.ts";
import { keyOf, type Proved } from "./search.ts";
import { LAPS } from "./survey.ts";

interface Setting {
  assignment: Assignment;
  rerunner: Rerunner;
  /** How each case went in the grade, if it was run. */
  outcomes: ReadonlyMap<SuiteCase, CaseResult | undefined>;
  hidden: readonly SuiteCase[];
}

const pointsOf = (cases: readonly SuiteCase[]): number => total(cases, ({ testCase }) => testCase.points);

/** The drafts that lead to one, without the student's own. */
const chainOf = (proved: Proved): Proved[] => (proved.parent ? [...chainOf(proved.parent), proved] : []);

/** One mend for each slip: where two edits pass the same cases, the one that needs fewer others, or passes more. */
export async function chosenMends(found: readonly Proved[], setting: Setting): Promise<Mend[]> {
  const { assignment, outcomes } = setting;
  const told = found.map((proved) => {
    const chain = chainOf(proved);
    const changes = chain.flatMap(({ version }) => changeOf(version, assignment.mends === "full") ?? []);
    // An edit is told with the next if it passes nothing by itself, or if they are on one line.
    const isApart = ({ fixed }: Proved, index: number): boolean =>
      fixed.length > 0 &&
      (changes[index]?.line !== changes[index + 1]?.line ||
        changes[index]?.file !== changes[index + 1]?.file);
    const start = chain.slice(0, -1).findLastIndex(isApart) + 1;
    return {
      proved,
      changes,
      start,
      base: chain[start - 1],
      fixed: chain.slice(start).flatMap(({ fixed }) => fixed),
    };
  });
  const mends = new Map<string, Mend>();
  const taken = new Set<Proved>();
  const claimed = new Set<SuiteCase>();

  told.sort(
    (a, b) =>
      a.start - b.start || pointsOf(b.fixed) - pointsOf(a.fixed) || a.changes.length - b.changes.length,
  );
  for (const { proved, changes, start, base, fixed } of told) {
    const { version } = proved;
    const isNew = fixed.filter((suiteCase) => !claimed.has(suiteCase)).length * 2 > fixed.length;
    const first = changes[start];
    if (!isNew || !first || !version.parent || !version.attempt || (base && !taken.has(base))) continue;
    const passing = await passingWith(proved, setting);
    if (!passing) continue;
    taken.add(proved);
    const graded = passing.filter((suiteCase) => outcomes.get(suiteCase));
    const gained = graded.filter(
      (suiteCase) => !claimed.has(suiteCase) && outcomes.get(suiteCase)?.status !== "passed",
    );
    for (const suiteCase of [...gained, ...fixed]) claimed.add(suiteCase);
    const fixes = gained.map(({ section, testCase }) => ({ section: section.id, name: testCase.name }));
    const key = keyOf(version.parent, version.attempt);
    mends.get(key)?.fixes.push(...fixes);
    if (mends.has(key) || fixes.length === 0) continue;
    mends.set(key, {
      file: first.file,
      line: first.line,
      kind: first.kind,
      message: messageOf(changes.slice(start), changes.slice(0, start), fixed.length),
      diff: version.diff,
      score: total(assignment.sections, (section) =>
        pointsOf(graded.filter((suiteCase) => suiteCase.section === section)),
      ),
      fixes,
    });
  }
  return [...mends.values()];
}

/** Every case that passes on a version, or nothing if it breaks a hidden one. */
async function passingWith(
  { version, runs }: Proved,
  { rerunner, outcomes, hidden }: Setting,
): Promise<SuiteCase[] | undefined> {
  const hasPassed = (suiteCase: SuiteCase): boolean => outcomes.get(suiteCase)?.status === "passed";
  const isStillEndless = [...runs.values()].some(({ isEndless, status }) => isEndless && status === "failed");
  const reruns = hidden.map((suiteCase) => ({
    suiteCase,
    patches: version.patches,
    laps: hasPassed(suiteCase) ? LAPS.ample : isStillEndless ? LAPS.some : LAPS.ample / 10,
  }));
  const hiddenRuns = await rerunner.run(reruns);
  const passed = hidden.filter((_, index) => hiddenRuns[index]?.status === "passed");
  if (hidden.some((suiteCase) => hasPassed(suiteCase) && !passed.includes(suiteCase))) return undefined;
  return [
    ...[...runs].flatMap(([suiteCase, { status }]) => (status === "passed" ? suiteCase : [])),
    ...passed,
  ];
}
