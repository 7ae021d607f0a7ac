// Where the model solution falls short of full marks, in words for staff.
import { DEFAULT_SEED, type RunContext, type Verdict } from "../engine/context.ts";
import { describeMissing } from "../engine/explain/raised.ts";
import { loadFiles } from "../engine/load-files.ts";
import { underOtherSeeds } from "../engine/recording/other-seeds.ts";
import { runCase } from "../engine/run-case.ts";
import { runSections } from "../engine/run-sections.ts";
import { scanPolicy } from "../engine/scan-policy.ts";
import { ofCode, runStudentTests } from "../engine/student-tests.ts";
import type { Assignment, Case, Section } from "../model/assignment.ts";
import type { Failure } from "../model/failure.ts";
import { showValue } from "../model/show-value.ts";
import type { Submission } from "../model/submission.ts";
import { checksSomething, waysOf } from "../model/ways.ts";
import type { Runner } from "../runners/protocol.ts";
import { mapCases } from "../suite/all-cases.ts";
import { BUILT_INS } from "../suite/built-ins.ts";
import type { Problem } from "../suite/problem.ts";
import { toText } from "../support/files.ts";
import { clipped } from "../support/wording.ts";
import { withSession } from "./session.ts";

/** Each way in which the model solution falls short, at the line that it fails. */
export async function solutionProblems(
  assignment: Assignment,
  submission: Submission,
  runner: Runner,
): Promise<Problem[]> {
  const problems = await withSession(ofCode(assignment), submission, runner, codeProblems);
  const setting = { assignment, submission, seed: DEFAULT_SEED };
  for (const [{ name, at }, { failure }] of await runStudentTests(setting, assignment.sections, runner)) {
    const fix = "Mend the model tests in solution/, or remove the case.";
    if (failure) problems.push({ at, message: `The model tests fail "${name}": ${failure.reason}`, fix });
  }
  return problems;
}

async function codeProblems(whole: RunContext): Promise<Problem[]> {
  const banned = await banProblems(whole);
  const unloadable = await loadProblems(whole);
  const assignment = mapCases(whole.assignment, (one, { file }) => {
    if (unloadable.has(file) && one.kind !== "script") return [];
    // The solution must pass every way of an `either`, or a mistake in a later one would go unseen.
    return one.kind === "steps" ? waysOf(one) : one;
  });
  const context = { ...whole, assignment };
  // A case that lacked the time, or a method that returns, tells nothing new.
  const verdicts = [...(await verdictsOn(context))].filter(
    ([, { status }]) => !/skipped|blocked/.test(status),
  );
  const failed = await caseProblems(context, new Map(verdicts));
  return [...unloadable.values(), ...banned, ...[...failed.values()].flat()];
}

/** The verdict on every case. */
export async function verdictsOn(context: RunContext): Promise<Map<Case, Verdict>> {
  return runSections(context, context.assignment.sections, await loadFiles(context), {});
}

/** The problems of each case that the open model solution fails, in `verdicts` or under another seed. */
export async function caseProblems(
  context: RunContext,
  verdicts: ReadonlyMap<Case, Verdict>,
): Promise<Map<Case, Problem[]>> {
  const problems = new Map<Case, Problem[]>();
  for (const section of context.assignment.sections) {
    for (const one of section.cases) {
      const verdict = verdicts.get(one);
      if (verdict && verdict.status !== "passed")
        problems.set(one, await stepProblems(context, section, one, verdict));
    }
  }
  const assignment = mapCases(context.assignment, (one) =>
    one.kind !== "judge" && verdicts.get(one)?.status === "passed" ? one : [],
  );
  for (const reseeded of usesRandom(context) ? underOtherSeeds({ ...context, assignment }) : []) {
    for (const [one, verdict] of await verdictsOn(reseeded)) {
      if (verdict.status === "passed" || problems.has(one)) continue;
      const message = `The model solution passes "${one.name}" only by chance: it fails with --seed ${reseeded.seed}.`;
      const fix = "Expect only what holds for every random choice.";
      problems.set(one, [{ at: caseProblem(one, verdict).at, message, fix }]);
    }
  }
  return problems;
}

