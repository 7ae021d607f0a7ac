import { compileSteps } from "../engine/compile-steps.ts";
import { DEFAULT_SEED, type RunContext, type Verdict } from "../engine/context.ts";
import { describeMissing } from "../engine/explain/raised.ts";
import { loadFiles } from "../engine/load-files.ts";
import { underOtherSeeds } from "../engine/recording/other-seeds.ts";
import { runCase } from "../engine/run-case.ts";
import { scanPolicy } from "../engine/scan-policy.ts";
import { ofCode, runStudentTests } from "../engine/student-tests.ts";
import type { Assignment, Case, Section } from "../model/assignment.ts";
import type { Failure } from "../model/failure.ts";
import type { Submission } from "../model/submission.ts";
import { checksSomething, waysOf } from "../model/ways.ts";
import type { Runner } from "../runners/protocol.ts";
import { BUILT_INS } from "../suite/built-ins.ts";
import { parseAssignment } from "../suite/parse-assignment.ts";
import type { Problem } from "../suite/problem.ts";
import { readEquivalents, readSettings } from "./audit/settings.ts";
import { emptyWorkProblems } from "./empty-work.ts";
import { failureSummary } from "./failure-summary.ts";
import { type Folder, hasSolution, modelSolution } from "./folder.ts";
import { verdictsOn, withSession } from "./session.ts";

/** All that is wrong with an assignment's folder. */
export interface Validation {
  /** As much of it as could be read. */
  assignment?: Assignment;
  problems: Problem[];
}

/** Checks every file, and runs each case that is free of problems against the model solution, if there is one. */
export async function validate(folder: Folder, runner: Runner): Promise<Validation> {
  const { problems, soundPart, assignment = soundPart } = parseAssignment(folder.files, folder.judges);
  if (!assignment) return { problems };
  readSettings(folder.files, assignment, (problem) => problems.push(problem));
  readEquivalents(folder.files, (problem) => problems.push(problem));
  const uncompiled = await compileSteps(assignment, runner);
  problems.push(...uncompiled);
  if (hasSolution(folder) && uncompiled.length === 0)
    problems.push(...(await solutionProblems(assignment, modelSolution(assignment, folder), runner)));
  if (problems.length === 0) problems.push(...(await emptyWorkProblems(assignment, folder, runner)));
  return { assignment, problems };
}

/** Each way in which the model solution falls short of full marks, at the line that it fails. */
export async function solutionProblems(
  assignment: Assignment,
  solution: Submission,
  runner: Runner,
): Promise<Problem[]> {
  const problems = await codeProblems(ofCode(assignment), solution, runner);
  const setting = { assignment, submission: solution, seed: DEFAULT_SEED };
  for (const [{ name, at }, { failure }] of await runStudentTests(setting, assignment.sections, runner)) {
    const fix = "Mend the model tests in solution/, or remove the case.";
    if (failure) problems.push({ at, message: `The model tests fail "${name}": ${failure.reason}`, fix });
  }
  return problems;
}

function codeProblems(assignment: Assignment, solution: Submission, runner: Runner): Promise<Problem[]> {
  return withSession(assignment, solution, runner, async (context) => {
    const banned = await banProblems(context);
    const unloadable = await loadProblems(context);
    const problems = [...unloadable.values(), ...banned];
    const sections = assignment.sections.map((section) => ({
      ...section,
      cases: section.cases.filter(({ kind }) => kind === "test" && !unloadable.has(section.file)),
    }));
    // A course's own tests run a file at a time.
    if (sections.some(({ cases }) => cases.length > 0))
      problems.push(
        ...(await problemsTogether({ ...context, assignment: { ...assignment, sections } })).values(),
      );
    for (const section of assignment.sections) {
      let timeouts = 0;
      // The solution must pass every way of an `either`, or a mistake in a later one would go unseen.
      for (const testCase of section.cases.flatMap((one): Case[] =>
        one.kind === "steps" ? waysOf(one) : one.kind === "test" ? [] : [one],
      )) {
        if ((unloadable.has(section.file) && testCase.kind !== "script") || timeouts >= MAX_TIMEOUTS)
          continue;
        const verdicts = await failuresOf(context, section, testCase);
        timeouts += verdicts.filter(({ status }) => status === "timeout").length;
        problems.push(...verdicts.map((verdict) => caseProblem(testCase, verdict)));
        if (verdicts.length === 0) problems.push(...(await luckProblems(context, section, testCase)));
      }
    }
    return problems;
  });
}

