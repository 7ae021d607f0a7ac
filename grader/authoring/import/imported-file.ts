// A case file that an import is about to write, and its trial on the model solution.
import { join } from "node:path";
import type { RunContext, Verdict } from "../../engine/context.ts";
import type { Assignment, Case, Location, Section } from "../../model/assignment.ts";
import type { Runner } from "../../runners/protocol.ts";
import { allCases, mapCases } from "../../suite/all-cases.ts";
import { formatProblems, type Report } from "../../suite/problem.ts";
import { UsageError } from "../../support/errors.ts";
import { type Files, toBytes } from "../../support/files.ts";
import { type Folder, hasSolution, modelSolution, shownPath } from "../folder.ts";
import { caseProblems, loadProblems, verdictsOn } from "../model-problems.ts";
import { fileHeader, freeCaseName, readNewFiles, sectionNamed } from "../new-cases.ts";
import { withTrialSession } from "../session.ts";
import { caseFileYaml, type NewCase } from "../yaml/case-yaml.ts";
import type { Course } from "./course.ts";

/** The flags of `import`. */
export interface ImportOptions {
  section?: string;
  /** The program that `.stdin` files are typed into. */
  main?: string;
  /** The installed Python to copy pytest from. */
  python?: string;
}

/** An import that is under way. `folder` and `assignment` are as it has left them so far. */
export interface ImportJob extends ImportOptions {
  course: Course;
  folder: Folder;
  assignment: Assignment;
  runner: Runner;
  /** The path and line of all data that an `Importer` has made cases of, or refused. */
  taken: [string, number][];
  report: Report;
  notes: string[];
}

/** A case, and the place in the course's files that it comes from. */
export interface ImportedCase {
  keys: NewCase;
  at: Location;
  /** Its runner passes the model solution, whatever score it then sets. */
  hasPartialCredit?: boolean;
}

/** What one of the course's files becomes. */
export interface ImportedFile {
  /** Its path under `imported/`, without the ending. */
  stem: string;
  comment: string;
  documents: { section: Section; cases: ImportedCase[] }[];
  /** The names of the cases that call nothing which a section covers. */
  unplaced?: string[];
}

/** Its path in the assignment. */
export const fileOf = (stem: string): string => `imported/${stem}.yaml`;

/** The case file, by its path. */
export function caseFileOf(folder: Folder, { stem, comment, documents }: ImportedFile): Files {
  const parts = documents.flatMap(({ section, cases }) =>
    cases.length > 0
      ? caseFileYaml(
          section.id,
          cases.map(({ keys }) => keys),
        )
      : [],
  );
  const header = fileHeader(folder, join(folder.path, fileOf(stem)), comment);
  return new Map([[fileOf(stem), toBytes(`${header}\n${parts.join("---\n")}`)]]);
}

/** Gives the cases free names, runs them as they will be read, and sets the time and weight that the model solution calls for. */
export async function tryOut(imported: ImportedFile, folder: Folder, job: ImportJob): Promise<void> {
  const [path, origins] = [fileOf(imported.stem), new Map<string, ImportedCase>()];
  for (const { section, cases } of imported.documents) {
    for (const one of cases) {
      one.keys.name = freeCaseName(sectionNamed(job.assignment, section.id), one.keys.name, origins);
      origins.set(one.keys.name, one);
    }
  }
  const { assignment, problems } = readNewFiles(folder, caseFileOf(folder, imported));
  if (!assignment || problems.length > 0)
    throw new UsageError(`${path} would not be valid, so it was not written.\n${formatProblems(problems)}`);
  if (!hasSolution(folder)) return;
  await withTrialSession(assignment, modelSolution(assignment, folder), job.runner, async (context) => {
    const unloadable = formatProblems([...(await loadProblems(context)).values()], shownPath(folder.path));
    if (unloadable) throw new UsageError(`Mend the model solution first.\n${unloadable}`);
    const [patient, verdicts] = await withTimeToSpare(context);
    const failed = await caseProblems(patient, verdicts);
    for (const testCase of verdicts.keys()) {
      const one = origins.get(testCase.name) as ImportedCase;
      const { name, weight, ...keys } = one.keys;
      const [problem] = weight === 0 ? [] : (failed.get(testCase) ?? []);
      // No student pays for a case that the model solution fails before someone has looked at it.
      const isWithdrawn = problem && !one.hasPartialCredit;
      one.keys = { name, weight: isWithdrawn ? 0 : weight, "cpu-seconds": testCase.cpuSeconds, ...keys };
      const fix = isWithdrawn
        ? `It was imported with "weight: 0". Make the two agree, then give it "weight: ${weight ?? 1}" in ${path}.`
        : `It keeps its points, as on Gradescope. If they cannot be earned, give it "weight: 0" in ${path}.`;
      if (problem) job.report({ at: one.at, message: problem.message, fix });
    }
  });
}

/** The original has no time limit, so a student gets at least this many times what the model solution needs. */
const HEADROOM = 4;
export const MAX_CPU_SECONDS = 64;

/** The cases with the time that a student gets for each, and their verdicts with a part of that. */
async function withTimeToSpare(context: RunContext): Promise<[RunContext, Map<Case, Verdict>]> {
  // One case that hangs takes no time from the others.
  const limits = { ...context.assignment.limits, sectionSeconds: Number.POSITIVE_INFINITY };
  const limitOf = (one: Case): number => one.cpuSeconds ?? limits.cpuSeconds;
  for (let assignment = { ...context.assignment, limits }; ; ) {
    const hurried = mapCases(assignment, (one) =>
      one.kind === "judge" || limitOf(one) >= MAX_CPU_SECONDS
        ? one
        : { ...one, cpuSeconds: limitOf(one) / HEADROOM },
    );
    const found = [...(await verdictsOn({ ...context, assignment: hurried }))];
    const byName = new Map(found.map(([{ name }, verdict]) => [name, verdict]));
    const isSlow = (one: Case): boolean =>
      byName.get(one.name)?.status === "timeout" && one.kind !== "judge" && limitOf(one) < MAX_CPU_SECONDS;
    const cases = allCases(assignment);
    if (!cases.some(isSlow))
      return [
        { ...context, assignment },
        new Map(cases.map((one) => [one, byName.get(one.name) as Verdict])),
      ];
    assignment = mapCases(assignment, (one) =>
      isSlow(one) ? { ...one, cpuSeconds: limitOf(one) * HEADROOM } : one,
    );
  }
}
