// A case file that an import is about to write, and its trial on the model solution.
import { join } from "node:path";
import { compileSteps } from "../../engine/compile-steps.ts";
import type { RunContext } from "../../engine/context.ts";
import { runCase } from "../../engine/run-case.ts";
import type { Case, Location, Section } from "../../model/assignment.ts";
import type { Runner } from "../../runners/protocol.ts";
import type { Problem } from "../../suite/problem.ts";
import { type Files, toBytes } from "../../support/files.ts";
import { type Folder, hasSolution, modelSolution } from "../folder.ts";
import { fileHeader, freeCaseName, readNewFiles } from "../new-cases.ts";
import { withSession } from "../session.ts";
import { caseProblems, loadProblems } from "../validate.ts";
import { caseFileYaml, type NewCase } from "../yaml/case-yaml.ts";
import { STAND_INS } from "./translator.ts";

/** A case, and the place in the course's files that it comes from. */
export interface ImportedCase {
  keys: NewCase;
  at: Location;
  /** The test that it is made of, where one test gives several cases. */
  test?: string;
}

/** What one of the course's files becomes. */
export interface ImportedFile {
  /** Its path under `imported/`, without the ending. */
  stem: string;
  comment: string;
  documents: { section: Section; hidden?: boolean; setUp?: string; cases: ImportedCase[] }[];
}

/** Why a case cannot stand as it is. One that `isUnsound` does not even read back. */
export interface Objection extends Omit<Problem, "at"> {
  isUnsound?: true;
  isTimeout?: boolean;
}

/** The file that a draft becomes. */
export const fileOf = ({ stem }: Pick<ImportedFile, "stem">): string => `imported/${stem}.yaml`;

/** All the cases of a draft. */
export const casesOf = ({ documents }: ImportedFile): ImportedCase[] =>
  documents.flatMap(({ cases }) => cases);

/** Numbers the cases whose names their section already has. */
export function nameApart({ documents }: ImportedFile): void {
  const taken = new Set<string>();
  for (const { section, cases } of documents) {
    for (const { keys } of cases) {
      keys.name = freeCaseName(section, keys.name, taken);
      taken.add(keys.name);
    }
  }
}

/** The case file, and the stand-ins if it needs them and the assignment lacks them. */
export function filesOf(folder: Folder, draft: ImportedFile): Files {
  const parts = draft.documents
    .filter(({ cases }) => cases.length > 0)
    .map(({ section, hidden, setUp, cases }) =>
      caseFileYaml(
        section.id,
        cases.map(({ keys }) => keys),
        { hidden: hidden || undefined, "set-up": setUp ? `${setUp}\n` : undefined },
      ),
    );
  const text = `${fileHeader(folder, join(folder.path, fileOf(draft)), draft.comment)}\n${parts.join("---\n")}`;
  const files = new Map([[fileOf(draft), toBytes(text)]]);
  for (const [name, source] of Object.entries(STAND_INS))
    if (text.includes(name) && !folder.files.has(`provided/${name}.py`))
      files.set(`provided/${name}.py`, toBytes(source));
  return files;
}

/** Runs each case as it will be read from its file. One that needs more time than the limit is given it. */
export async function objectionsTo(
  draft: ImportedFile,
  folder: Folder,
  runner: Runner,
): Promise<Map<ImportedCase, Objection>> {
  const { assignment: whole, problems } = readNewFiles(folder, filesOf(folder, draft));
  const uncompiled = whole ? await compileSteps(whole, runner) : [];
  problems.push(...uncompiled);
  const compiles = (one: Case): boolean =>
    one.kind !== "steps" ||
    !one.steps.some(({ statement: { at, source } }) =>
      uncompiled.some(
        ({ at: { file, line } }) =>
          file === at?.file && line >= at.line && line < at.line + source.split("\n").length,
      ),
    );
  const sections =
    whole?.sections.map((section) => ({ ...section, cases: section.cases.filter(compiles) })) ?? [];
  const assignment = whole && { ...whole, sections };
  const read = new Map(
    sections.flatMap((section) => section.cases.map((one) => [one.name, [section, one] as const])),
  );
  const objections = new Map<ImportedCase, Objection>();
  for (const [index, one] of casesOf(draft)
    .filter(({ keys }) => !read.has(keys.name))
    .entries()) {
    const { message = "It does not read back.", fix = "" } = problems[index] ?? problems[0] ?? {};
    objections.set(one, { message, fix, isUnsound: true });
  }
  if (!assignment || !hasSolution(folder)) return objections;
  await withSession(assignment, modelSolution(assignment, folder), runner, async (context) => {
    const unloadable = await loadProblems(context);
    for (const one of casesOf(draft)) {
      const [section, testCase] = read.get(one.keys.name) ?? [];
      if (!section || !testCase) continue;
      const broken = testCase.kind === "script" ? undefined : unloadable.get(section.file);
      if (broken) throw new BrokenSolution(broken);
      const objection = await tryCase(context, section, testCase, one);
      if (objection) objections.set(one, objection);
    }
  });
  return objections;
}

/** The model solution does not load, so nothing can be learnt from it. */
export class BrokenSolution extends Error {
  readonly problem: Problem;

  constructor(problem: Problem) {
    super(problem.message);
    this.problem = problem;
  }
}

/** The original has no time limit, so a student gets at least this many times what the model solution needs. */
const HEADROOM = 4;
const MAX_CPU_SECONDS = 60;

async function tryCase(
  context: RunContext,
  section: Section,
  testCase: Case,
  draft: ImportedCase,
): Promise<Objection | undefined> {
  const usual = context.assignment.limits.cpuSeconds;
  let cpuSeconds = usual;
  while (testCase.kind !== "judge") {
    const { status } = await runCase(context, section, { ...testCase, cpuSeconds: cpuSeconds / HEADROOM });
    if (status !== "timeout") break;
    if (cpuSeconds >= MAX_CPU_SECONDS)
      return { message: `The model solution does not finish "${testCase.name}".`, fix: "", isTimeout: true };
    cpuSeconds = Math.min(cpuSeconds * HEADROOM, MAX_CPU_SECONDS);
  }
  const { name, ...rest } = draft.keys;
  if (cpuSeconds > usual) draft.keys = { name, "cpu-seconds": cpuSeconds, ...rest };
  return (await caseProblems(context, section, { ...testCase, cpuSeconds }))[0];
}
