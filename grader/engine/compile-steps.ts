// Steps in full Python are compiled once, before any student's code is near, so that a mistake in one is the suite's.
import { type Assignment, DEFAULT_LIMITS } from "../model/assignment.ts";
import type { Statement } from "../model/statement.ts";
import { waysOf } from "../model/ways.ts";
import type { Runner, StepsJob } from "../runners/protocol.ts";
import { type Problem, SuiteError } from "../suite/problem.ts";
import { toBytes } from "../support/files.ts";

/** Bytecode, or what is wrong with the source. */
type Compiled = string | { message: string; line: number; column: number };

const EMPTY_MODULE = "__steps__.py";
const LIMITS = { ...DEFAULT_LIMITS, cpuSeconds: 20, wallSeconds: 40, valueSize: 10_000_000 };
const STATEMENTS_PER_JOB = 50;

// Copies of an assignment, such as its public part, share its `provided`, which decides what a step may import.
const compiled = new WeakMap<Assignment["provided"], Map<string, Compiled>>();
const checked = new WeakMap<Assignment["sections"], Problem[]>();

/** A statement's bytecode, once `compileSteps` has made it. Without it, the submission's process compiles. */
export function bytecodeOf({ provided }: Assignment, { source }: Statement): string | undefined {
  const found = compiled.get(provided)?.get(source);
  return typeof found === "string" ? found : undefined;
}

/** Compiles the steps that need it, on a runner that has no session open, and gives a problem for each that fails. */
export async function compileSteps(assignment: Assignment, runner: Runner): Promise<Problem[]> {
  const { sections, provided } = assignment;
  const earlier = checked.get(sections);
  if (earlier) return earlier;
  const statements = sections
    .flatMap(({ cases }) => cases.flatMap((testCase) => (testCase.kind === "steps" ? waysOf(testCase) : [])))
    .flatMap(({ steps }) => steps.map(({ statement }) => statement).filter(({ expression }) => !expression));
  const known = compiled.get(provided) ?? new Map<string, Compiled>();
  compiled.set(provided, known);
  const sources = [...new Set(statements.map(({ source }) => source))].filter((source) => !known.has(source));
  if (sources.length > 0) await compileInto(known, sources, assignment, runner);

  const problems = new Map<string, Problem>();
  for (const statement of statements) {
    const problem = problemWith(statement, known.get(statement.source));
    if (problem) problems.set(JSON.stringify(problem.at), problem);
  }
  checked.set(sections, [...problems.values()]);
  return [...problems.values()];
}

/** The same, for an assignment that must be sound. */
export async function compileOrRefuse(assignment: Assignment, runner: Runner): Promise<void> {
  const problems = await compileSteps(assignment, runner);
  if (problems.length > 0) throw new SuiteError(problems);
}

async function compileInto(
  known: Map<string, Compiled>,
  sources: readonly string[],
  { files, provided }: Assignment,
  runner: Runner,
): Promise<void> {
  const paths = [EMPTY_MODULE, ...files, ...Object.keys(provided)];
  const empty = new Map(paths.map((path) => [path, toBytes("")]));
  const session = await runner.open({
    language: "python",
    files: empty,
    provided: paths,
    imports: {},
    limits: LIMITS,
  });
  try {
    for (let start = 0; start < sources.length; start += STATEMENTS_PER_JOB) {
      const some = sources.slice(start, start + STATEMENTS_PER_JOB);
      const job: StepsJob = {
        kind: "steps",
        fresh: { file: EMPTY_MODULE, seed: 0 },
        cpuSeconds: LIMITS.cpuSeconds,
        statements: some.map((source) => ({ source })),
        settings: some.map(() => ({ compileOnly: true })),
      };
      const [answer] = await session.run([job]);
      for (const [index, source] of some.entries()) {
        const { value, error } = answer?.steps[index] ?? {};
        if (typeof value === "string") known.set(source, value);
        else if (Array.isArray(value))
          known.set(source, {
            message: `Python ${session.runtime.version} cannot run this: ${value[0]}.`,
            line: Number(value[1]),
            column: Number(value[2]),
          });
        else
          throw new Error(`Python could not compile the cases: ${error?.message ?? answer?.stop?.reason}.`);
      }
    }
  } finally {
    await session.close();
  }
}

function problemWith({ source, at }: Statement, outcome: Compiled | undefined): Problem | undefined {
  if (typeof outcome !== "object") return undefined;
  const { file = "", line = 1, column = 1 } = at ?? {};
  const text = source.split("\n")[outcome.line - 1]?.trim() ?? "";
  const place = { file, line: line + outcome.line - 1, column: Math.max(1, column + outcome.column - 1) };
  const fix = `Correct this line: ${text}`;
  return { at: place, message: outcome.message, fix };
}
