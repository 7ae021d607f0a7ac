// A case file that an import is about to write, and its trial on the model solution.
import { join } from "node:path";
import type { RunContext, Verdict } from "../../engine/context.ts";
import type { Case, Location, Section } from "../../model/assignment.ts";
import type { Runner } from "../../runners/protocol.ts";
import { allCases, mapCases } from "../../suite/all-cases.ts";
import { formatProblems } from "../../suite/problem.ts";
import { UsageError } from "../../support/errors.ts";
import { type Files, toBytes } from "../../support/files.ts";
import { type Folder, hasSolution, modelSolution, shownPath } from "../folder.ts";
import { caseProblems, loadProblems, verdictsOn } from "../model-problems.ts";
import { fileHeader, freeCaseName, readNewFiles } from "../new-cases.ts";
import { withTrialSession } from "../session.ts";
import { caseFileYaml, type NewCase } from "../yaml/case-yaml.ts";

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
export const fileOf = ({ stem }: Pick<ImportedFile, "stem">): string => `imported/${stem}.yaml`;

/** All its cases. */
export const casesOf = ({ documents }: ImportedFile): ImportedCase[] =>
  documents.flatMap(({ cases }) => cases);

/** Numbers the cases whose names their section, as it is now, already has. */
export function nameApart({ documents }: ImportedFile, sections: readonly Section[]): void {
  const taken = new Set<string>();
  for (const { section, cases } of documents) {
    for (const { keys } of cases) {
      keys.name = freeCaseName(sections.find(({ id }) => id === section.id) ?? section, keys.name, taken);
      taken.add(keys.name);
    }
  }
}

/** The case file, by its path. */
export function caseFileOf(folder: Folder, imported: ImportedFile): Files {
  const parts = imported.documents
    .filter(({ cases }) => cases.length > 0)
    .map(({ section, cases }) =>
      caseFileYaml(
        section.id,
        cases.map(({ keys }) => keys),
      ),
    );
  const header = fileHeader(folder, join(folder.path, fileOf(imported)), imported.comment);
  return new Map([[fileOf(imported), toBytes(`${header}\n${parts.join("---\n")}`)]]);
}

/** Runs the cases as they will be read from their file, and says why the model solution fails each that it does. */
export async function tryOut(
  imported: ImportedFile,
  folder: Folder,
  runner: Runner,
): Promise<Map<ImportedCase, string>> {
  const { assignment, problems } = readNewFiles(folder, caseFileOf(folder, imported));
  if (!assignment || problems.length > 0)
    throw new UsageError(
      `${fileOf(imported)} would not be valid, so it was not written.\n${formatProblems(problems)}`,
    );
  if (!hasSolution(folder)) return new Map();
  const origins = new Map(casesOf(imported).map((one) => [one.keys.name, one]));
  return withTrialSession(assignment, modelSolution(assignment, folder), runner, async (context) => {
    const unloadable = [...(await loadProblems(context)).values()];
    if (unloadable.length > 0)
      throw new UsageError(
        `Mend the model solution first.\n${formatProblems(unloadable, shownPath(folder.path))}`,
      );
    const [patient, verdicts] = await withTimeToSpare(context);
    for (const { name, cpuSeconds = 0 } of verdicts.keys()) {
      const one = origins.get(name) as ImportedCase;
      if (cpuSeconds > assignment.limits.cpuSeconds)
        one.keys = { ...{ name, "cpu-seconds": cpuSeconds }, ...one.keys };
    }
    const failed = [...(await caseProblems(patient, verdicts))];
    return new Map(
      failed.map(([{ name }, [first]]) => [origins.get(name) as ImportedCase, first?.message ?? ""]),
    );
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