/** Many test files import from `random` and never draw, and running a slow one on eight seeds takes minutes. */
function usesRandom({ submission, assignment: { tests, provided } }: RunContext): boolean {
  const given = Object.entries({ ...provided, ...(tests?.all ?? tests?.shown) });
  const sources = [
    ...[...submission.files.values()].map(toText),
    ...given.flatMap(([path, text]) => (path.endsWith(".py") ? `${text}` : [])),
  ];
  const isUsed = (name: string, source: string): boolean =>
    source.split(new RegExp(`\\b${name}\\b`)).length > 2;
  return sources.some((source) =>
    source
      .replaceAll(/^(?:import (random)|from random import ([\w, ]+))\r?$/gm, (line, module, names) =>
        `${module ?? names}`.match(/\w+/g)?.some((name) => isUsed(name, source)) ? line : "",
      )
      .includes("random"),
  );
}

/** A wrong value or output leaves the later steps meaningful, so they are checked too. */
async function stepProblems(
  context: RunContext,
  section: Section,
  testCase: Case,
  verdict: Verdict,
): Promise<Problem[]> {
  if (verdict.status === "passed") return [];
  const problem = caseProblem(testCase, verdict);
  if (verdict.status !== "failed" || testCase.kind !== "steps") return [problem];
  const steps = testCase.steps.map((step, index) =>
    index === verdict.step ? { ...step, isOptional: true as const } : step,
  );
  const rest = { ...testCase, steps };
  return [problem, ...(await stepProblems(context, section, rest, await runCase(context, section, rest)))];
}

/** For each file that cases import and the solution cannot load: why. */
export async function loadProblems(context: RunContext): Promise<Map<string, Problem>> {
  const loaded = await loadFiles(context);
  const problems = new Map<string, Problem>();
  for (const { file, cases } of context.assignment.sections) {
    const failure = cases.some(({ kind }) => kind !== "script") && loaded.get(file)?.failure;
    if (!failure) continue;
    const place = failure.trace?.at(-1);
    const at = { file: `solution/${place?.file ?? file}`, line: place?.line ?? 1, column: 1 };
    problems.set(file, {
      at,
      message: failureSummary(failure),
      fix: failure.advice ?? "Mend the model solution.",
    });
  }
  return problems;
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

function caseProblem(testCase: Case, { status, failure, step }: Verdict): Problem {
  const failing = testCase.kind === "steps" ? testCase.steps[step ?? -1] : undefined;
  const problem = (fix: string, what = failure ? failureSummary(failure) : status): Problem => ({
    at: (failing ?? testCase).at,
    message: `The model solution fails "${testCase.name}": ${what}`,
    fix,
  });
  if (failure?.missing) return problem(missingNameFix(failure), describeMissing(failure.missing, "It"));
  if (failure?.kind === "exception" && failing && !failing.setUp && !checksSomething(failing))
    return problem(
      'If it should raise, add "raises", or run "shipshape cases record". If not, correct the line.',
    );
  return problem(
    status === "failed" && testCase.kind !== "judge" && testCase.kind !== "test"
      ? 'Correct the expectation or the solution. "shipshape cases record --update" takes the solution\'s answer.'
      : "Correct the case or the solution.",
  );
}

/** A student is told to rename their function. Here the slip is more likely in the case. */
function missingNameFix({ missing, advice = "" }: Failure): string {
  if (missing?.owner === "NoneType") return advice;
  if (missing?.closest) return `Did you mean "${missing.closest}"?`;
  if (BUILT_INS.has(missing?.name ?? ""))
    return "Add it to the solution. It is taken for the student's own, since a section covers it or the case uses nothing else.";
  return "Correct the name, or add it to the solution.";
}

/** A failure in a few indented lines: what went wrong, expected beside actual, and where. */
export function failureSummary({ kind, reason, expected, actual, difference, trace }: Failure): string {
  const shown = (text: string): string => {
    if (kind !== "output") return clipped(text, 300);
    const line = difference ? text.split(/(?<=\n)/)[difference.line - 1] : text;
    return line === undefined ? "no such line" : clipped(showValue(line), 300);
  };
  const place = trace?.at(-1);
  const details = [
    expected !== undefined && `Expected: ${shown(expected)}`,
    actual !== undefined && `Actual:   ${shown(actual)}`,
    place && `At ${place.file}:${place.line}: ${place.source}`,
  ];
  return [reason, ...details.filter(Boolean)].join("\n    ");
}
