import { expect, test } from "vitest";
import { formatProblems } from "../suite/problem.ts";
import { oneCase, TINY_MANIFEST } from "../testing/tiny-assignment.ts";
import { runner, tinyFolder } from "./fixtures/bench.ts";
import { assignmentSoFar, modelSolution } from "./folder.ts";
import { solutionProblems } from "./model-problems.ts";
import { validate } from "./validate.ts";

const DOUBLE = "def double(n):\n    return n * 2\n";
const problemsIn = async (solution: string, files: Record<string, string>) =>
  formatProblems((await validate(tinyFolder(solution, files), runner)).problems);

test("gives slips in the files and failures of the solution together, each at its line", async () => {
  const text = await problemsIn(DOUBLE, {
    "a.yaml": oneCase(
      "- run: double(1)\n  returns: 3\n- run: double(2)\n  returns: 4\n- run: double(3)\n  prints: six",
    ),
    "b.yaml": oneCase("- run: double(1)\n  retruns: 2").replace("one", "two"),
    "audit/audit.yaml": "min-mutant: 3\n",
  });
  expect(text.match(/^\S+:\d+:\d+/gm)).toEqual([
    "a.yaml:5:9",
    "a.yaml:9:9",
    "audit/audit.yaml:1:1",
    "b.yaml:6:9",
  ]);
  expect(text).toContain("Expected: 3\n    Actual:   2\n  Fix: ");
  expect(text).toContain('Did you mean "min-mutants"?');
});

test("names a solution that does not load once, at its own line", async () => {
  const cases = oneCase("- run: double(1)\n  returns: 2");
  const text = await problemsIn("\ndef double(n)\n", {
    "a.yaml": cases,
    "b.yaml": cases.replace("one", "two"),
  });
  expect(text.match(/^\S+:\d+:\d+/gm)).toEqual(["solution/work.py:2:1"]);
});

test("takes an unknown name for a slip in the case", async () => {
  const calling = (line: string) => problemsIn(DOUBLE, { "a.yaml": oneCase(`- run: ${line}\n  returns: 2`) });
  expect(await calling("duoble(1)")).toContain(
    'It has no function named duoble.\n  Fix: Did you mean "double"?',
  );
  expect(await calling("len([1, 2])")).toContain("the case uses nothing else");
});

test("finds a case that passes only by chance", async () => {
  const solution = "import random\ndef coin():\n    return random.random() < 0.5\n";
  const texts = [];
  for (const side of ["True", "False"])
    texts.push(await problemsIn(solution, { "a.yaml": oneCase(`- run: coin()\n  returns: ${side}`) }));
  expect(texts.join("\n")).toMatch(/a\.yaml:5:9: .* only by chance/);
  expect(texts).not.toContain("");
});

test("finds a banned feature in the solution", async () => {
  const text = await problemsIn("def double(n):\n    return n * 2 if n else 0\n", {
    "assignment.yaml": `${TINY_MANIFEST}policy:\n  rules: { ternary: zero }\n`,
    "a.yaml": oneCase("- run: double(1)\n  returns: 2"),
  });
  expect(text).toMatch(/^solution\/work\.py:2:1: .*breaks the policy/);
});

test.each([
  ["An empty file", 'section: only\ncases:\n  - { name: a, script: work.py, prints: "" }'],
  ["A file of empty functions", oneCase("- run: Box(1).put(double(1))\n  raises: nothing")],
])("refuses a suite that passes this: %s", async (kind, cases) => {
  const solution = `${DOUBLE}class Box:\n    def __init__(self, size): self.size = size\n    def put(self, n): self.n = n\n`;
  expect(await problemsIn(solution, { "a.yaml": cases })).toContain(`${kind} passes every case`);
});

test("accepts a sound assignment", async () => {
  expect(await problemsIn(DOUBLE, { "a.yaml": oneCase("- run: double(1)\n  returns: 2") })).toBe("");
});

test("runs tests on other seeds only if they draw at random", async () => {
  const runsWith = async (line: string) => {
    const seeds = new Set();
    const open = async (workspace) => {
      const session = await runner.open(workspace);
      const run = (jobs) => {
        for (const { kind, fresh } of jobs) if (kind === "tests") seeds.add(fresh.seed);
        return session.run(jobs);
      };
      return { run, close: () => session.close() };
    };
    const folder = tinyFolder(DOUBLE, {
      "a.yaml": "section: only\ncases: [{ test: tests/test_a.py }]",
      "tests/test_a.py": `from random import choice, randint\nfrom work import double\n${line}\n`,
    });
    await solutionProblems(assignmentSoFar(folder), modelSolution(assignmentSoFar(folder), folder), { open });
    return seeds.size;
  };
  expect(await runsWith("assert double(2) == 4")).toBe(1);
  expect(await runsWith("assert double(randint(1, 5)) % 2 == 0")).toBe(8);
});
