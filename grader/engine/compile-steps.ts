// Steps in full Python are checked once, before any student's code is near, so that a mistake in one is the suite's.
import { type Assignment, DEFAULT_LIMITS } from "../model/assignment.ts";
import { waysOf } from "../model/ways.ts";
import type { Runner, StepAnswer } from "../runners/protocol.ts";
import { type Problem, SuiteError } from "../suite/problem.ts";
import { commonOf } from "./workspace.ts";

const EMPTY_MODULE = "__steps__.py";
const LIMITS = { ...DEFAULT_LIMITS, cpuSeconds: 20, wallSeconds: 40 };
const MANIFEST = { file: "assignment.yaml", line: 1, column: 1 };

/** What a Python made of one source. */
type Tried = StepAnswer & { python: string };

// Copies of an assignment, such as its public part, share its `provided`, which decides what a step may import.
const tried = new WeakMap<Assignment["provided"], Map<string, Tried>>();

/** A problem for each package that Python cannot import, and each step that it cannot compile. The runner must have no session open. */
export async function compileSteps(assignment: Assignment, runner: Runner): Promise<Problem[]> {
  const statements = assignment.sections
    .flatMap(({ cases }) => cases.flatMap((testCase) => (testCase.kind === "steps" ? waysOf(testCase) : [])))
    .flatMap(({ steps }) => steps.map(({ statement }) => statement).filter(({ expression }) => !expression));
  const imports = (assignment.packages?.modules ?? []).map((name) => `import ${name}`);
  const known = tried.get(assignment.provided) ?? new Map<string, Tried>();
  tried.set(assignment.provided, known);
  const sources = [...new Set([...imports, ...statements.map(({ source }) => source)])].filter(
    (it) => !known.has(it),
  );
  if (sources.length > 0) {
    const provided = [EMPTY_MODULE, ...assignment.files, ...Object.keys(assignment.provided)];
    const files = new Map(provided.map((path) => [path, new Uint8Array()]));
    const common = commonOf(assignment);
    const session = await runner.open({
      language: "python",
      files,
      provided,
      imports: {},
      common,
      limits: LIMITS,
    });
    const job = {
      kind: "steps",
      fresh: { file: EMPTY_MODULE, seed: 0 },
      cpuSeconds: LIMITS.cpuSeconds,
      statements: sources.map((source) => ({ source })),
      settings: sources.map((source) => ({ checkOnly: !imports.includes(source) })),
    } as const;
    const [answer] = await session.run([job]).finally(() => session.close());
    for (const [index, source] of sources.entries()) {
      const step = answer?.steps[index];
      if (!step || (step.error && !imports.includes(source)))
        throw new Error(
          `Python could not compile the cases: ${step?.error?.message ?? answer?.stop?.reason}.`,
        );
      known.set(source, { ...step, python: `Python ${session.runtime.version}` });
    }
  }
  const unusable = imports.flatMap((source): Problem | [] => {
    const { error, python } = known.get(source) as Tried;
    const fix =
      'Run "shipshape cases vendor --update". If the package needs an installed Python, add --python.';
    return error
      ? { at: MANIFEST, message: `${python} cannot ${source}: ${error.type}: ${error.message}.`, fix }
      : [];
  });
  const mistakes = statements.flatMap(({ source, at = MANIFEST }): Problem | [] => {
    const { value, python } = known.get(source) as Tried;
    if (!Array.isArray(value)) return [];
    const [what, line, column] = value as [string, number, number];
    return {
      at: { file: at.file, line: at.line + line - 1, column: Math.max(1, at.column + column - 1) },
      message: `${python} cannot run this: ${what}.`,
      fix: `Correct this line: ${source.split("\n")[line - 1]?.trim() ?? ""}`,
    };
  });
  return [...unusable, ...new Map(mistakes.map((problem) => [JSON.stringify(problem.at), problem])).values()];
}

/** The same, for an assignment that must be sound. */
export async function compileOrRefuse(assignment: Assignment, runner: Runner): Promise<void> {
  const problems = await compileSteps(assignment, runner);
  if (problems.length > 0) throw new SuiteError(problems);
}
