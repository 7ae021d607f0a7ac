import { gradeWork } from "../../library/grade-work.ts";
import type { Assignment, Section } from "../../model/assignment.ts";
import type { CaseResult, Result } from "../../model/result.ts";
import { edited, type Submission } from "../../model/submission.ts";
import type { Runner } from "../../runners/protocol.ts";
import { toBytes } from "../../support/files.ts";
import type { Mutant } from "./make-mutants.ts";

/** `unloadable`: it does not compile, or crashes on import, so that killing it would prove nothing. */
export type Fate = "killed" | "survived" | "unloadable";

/** Tells what a set of cases makes of one mutant. */
export type MutantGrader = (mutant: Mutant, runner: Runner) => Promise<Fate>;

/** Mutants get this part of the CPU limit, so that those that loop are cheap. */
const MUTANT_SHARE = 1 / 8;
/** The solution must pass with this much less again, so that no mutant dies of the shorter limit alone. */
const MARGIN = 3;

/** The assignment with a shorter CPU limit, if the solution is well within it; otherwise as it is. */
export async function withShortLimit(
  assignment: Assignment,
  solution: Submission,
  runner: Runner,
): Promise<Assignment> {
  // As edited code, so that it is timed on the Python that the mutants get.
  for (const share of [MUTANT_SHARE, MUTANT_SHARE * MARGIN]) {
    const trial = scaled(assignment, share / MARGIN);
    const result = await gradeWork({ assignment: trial, submission: edited(solution) }, runner, {
      stopAtFirstFailure: true,
    });
    if (!firstFailure(result)) return scaled(assignment, share);
  }
  return assignment;
}

function scaled(assignment: Assignment, share: number): Assignment {
  const limits = { ...assignment.limits, cpuSeconds: assignment.limits.cpuSeconds * share };
  const sections = assignment.sections.map((section) => ({
    ...section,
    cases: section.cases.map((one) => ({ ...one, cpuSeconds: one.cpuSeconds && one.cpuSeconds * share })),
  }));
  return { ...assignment, limits, sections };
}

/** Makes a grader that stops at a mutant's first failing case, and starts where that is most likely to be. */
export function mutantGrader(assignment: Assignment, solution: Submission): MutantGrader {
  const lastKillers = new Map<string, string>();

  return async ({ key, source }, runner) => {
    const place = `${key.file} ${key.in}`;
    const covered = key.in.replace(/\.__init__$/, "");
    const rank = ({ id, covers, file }: Section): number =>
      [covers.includes(covered), id === lastKillers.get(place), file === key.file, true].indexOf(true);
    const ordered = {
      ...assignment,
      policy: undefined,
      sections: assignment.sections.toSorted((a, b) => rank(a) - rank(b)),
    };
    const files = new Map([...solution.files, [key.file, toBytes(source)]]);
    const result = await gradeWork({ assignment: ordered, submission: edited(solution, files) }, runner, {
      stopAtFirstFailure: true,
    });
    const failed = firstFailure(result);
    if (!failed) return "survived";
    if (failed.failure?.kind === "load") return "unloadable";
    lastKillers.set(place, failed.section);
    return "killed";
  };
}

function firstFailure({ sections }: Result): (CaseResult & { section: string }) | undefined {
  const failed = sections.flatMap(({ id, cases }) =>
    cases.filter(({ status }) => status !== "passed").map((one) => ({ ...one, section: id })),
  );
  return failed.find(({ status }) => status !== "skipped") ?? failed[0];
}
