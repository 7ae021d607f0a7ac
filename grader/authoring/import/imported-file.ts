// A case file that an import is about to write, and its trial on the model solution.
import { join } from "node:path";
import { fullLimit, type RunContext } from "../../engine/context.ts";
import type { Case, Location, Section } from "../../model/assignment.ts";
import type { Runner } from "../../runners/protocol.ts";
import { formatProblems } from "../../suite/problem.ts";
import { UsageError } from "../../support/errors.ts";
import { type Files, toBytes } from "../../support/files.ts";
import { type Folder, hasSolution, modelSolution, shownPath } from "../folder.ts";
import { fileHeader, freeCaseName, readNewFiles } from "../new-cases.ts";
import { verdictsOn, withTrialSession } from "../session.ts";
import { loadProblems, problemsTogether } from "../validate.ts";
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
    const seconds = await secondsNeeded(context);
    for (const [name, one] of origins)
      one.keys = { ...{ name, "cpu-seconds": seconds.get(name) }, ...one.keys };
    const failed = await problemsTogether(withSeconds(context, seconds));
    return new Map(
      [...failed].map(([{ name }, { message }]) => [origins.get(name) as ImportedCase, message]),
    );
  });
}

/** The original has no time limit, so a student gets at least this many times what the model solution needs. */
const HEADROOM = 4;
export const MAX_CPU_SECONDS = 64;

/** The limit for each case that needs more than the usual one, by its name. */
async function secondsNeeded(context: RunContext): Promise<Map<string, number>> {
  const seconds = new Map<string, number>();
  for (;;) {
    const verdicts = await verdictsOn(withSeconds(context, seconds, 1 / HEADROOM));
    const limitOf = ({ name }: Case): number => seconds.get(name) ?? context.assignment.limits.cpuSeconds;
    const slow = [...verdicts].filter(
      ([one, { status }]) => status === "timeout" && one.kind !== "judge" && limitOf(one) < MAX_CPU_SECONDS,
    );
    if (slow.length === 0) return seconds;
    for (const [one] of slow) seconds.set(one.name, limitOf(one) * HEADROOM);
  }
}

function withSeconds(context: RunContext, seconds: ReadonlyMap<string, number>, share = 1): RunContext {
  const { assignment } = context;
  const limited = (one: Case): Case =>
    one.kind === "judge"
      ? one
      : { ...one, cpuSeconds: (seconds.get(one.name) ?? fullLimit(assignment, one)) * share };
  const sections = assignment.sections.map((section) => ({ ...section, cases: section.cases.map(limited) }));
  return { ...context, assignment: { ...assignment, sections } };
}
