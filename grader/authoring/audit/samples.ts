import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { locateSubmission } from "../../intake/locate.ts";
import { gradeWork } from "../../library/grade-work.ts";
import type { Assignment } from "../../model/assignment.ts";
import { total } from "../../model/points.ts";
import type { CaseResult, Result } from "../../model/result.ts";
import type { Runner } from "../../runners/protocol.ts";
import { type Problem, reporterTo, SuiteError } from "../../suite/problem.ts";
import { type Folder, shownPath } from "../folder.ts";
import { shareOut } from "../session.ts";
import { sampleFiles } from "./sample-edits.ts";
import { readSampleBugs, type SampleBug, type Settings } from "./settings.ts";

/** A folder of sample submissions. */
export interface Samples {
  path: string;
  names: string[];
  bugs: Map<string, SampleBug>;
}

/** What one sample is charged. */
export interface Charge {
  name: string;
  /** Its name says that it has no bug. */
  isCorrect: boolean;
  bug?: SampleBug;
  /** The points lost in each section that lost any. */
  losses: { section: string; points: number }[];
  total: number;
  /** The part of `total` that is neither in the bug's own section nor in a shared one. */
  outside: number;
  failsPublic: boolean;
  /** The banned features that it uses. */
  violations: { rule: string; zeroes: boolean }[];
}

/** Lists the samples in the folder that the settings name, or gives nothing if there is no such folder. */
export function readSamples(
  folder: Folder,
  { samples }: Settings,
  assignment: Assignment,
): Samples | undefined {
  const path = samples && resolve(folder.path, "audit", samples);
  if (!path || !existsSync(path)) return undefined;
  const entries = readdirSync(path, { withFileTypes: true }).filter(({ name }) => !name.startsWith("."));
  const files = entries.flatMap(({ name }) =>
    /^samples\.ya?ml$/.test(name) ? [[name, readFileSync(join(path, name))] as const] : [],
  );
  const problems: Problem[] = [];
  const bugs = readSampleBugs(new Map(files), assignment, reporterTo(problems));
  if (problems.length > 0) throw new SuiteError(problems, shownPath(path));
  const folders = entries.filter((entry) => entry.isDirectory()).map(({ name }) => name);
  const edited = [...bugs].filter(([, { base }]) => base !== undefined).map(([name]) => name);
  return { path, names: [...new Set([...folders, ...edited])].sort(), bugs };
}

/** Grades every sample on all the cases. */
export function chargeSamples(
  assignment: Assignment,
  { path, names, bugs }: Samples,
  sharedSections: readonly string[],
  runners: readonly Runner[],
): Promise<Charge[]> {
  return shareOut(names, runners, async (name, runner) => {
    const submission = locateSubmission(assignment, name, await sampleFiles(path, bugs, name));
    const result = await gradeWork({ assignment, submission }, runner, { mends: "never" });
    return chargeOf(result, bugs.get(name), sharedSections);
  });
}

const sum = (cases: readonly CaseResult[]): number => total(cases, ({ points }) => points);

function chargeOf(result: Result, bug: SampleBug | undefined, shared: readonly string[]): Charge {
  const failed = result.sections
    .map(({ id, cases }) => ({
      id,
      cases: cases.filter(({ status, points }) => status !== "passed" && points > 0),
    }))
    .filter(({ cases }) => cases.length > 0);
  const elsewhere = failed.filter(({ id }) => id !== bug?.section && !shared.includes(id));
  return {
    name: result.submission,
    isCorrect: /^correct(-|$)/.test(result.submission),
    bug,
    losses: failed.map(({ id, cases }) => ({ section: id, points: sum(cases) })),
    total: sum(failed.flatMap(({ cases }) => cases)),
    outside: sum(elsewhere.flatMap(({ cases }) => cases)),
    failsPublic: failed.some(({ cases }) => cases.some(({ hidden }) => !hidden)),
    violations: result.violations.map(({ rule, severity }) => ({ rule, zeroes: severity === "zero" })),
  };
}
