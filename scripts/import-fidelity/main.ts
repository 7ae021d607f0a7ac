// Imports exercises, and compares each test's verdict with real pytest's. docs/methods.md gives the method.
// node scripts/run.mjs scripts/import-fidelity/main.ts [--only PATTERN] [--keep FOLDER] [FILE.txt …]
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { execa } from "execa";
import { makeMutants } from "../../grader/authoring/audit/make-mutants.ts";
import { assignmentSoFar, readFolder } from "../../grader/authoring/folder.ts";
import {
  type Exercise,
  layOut,
  readExercises,
  testFilesOf,
  under,
  variantsOf,
  writeFiles,
} from "../../grader/authoring/import/fixtures/exercises.ts";
import { importCases } from "../../grader/authoring/import/import.ts";
import { gradeSubmission } from "../../grader/engine/grade-submission.ts";
import { locateSubmission } from "../../grader/intake/locate.ts";
import { withRunner } from "../../grader/library/with-runner.ts";
import type { Runner } from "../../grader/runners/protocol.ts";
import { formatProblems } from "../../grader/suite/problem.ts";
import { toBytes } from "../../grader/support/files.ts";

const text = { type: "string" } as const;
const { values: flags, positionals } = parseArgs({
  options: { only: text, keep: text, python: text, mutants: { ...text, default: "1000" } },
  allowPositionals: true,
});
const totals = {
  exercises: 0,
  whole: 0,
  tests: 0,
  imported: 0,
  solutions: 0,
  verdicts: 0,
  refusals: 0,
  differing: 0,
};

/** The model solution first, then its variants and mutants. */
function solutionsOf(exercise: Exercise): Record<string, string>[] {
  const model = under(exercise, "solution/");
  const mutants = Object.entries(model).flatMap(([file, source]) =>
    makeMutants(file, source).map((mutant) => ({ ...model, [file]: mutant.source })),
  );
  const stride = Math.ceil(mutants.length / Number(flags.mutants));
  return [model, ...variantsOf(exercise), ...mutants.filter((_, index) => index % stride === 0)];
}

async function measure(exercise: Exercise, scratch: string, runner: Runner): Promise<void> {
  const { course, assignment: path } = await layOut(exercise, scratch);
  const { written, problems } = await importCases(course, await readFolder(path), runner);
  if (problems.length > 0) console.log(formatProblems(problems));
  const assignment = assignmentSoFar(await readFolder(path));
  const origins = written.flatMap(({ path: file, cases }) =>
    cases.map((one) => ({ ...one, test: `${basename(file, ".yaml")} ${one.test}` })),
  );
  const solutions = solutionsOf(exercise);
  const rest = { ...testFilesOf(exercise), ...under(exercise, "provided/") };
  const folders = await Promise.all(
    solutions.map((files, index) => writeFiles(join(scratch, `${index}`), { ...rest, ...files })),
  );
  const { stdout } = await execa("python3", ["-B", join(import.meta.dirname, "verdicts.py"), ...folders], {
    env: { PYTEST_DISABLE_PLUGIN_AUTOLOAD: "1" },
    stdin: "ignore",
    lines: true,
  });
  let imported: string[] = [];
  for (const [index, files] of solutions.entries()) {
    const theirs: Record<string, boolean> | null = JSON.parse(stdout[index] ?? "null");
    const submission = locateSubmission(
      assignment,
      "work",
      new Map(Object.entries(files).map(([name, source]) => [name, toBytes(source)])),
    );
    const { sections } = await gradeSubmission(assignment, submission, runner);
    const failing = origins.filter(
      ({ section, name }) =>
        sections.find(({ id }) => id === section)?.cases.find((one) => one.name === name)?.status !==
        "passed",
    );
    const passes = (test: string): boolean => !failing.some((one) => one.test === test);
    if (index === 0) {
      const tests = Object.keys(theirs ?? {}).filter((test) => theirs?.[test]);
      if (!theirs || tests.length < Object.keys(theirs).length)
        console.log(`${exercise.name}: pytest does not pass the model solution on every test.`);
      imported = tests.filter((test) => passes(test) && origins.some((one) => one.test === test));
      for (const test of tests.filter((one) => !imported.includes(one)))
        console.log(`${exercise.name}: not imported: ${test}`);
      count({
        exercises: 1,
        whole: Number(tests.length > 0 && imported.length === tests.length),
        tests: tests.length,
        imported: imported.length,
      });
    }
    // Where pytest cannot even collect the tests, it has one verdict for them all.
    const pairs = theirs
      ? imported.map((test) => [test, theirs[test] === true, passes(test)] as const)
      : [["all", false, failing.length === 0] as const];
    const differing = pairs.filter(([, a, b]) => a !== b);
    for (const [test, a] of differing)
      console.log(`${folders[index]}: only pytest ${a ? "passes" : "fails"} ${test}`);
    count({
      solutions: 1,
      verdicts: pairs.length,
      refusals: pairs.filter(([, a]) => !a).length,
      differing: differing.length,
    });
  }
}

function count(more: Partial<typeof totals>): void {
  for (const [key, amount] of Object.entries(more)) totals[key as keyof typeof totals] += amount;
}

const scratch = flags.keep ?? (await mkdtemp(join(tmpdir(), "shipshape-import-")));
await withRunner(flags, async (runner) => {
  for (const exercise of readExercises(positionals.length > 0 ? positionals : undefined))
    if (new RegExp(flags.only ?? "").test(exercise.name))
      await measure(exercise, join(scratch, exercise.name), runner);
}).finally(() => flags.keep ?? rm(scratch, { recursive: true }));
console.table(totals);
process.exitCode = totals.differing > 0 ? 1 : 0;
