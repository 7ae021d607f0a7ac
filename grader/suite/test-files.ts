// Finds what `test` and `doctest` cases name in the assignment's folder.
import type { Assignment, Case, Section, TestCase } from "../model/assignment.ts";
import { contentOf, type Files, toText } from "../support/files.ts";
import { suggestName } from "../support/wording.ts";
import { doctestsOf } from "./doctests.ts";
import type { Report } from "./problem.ts";
import { errorHiding, publicTestFiles } from "./public-tests.ts";

const FOR_PYTEST = /^\s*(import|from) pytest\b|^(async )?def test|^class Test\w*(\(\))?:/m;

/** Whether a file of tests is for pytest. Any other is for unittest. */
export function needsPytest(path: string, files: Files): boolean {
  const isConfigured = [...files.keys()].some(
    (other) =>
      /(^|\/)(conftest\.py|pytest\.ini)$/.test(other) && path.startsWith(other.replace(/[^/]*$/, "")),
  );
  return isConfigured || FOR_PYTEST.test(toText(files.get(path) ?? new Uint8Array()));
}

/** Makes a function that gives a case its runner, and a doctest its examples. `tests` are the folder's test files. */
export function testFinder(
  { files: handedIn, packages }: Pick<Assignment, "files" | "packages">,
  folder: Files,
  tests: Files,
  report: Report,
): (testCase: Case) => Case {
  let doctests: ReturnType<typeof doctestsOf> | undefined;
  const hidesErrors = errorHiding(tests);
  return (testCase) => {
    if (testCase.kind !== "test" || testCase.faults) return testCase;
    const { path, id, at } = testCase;
    if (testCase.runner === "doctest") {
      doctests ??= doctestsOf(handedIn, folder);
      const message = `Neither solution/ nor starter/ has a docstring with examples for ${id}.`;
      const fix =
        doctests.size > 0 ? suggestName(id, [...doctests.keys()]) : 'Add an example that starts with ">>>".';
      if (!doctests.has(id)) report({ at, message, fix });
      return { ...testCase, ...doctests.get(id) };
    }
    const runner = needsPytest(path, tests) ? "pytest" : "unittest";
    if (!tests.has(path)) {
      const fix =
        "Tests go in the assignment's tests/ folder, and the path starts from the assignment's folder.";
      report({ at, message: `There is no test file ${path}.`, fix });
    } else if (runner === "pytest" && !packages?.names.includes("pytest")) {
      const fix = 'Add "packages: [pytest]" to assignment.yaml, and run "shipshape cases vendor".';
      report({ at: { file: path, line: 1, column: 1 }, message: "These tests need pytest.", fix });
    }
    return { ...testCase, runner, ...(hidesErrors(testCase) && { hidesErrors: true as const }) };
  };
}

/** The cases that run the course's own test files. Those for `packed` count as hidden if students' packs lack them. */
export const courseTests = (sections: readonly Section[], view: "shown" | "packed"): TestCase[] =>
  sections
    .flatMap(({ cases }) => cases)
    .filter((one): one is TestCase => one.kind === "test" && !one.isStudents && one.runner !== "doctest")
    .map((one) => (view === "packed" && one.hidesErrors ? { ...one, hidden: true } : one));

/** The test files as an assignment carries them, if any of its cases needs them. */
export function carriedTests(
  sections: readonly Section[],
  tests: Files,
  report: Report,
): Assignment["tests"] {
  const casesFor = (view: "shown" | "packed") =>
    courseTests(sections, view).filter(({ path }) => tests.has(path));
  const cases = casesFor("shown");
  if (cases.length === 0) return undefined;
  const carried = (files: Files) =>
    Object.fromEntries([...files].map(([path, bytes]) => [path, contentOf(bytes)]));
  return {
    shown: carried(publicTestFiles(tests, cases, report)),
    ...(cases.some(({ hidden }) => hidden) && { all: carried(tests) }),
    ...(cases.some(({ hidesErrors }) => hidesErrors) && {
      packed: carried(publicTestFiles(tests, casesFor("packed"), report)),
    }),
  };
}
