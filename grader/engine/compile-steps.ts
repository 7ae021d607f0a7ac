// Steps in full Python are checked once, before any student's code is near, so that a mistake in one is the suite's.
import { type Assignment, DEFAULT_LIMITS } from "../model/assignment.ts";
import type { Statement } from "../model/statement.ts";
import { waysOf } from "../model/ways.ts";
import type { Runner, StepsJob } from "../runners/protocol.ts";
import { type Problem, SuiteError } from "../suite/problem.ts";
import { toBytes } from "../support/files.ts";
import { commonOf } from "./workspace.ts";

/** What is wrong with a step's source, with the line and column in it. */
type Mistake = { message: string; line: number; column: number };

const EMPTY_MODULE = "__steps__.py";
const LIMITS = { ...DEFAULT_LIMITS, cpuSeconds: 20, wallSeconds: 40 };

// Copies of an assignment, such as its public part, share its `provided`, which decides what a step may import.
const checked = new WeakMap<Assignment["provided"], Map<string, Mistake | undefined>>();

/** A problem for each package that Python cannot import, and each step that it cannot compile. The runner must have no session open. */
export async function compileSteps(assignment: Assignment, runner: Runner): Promise<Problem[]> {
  const statements = assignment.sections
    .flatMap(({ cases }) => cases.flatMap((testCase) => (testCase.kind === "steps" ? waysOf(testCase) : [])))
    .flatMap(({ steps }) => steps.map(({ statement }) => statement).filter(({ expression }) => !expression));
  const imports = (assignment.packages?.modules ?? []).map((name) => `import ${name}`);
  const known = checked.get(assignment.provided) ?? new Map<string, Mistake | undefined>();
  checked.set(assignment.provided, known);
  const sources = [...new Set([...imports, ...statements.map(({ source }) => source)])].filter(
    (source) => !known.has(source),
  );
  const mistakes = sources.length > 0 ? await mistakesIn(sources, imports, assignment, runner) : [];
  for (const [index, source] of sources.entries()) known.set(source, mistakes[index]);
  const problems = statements.flatMap((statement) => {
    const mistake = known.get(statement.source);
    return mistake ? problemWith(statement, mistake) : [];
  });
  const unusable = imports
    .flatMap((source) => known.get(source) ?? [])
    .map(({ message }) => ({
      at: { file: "assignment.yaml", line: 1, column: 1 },
      message,
      fix: 'Run "shipshape cases vendor --update". If the package needs an installed Python, add --python.',
    }));
  return [...unusable, ...new Map(problems.map((problem) => [JSON.stringify(problem.at), problem])).values()];
}

/** The same, for an assignment that must be sound. */
export async function compileOrRefuse(assignment: Assignment, runner: Runner): Promise<void> {
  const problems = await compileSteps(assignment, runner);
  if (problems.length > 0) throw new SuiteError(problems);
}

async function mistakesIn(
  sources: readonly string[],
  imports: readonly string[],
  assignment: Assignment,
  runner: Runner,
): Promise<(Mistake | undefined)[]> {
  const paths = [EMPTY_MODULE, ...assignment.files, ...Object.keys(assignment.provided)];
  const empty = new Map(paths.map((path) => [path, toBytes("")]));
  const session = await runner.open({
    language: "python",
    files: empty,
    provided: paths,
    imports: {},
    common: commonOf(assignment),
    limits: LIMITS,
  });
  try {
    const job: StepsJob = {
      kind: "steps",
      fresh: { file: EMPTY_MODULE, seed: 0 },
      cpuSeconds: LIMITS.cpuSeconds,
      statements: sources.map((source) => ({ source })),
      settings: sources.map((source) => ({ checkOnly: !imports.includes(source) })),
    };
    const [answer] = await session.run([job]);
    return sources.map((source, index) => {
      const step = answer?.steps[index];
      if (step?.error && imports.includes(source)) {
        const message = `Python ${session.runtime.version} cannot ${source}: ${step.error.type}: ${step.error.message}.`;
        return { message, line: 1, column: 1 };
      }
      if (!step || step.error)
        throw new Error(
          `Python could not compile the cases: ${step?.error?.message ?? answer?.stop?.reason}.`,
        );
      if (!Array.isArray(step.value)) return undefined;
      const [what, line, column] = step.value;
      const message = `Python ${session.runtime.version} cannot run this: ${what}.`;
      return { message, line: Number(line), column: Number(column) };
    });
  } finally {
    await session.close();
  }
}

function problemWith({ source, at }: Statement, mistake: Mistake): Problem {
  const { file = "", line = 1, column = 1 } = at ?? {};
  const text = source.split("\n")[mistake.line - 1]?.trim() ?? "";
  const place = { file, line: line + mistake.line - 1, column: Math.max(1, column + mistake.column - 1) };
  const fix = `Correct this line: ${text}`;
  return { at: place, message: mistake.message, fix };
}
