import { isStudents, ofCode } from "../../engine/student-tests.ts";
import { gradeWork } from "../../library/grade-work.ts";
import type { Assignment, Section } from "../../model/assignment.ts";
import { publicPart } from "../../model/public-part.ts";
import { edited, type Submission } from "../../model/submission.ts";
import type { Runner } from "../../runners/protocol.ts";
import { allCases, mapCases } from "../../suite/all-cases.ts";
import { toBytes, toText } from "../../support/files.ts";
import { shareOut } from "../session.ts";
import { keyText, type Mutant, makeMutants } from "./make-mutants.ts";
import type { Equivalent } from "./settings.ts";

/** What the public cases made of the solution's mutants. */
export interface MutantAudit {
  /** Those that can be imported. Killing another would prove nothing. */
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
  const tests = allCases(whole).filter(isStudents);
  const assignment = { ...ofCode(whole), policy: undefined };
  const cases = allCases(assignment);
  const isProgram = (file: string): boolean =>
    cases.some((one) => one.kind === "script" && !one.code && one.script === file);
  const mutants = (cases.length > 0 ? [...solution.files] : [])
    .filter(([file]) => file.endsWith(".py") && !tests.some(({ path }) => path === file))
    .flatMap(([file, bytes]) => makeMutants(file, toText(bytes), isProgram(file)));

  const quick = publicPart(await withShortLimit(assignment, solution, runners[0]));
  const failures = await failuresOf(mutants, quick, solution, runners);
  const killed = mutants.filter((_, index) => failures[index] && !failures[index].isLoad);
  const alive = mutants.filter((_, index) => !failures[index]);
  const shown = new Set(allCases(publicPart(assignment)));
  const hidden = mapCases(assignment, (one) => (shown.has(one) ? [] : one));
  const hiddenFailures = await failuresOf(alive, hidden, solution, runners);

  const isAmong = (some: readonly Mutant[], entry: Equivalent): boolean =>
    some.some(({ key }) => keyText(key) === keyText(entry));
  const survivors = alive
    .map((mutant, index) => ({ mutant, caughtHidden: hiddenFailures[index] !== undefined }))
    .filter(
      ({ mutant, caughtHidden }) => caughtHidden || !equivalents.some((entry) => isAmong([mutant], entry)),
    );
  const stale = equivalents.flatMap((entry) =>
    isAmong(alive, entry) ? [] : { entry, isKilled: isAmong(killed, entry) },
  );
  const equivalent = alive.length - survivors.length;
  return { total: killed.length + alive.length, killed: killed.length, equivalent, survivors, stale };
}

/** Mutants get this part of the CPU limit, so that those that loop are cheap. */
const MUTANT_SHARE = 1 / 8;
/** The solution must pass with this much less again, so that no mutant dies of the shorter limit alone. */
const MARGIN = 3;

/** The assignment with a shorter CPU limit, if the solution is well within it; otherwise as it is. */
async function withShortLimit(
  assignment: Assignment,
  solution: Submission,
  runner: Runner,
): Promise<Assignment> {
  const scaled = (share: number): Assignment => ({
    ...mapCases(assignment, (one) => ({ ...one, cpuSeconds: one.cpuSeconds && one.cpuSeconds * share })),
    limits: { ...assignment.limits, cpuSeconds: assignment.limits.cpuSeconds * share },
  });
  // As edited code, so that it is timed on the Python that the mutants get.
  for (const share of [MUTANT_SHARE, MUTANT_SHARE * MARGIN])
    if (!(await firstFailure(scaled(share / MARGIN), edited(solution), runner))) return scaled(share);
  return assignment;
}

/** Where each mutant first fails, if it does. It starts in the section where that is most likely. */
function failuresOf(
  mutants: readonly Mutant[],
  assignment: Assignment,
  solution: Submission,
  runners: readonly Runner[],
) {
  const lastKillers = new Map<string, string>();
  return shareOut(mutants, runners, async ({ key, source }, runner) => {
    const [place, covered] = [`${key.file} ${key.in}`, key.in.replace(/\.__init__$/, "")];
    const rank = ({ id, covers, file }: Section): number =>
      [covers.includes(covered), id === lastKillers.get(place), file === key.file, true].indexOf(true);
    const sections = assignment.sections.toSorted((a, b) => rank(a) - rank(b));
    const files = new Map([...solution.files, [key.file, toBytes(source)]]);
    const failure = await firstFailure({ ...assignment, sections }, edited(solution, files), runner);
    if (failure && !failure.isLoad) lastKillers.set(place, failure.section);
    return failure;
  });
}

async function firstFailure(assignment: Assignment, submission: Submission, runner: Runner) {
  const { sections } = await gradeWork({ assignment, submission }, runner, { stopAtFirstFailure: true });
  return sections.flatMap(({ id, cases }) =>
    cases.flatMap(({ status, failure }) =>
      status === "passed" ? [] : { section: id, isLoad: failure?.kind === "load" },
    ),
  )[0];
}