/** Runs all the cases in one go, and gives a problem for each that the open model solution fails, by chance too. */
export async function problemsTogether(context: RunContext): Promise<Map<Case, Problem>> {
  const problems = new Map<Case, Problem>();
  const isRandom = usesRandom(context) || JSON.stringify(context.assignment.tests ?? "").includes("random");
  for (const seeded of [context, ...(isRandom ? underOtherSeeds(context) : [])]) {
    for (const [testCase, verdict] of await verdictsOn(seeded)) {
      if (verdict.status === "passed" || problems.has(testCase)) continue;
      if (seeded === context) problems.set(testCase, caseProblem(testCase, verdict));
      else if (testCase.kind !== "judge") problems.set(testCase, luckProblem(testCase, verdict, seeded));
    }
  }
  return problems;
}

/** After this many in a section, waiting for more tells nothing new. */
const MAX_TIMEOUTS = 2;

/** For each file that cases import and the solution cannot load: why. */
export async function loadProblems(context: RunContext): Promise<Map<string, Problem>> {
  const imported = context.assignment.sections.filter(({ cases }) =>
    cases.some(({ kind }) => kind !== "script"),
  );
  const loaded = [...(await loadFiles(context))].filter(([path]) =>
    imported.some(({ file }) => file === path),
  );
  return new Map(
    loaded.flatMap(([file, { failure }]) => (failure ? [[file, loadProblem(file, failure)]] : [])),
  );
}

function loadProblem(file: string, failure: Failure): Problem {
  const place = failure.trace?.at(-1);
  const at = { file: `solution/${place?.file ?? file}`, line: place?.line ?? 1, column: 1 };
  return { at, message: failureSummary(failure), fix: failure.advice ?? "Mend the model solution." };
}

async function banProblems(context: RunContext): Promise<Problem[]> {
  return (await scanPolicy(context)).violations
    .filter(({ severity }) => severity === "zero")
    .map(({ file, line, name, rule }) => ({
      at: { file: `solution/${file}`, line, column: 1 },
      message: `The model solution breaks the policy (${name}), so it would score 0.`,
      fix: `Rewrite the line, or change the rule "${rule}" in assignment.yaml.`,
    }));
}

/** A wrong value or output leaves the later steps meaningful, so they are checked too. */
async function failuresOf(context: RunContext, section: Section, testCase: Case): Promise<Verdict[]> {
  const verdict = await runCase(context, section, testCase);
  if (verdict.status === "passed") return [];
  if (verdict.status !== "failed" || testCase.kind !== "steps") return [verdict];
  const steps = testCase.steps.map((step, index) =>
    index === verdict.step ? { ...step, isOptional: true as const } : step,
  );
  return [verdict, ...(await failuresOf(context, section, { ...testCase, steps }))];
}

function caseProblem(testCase: Case, { status, failure, step }: Verdict): Problem {
  const failing = testCase.kind === "steps" ? testCase.steps[step ?? -1] : undefined;
  const { at } = failing ?? testCase;
  const message = `The model solution fails "${testCase.name}": ${failure ? failureSummary(failure) : status}`;
  if (failure?.missing) {
    const lack = describeMissing(failure.missing, "It");
    return {
      at,
      message: `The model solution fails "${testCase.name}": ${lack}`,
      fix: missingNameFix(failure),
    };
  }
  if (failure?.kind === "exception" && failing && !failing.setUp && !checksSomething(failing)) {
    return {
      at,
      message,
      fix: 'If it should raise, add "raises", or run "shipshape cases record". If not, correct the line.',
    };
  }
  const fix =
    status === "failed" && testCase.kind !== "judge" && testCase.kind !== "test"
      ? 'Correct the expectation or the solution. "shipshape cases record --update" takes the solution\'s answer.'
      : "Correct the case or the solution.";
  return { at, message, fix };
}

/** A student is told to rename their function. Here the slip is more likely in the case. */
function missingNameFix({ missing, advice = "" }: Failure): string {
  if (missing?.owner === "NoneType") return advice;
  if (missing?.closest) return `Did you mean "${missing.closest}"?`;
  if (BUILT_INS.has(missing?.name ?? ""))
    return "Add it to the solution. It is taken for the student's own, since a section covers it or the case uses nothing else.";
  return "Correct the name, or add it to the solution.";
}

const usesRandom = ({ submission }: RunContext): boolean =>
  [...submission.files.values()].some((bytes) => Buffer.from(bytes).includes("random"));

async function luckProblems(context: RunContext, section: Section, testCase: Case): Promise<Problem[]> {
  for (const reseeded of usesRandom(context) && testCase.kind !== "judge" ? underOtherSeeds(context) : []) {
    const verdict = await runCase(reseeded, section, testCase);
    if (verdict.status !== "passed") return [luckProblem(testCase, verdict, reseeded)];
  }
  return [];
}

const luckProblem = (testCase: Case, verdict: Verdict, { seed }: RunContext): Problem => ({
  ...caseProblem(testCase, verdict),
  message: `The model solution passes "${testCase.name}" only by chance: it fails with --seed ${seed}.`,
  fix: "Expect only what holds for every random choice.",
});
