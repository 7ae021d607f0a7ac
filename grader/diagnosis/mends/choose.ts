// From the drafts that were proved to the mends that are told.
import type { Assignment } from "../../model/assignment.ts";
import { total } from "../../model/points.ts";
import type { CaseResult } from "../../model/result.ts";
import type { Mend } from "./mend.ts";
import { messageOf, stepOf } from "./messages.ts";
import type { Entry, Rehearser } from "./rehearser.ts";
import { keyOf, type Proved } from "./search.ts";
import { LAPS } from "./survey.ts";

interface Setting {
  assignment: Assignment;
  rehearser: Rehearser;
  /** How each case went in the grade, if it was run. */
  outcomes: ReadonlyMap<Entry, CaseResult | undefined>;
  hidden: readonly Entry[];
}

const pointsOf = (entries: readonly Entry[]): number => total(entries, ({ testCase }) => testCase.points);

/** The drafts that lead to one, without the student's own. */
const chainOf = (proved: Proved): Proved[] => (proved.parent ? [...chainOf(proved.parent), proved] : []);

/** One mend for each slip: where two edits pass the same cases, the one that needs fewer others, or passes more. */
export async function chosenMends(found: readonly Proved[], setting: Setting): Promise<Mend[]> {
  const { assignment, outcomes } = setting;
  const told = found.map((proved) => {
    const chain = chainOf(proved);
    const steps = chain.flatMap(({ draft }) => stepOf(draft, assignment.mends === "full") ?? []);
    // An edit is told with the next if it passes nothing by itself, or if they are on one line.
    const isApart = ({ fixed }: Proved, index: number): boolean =>
      fixed.length > 0 &&
      (steps[index]?.line !== steps[index + 1]?.line || steps[index]?.file !== steps[index + 1]?.file);
    const start = chain.slice(0, -1).findLastIndex(isApart) + 1;
    return {
      proved,
      steps,
      start,
      base: chain[start - 1],
      fixed: chain.slice(start).flatMap(({ fixed }) => fixed),
    };
  });
  const mends = new Map<string, Mend>();
  const taken = new Set<Proved>();
  const claimed = new Set<Entry>();

  told.sort(
    (a, b) => a.start - b.start || pointsOf(b.fixed) - pointsOf(a.fixed) || a.steps.length - b.steps.length,
  );
  for (const { proved, steps, start, base, fixed } of told) {
    const { draft } = proved;
    const isNew = fixed.filter((entry) => !claimed.has(entry)).length * 2 > fixed.length;
    const first = steps[start];
    if (!isNew || !first || !draft.parent || !draft.attempt || (base && !taken.has(base))) continue;
    const passing = await passingWith(proved, setting);
    if (!passing) continue;
    taken.add(proved);
    const graded = passing.filter((entry) => outcomes.get(entry));
    const gained = graded.filter((entry) => !claimed.has(entry) && outcomes.get(entry)?.status !== "passed");
    for (const entry of [...gained, ...fixed]) claimed.add(entry);
    const fixes = gained.map(({ section, testCase }) => ({ section: section.id, name: testCase.name }));
    const key = keyOf(draft.parent, draft.attempt);
    mends.get(key)?.fixes.push(...fixes);
    if (mends.has(key) || fixes.length === 0) continue;
    mends.set(key, {
      file: first.file,
      line: first.line,
      kind: first.kind,
      message: messageOf(steps.slice(start), steps.slice(0, start), fixed.length),
      diff: draft.diff,
      score: total(assignment.sections, (section) =>
        pointsOf(graded.filter((entry) => entry.section === section)),
      ),
      fixes,
    });
  }
  return [...mends.values()];
}

/** Every case that passes on a draft, or nothing if it breaks a hidden one. */
async function passingWith(
  { draft, runs }: Proved,
  { rehearser, outcomes, hidden }: Setting,
): Promise<Entry[] | undefined> {
  const hasPassed = (entry: Entry): boolean => outcomes.get(entry)?.status === "passed";
  const isStillEndless = [...runs.values()].some(({ isEndless, status }) => isEndless && status === "failed");
  const takes = hidden.map((entry) => ({
    entry,
    patches: draft.patches,
    laps: hasPassed(entry) ? LAPS.ample : isStillEndless ? LAPS.some : LAPS.ample / 10,
  }));
  const hiddenRuns = await rehearser.run(takes);
  const passed = hidden.filter((_, index) => hiddenRuns[index]?.status === "passed");
  if (hidden.some((entry) => hasPassed(entry) && !passed.includes(entry))) return undefined;
  return [...[...runs].flatMap(([entry, { status }]) => (status === "passed" ? entry : [])), ...passed];
}
