// From the versions that were proved to the mends that are told.
import type { Assignment } from "../../model/assignment.ts";
import { total } from "../../model/points.ts";
import type { CaseResult } from "../../model/result.ts";
import { type CodeVersion, keyOf } from "./code-version.ts";
import type { Mend } from "./mend.ts";
import { type Change, changeOf, messageOf } from "./messages.ts";
import type { Proved } from "./proof.ts";
import type { Rerunner, SuiteCase } from "./rerunner.ts";
import { LAPS } from "./survey.ts";

interface Setting {
  assignment: Assignment;
  rerunner: Rerunner;
  /** How each case went in the grade, if it was run. */
  outcomes: ReadonlyMap<SuiteCase, CaseResult | undefined>;
  hidden: readonly SuiteCase[];
}

export const pointsOf = (cases: readonly SuiteCase[]): number =>
  total(cases, ({ testCase }) => testCase.points);

/** The edits that lead to a version, earliest first. */
const changesOf = (version: CodeVersion | undefined, isFull: boolean): Change[] =>
  version ? [...changesOf(version.parent, isFull), changeOf(version, isFull) ?? []].flat() : [];

const nameOf = ({ section, testCase }: SuiteCase): Mend["fixes"][number] => ({
  section: section.id,
  name: testCase.name,
});

const isSameLine = (a?: Change, b?: Change): boolean => a?.file === b?.file && a?.line === b?.line;

/** One mend for each slip: where two edits pass the same cases, the one that needs fewer others, or passes more. */
export async function chosenMends(found: readonly Proved[], setting: Setting): Promise<Mend[]> {
  const { assignment, outcomes } = setting;
  const told = found.map((proved) => {
    const changes = changesOf(proved.version, assignment.mends === "full");
    let { base, fixed } = proved;
    const startOf = (): number => base?.version.patches.length ?? 0;
    // Two mends of one line are told as one.
    while (base?.base && isSameLine(changes[startOf() - 1], changes[startOf()]))
      [base, fixed] = [base.base, [...base.fixed, ...fixed]];
    return { proved, changes, start: startOf(), base: base?.base && base, fixed };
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
    const fixes = gained.map(nameOf);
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
      advances: [...proved.past].filter((one) => !passing.includes(one)).map(nameOf),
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
