import { isStudents, ofCode } from "../../engine/student-tests.ts";
import type { Assignment, Case } from "../../model/assignment.ts";
import { publicPart } from "../../model/public-part.ts";
import type { Submission } from "../../model/submission.ts";
import type { Runner } from "../../runners/protocol.ts";
import { toText } from "../../support/files.ts";
import { mutantGrader, withShortLimit } from "./grade-mutants.ts";
import { keyText, type Mutant, makeMutants } from "./make-mutants.ts";
import { shareOut } from "./pool.ts";
import type { Equivalent } from "./settings.ts";

/** What the public cases made of the solution's mutants. */
export interface MutantAudit {
  /** Those that can be imported. The others count nowhere. */
  total: number;
  killed: number;
  equivalent: number;
  /** `caughtHidden`: a hidden case fails it, so it is not equivalent, whatever the list says. */
  survivors: { mutant: Mutant; caughtHidden: boolean }[];
  /** Entries of equivalent.yaml that excuse no survivor. */
  stale: { entry: Equivalent; isKilled: boolean }[];
}

/** Grades every mutant of the solution on the public cases. */
export async function auditMutants(
  whole: Assignment,
  solution: Submission,
  equivalents: readonly Equivalent[],
  runners: readonly [Runner, ...Runner[]],
): Promise<MutantAudit> {
  const tests = whole.sections.flatMap(({ cases }) => cases.filter(isStudents).map(({ path }) => path));
  const assignment = ofCode(whole);
  const cases = assignment.sections.flatMap((section) => section.cases);
  const programs = new Set(
    cases.flatMap((one) => (one.kind === "script" && one.code === undefined ? one.script : [])),
  );
  const mutants = (cases.length > 0 ? [...solution.files] : [])
    .filter(([file]) => file.endsWith(".py") && !tests.includes(file))
    .flatMap(([file, bytes]) => makeMutants(file, toText(bytes), programs.has(file)));
  const quick = await withShortLimit(assignment, solution, runners[0]);
  const fates = await shareOut(mutants, runners, mutantGrader(publicPart(quick), solution));
  const killed = mutants.filter((_, index) => fates[index] === "killed");
  const alive = mutants.filter((_, index) => fates[index] === "survived");

  const hiddenFates = await shareOut(
    alive,
    runners,
    mutantGrader(
      keepingCases(assignment, (one) => one.hidden || (one.kind === "test" && one.hidesErrors === true)),
      solution,
    ),
  );
  const excused = new Set(equivalents.map(keyText));
  const survivors = alive
    .map((mutant, index) => ({ mutant, caughtHidden: hiddenFates[index] !== "survived" }))
    .filter(({ mutant, caughtHidden }) => caughtHidden || !excused.has(keyText(mutant.key)));

  const [aliveKeys, killedKeys] = [keysOf(alive), keysOf(killed)];
  const stale = equivalents
    .filter((entry) => !aliveKeys.has(keyText(entry)))
    .map((entry) => ({ entry, isKilled: killedKeys.has(keyText(entry)) }));
  const equivalent = alive.length - survivors.length;
  return { total: killed.length + alive.length, killed: killed.length, equivalent, survivors, stale };
}

const keysOf = (mutants: readonly Mutant[]): Set<string> => new Set(mutants.map(({ key }) => keyText(key)));

/** The assignment with only some of its cases. */
export function keepingCases(assignment: Assignment, isKept: (testCase: Case) => boolean): Assignment {
  const sections = assignment.sections.map((section) => ({
    ...section,
    cases: section.cases.filter(isKept),
  }));
  return { ...assignment, sections };
}
