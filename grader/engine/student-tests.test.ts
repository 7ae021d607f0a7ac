import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { publicPart } from "../model/public-part.ts";
import { studentView } from "../model/student-view.ts";
import { parse } from "../suite/fixtures/parse.ts";
import { temporaryFolder } from "../testing/folders.ts";
import { gradeSample } from "../testing/grade-sample.ts";
import { hasPytest } from "../testing/machine.ts";
import { vendored } from "../testing/packages.ts";
import { shipshape } from "../testing/shipshape.ts";

const MANIFEST = `format: 1
id: shop
title: Shop
files: [shop.py, test_shop.py]
limits: { cpu-seconds: 0.2 }
sections:
  - { id: tests, title: Your tests, points: 10, file: test_shop.py }
`;
const MODEL = `def _secret_rate(kilos):
    return 2 * kilos

def postage(total, kilos):
    if total >= 50:
        return 0
    return _secret_rate(kilos)
`;
const OWN = "def postage(total, kilos):\n    return 0 if total >= 50 else 2 * kilos\n";
const FAULTS = `section: tests
cases:
  - { name: free postage starts too late, catch: [{ file: shop.py, from: ">=", to: ">" }] }
  - { name: the weight is ignored, catch: [{ file: shop.py, from: 2 * kilos, to: 2 }] }
`;
const unittests = (...bodies: string[]) =>
  `import unittest, shop\nfrom shop import postage\nclass T(unittest.TestCase):\n${bodies.map((body, index) => `    def test_${index}(self):\n        ${body}\n`).join("")}`;
const [EDGE, WEIGHT] = ["self.assertEqual(postage(50, 1), 0)", "self.assertEqual(postage(1, 3), 6)"];
const COURSE = {
  "assignment.yaml": MANIFEST,
  "solution/shop.py": MODEL,
  "solution/test_shop.py": unittests(EDGE, WEIGHT),
  "starter/shop.py": "def postage(total, kilos): pass",
};
const assignment = temporaryFolder({ ...COURSE, "faults.yaml": FAULTS });

const grade = (tests: string, { code = OWN, ...options } = {}) =>
  gradeSample(assignment, temporaryFolder({ "shop.py": code, "test_shop.py": tests }), options);
const titlesOf = ({ causes }) => causes.map(({ title }) => title);

test("tests earn the points of each version that they catch, and the report names the others", async () => {
  expect(await grade(unittests(EDGE, WEIGHT))).toMatchObject({ score: 10, causes: [] });
  expect(studentView(await grade(unittests(EDGE)))).toMatchObject({
    score: 5,
    causes: [{ title: "Your tests miss a bug: the weight is ignored", points: 5 }],
  });
});

test.each([
  [unittests(EDGE, WEIGHT, "self.assertEqual(postage(1, 1), 9)"), "test_2 fails with the model solution"],
  [unittests("self.fail()"), "test_0 fails with the model solution"],
  [unittests("while True: pass"), "test_0 does not finish with the model solution"],
  [unittests("self.skipTest('later')"), "test_shop.py has no test that runs"],
  ["", "test_shop.py has no test that runs"],
  ["from shop import helper", "test_shop.py cannot be run with the model solution"],
  ["def test(:", "test_shop.py cannot be run with the model solution"],
  ["import os\nos._exit(0)", "test_shop.py cannot be run with the model solution"],
])("tests that do not pass the model solution earn nothing (%#)", async (tests, title) => {
  const { score, causes } = await grade(tests);
  expect(score).toBe(0);
  expect(causes.find(({ points }) => points > 0)).toMatchObject({ title, points: 10 });
});

test("tests that are each in time have a limit in all", async () => {
  const manifest = MANIFEST.replace("cpu-seconds: 0.2", "cpu-seconds: 0.01");
  const quick = temporaryFolder({ ...COURSE, "faults.yaml": FAULTS, "assignment.yaml": manifest });
  const tests = unittests(...Array(30).fill("for _ in range(200_000): pass"));
  const result = await gradeSample(quick, temporaryFolder({ "shop.py": OWN, "test_shop.py": tests }));
  expect([result.score, titlesOf(result)[0]]).toEqual([0, expect.stringContaining("more than 10 times")]);
});

test("a missing file of tests is named", async () => {
  const result = await gradeSample(assignment, temporaryFolder({ "shop.py": OWN }));
  expect([result.score, titlesOf(result)]).toEqual([0, ["test_shop.py is missing"]]);
});

test("a run cannot tell which version it has by counting", async () => {
  const counting =
    "import os; self.assertFalse(os.path.exists('n') or hasattr(os, 'n')); os.n = open('n', 'w')";
  expect((await grade(unittests(counting))).score).toBe(0);
});

test("nothing of the model solution reaches a student, and tests that read it are held", async () => {
  const stealing = `import shop, unittest
text = open(shop.__file__).read()
print(text)
class T(unittest.TestCase): pass
setattr(T, "test_" + "".join(filter(str.isidentifier, text.split("(")[0].split()[1])), lambda self: self.fail(text))
`;
  const result = await grade(stealing);
  expect(JSON.stringify(result)).not.toContain("secret");
  expect(result.tampering).toEqual([
    { file: "test_shop.py", line: 2, what: expect.stringContaining("read the code") },
  ]);
  const whole = parse({ ...COURSE, "faults.yaml": FAULTS }).assignment;
  expect(JSON.stringify(publicPart(whole))).not.toMatch(/secret|too late/);
});

test("the student's checker runs their tests on their own code, for no points", async () => {
  const tests = unittests(EDGE, WEIGHT);
  const result = await grade(tests, { code: OWN.replace("2 * kilos", "kilos"), public: true });
  expect(result).toMatchObject({
    maxScore: 0,
    causes: [{ title: "test_1 fails with your own code", points: 0 }],
  });
  expect(result.sections[0].cases[0].failure).toMatchObject({
    code: ["from shop import postage", "postage(1, 3)"],
    expected: "6",
    actual: "3",
  });
  expect((await grade(tests, { code: "" })).score).toBe(10);
});

test.each([
  ['from: ">="', 'from: "<"', 'shop.py holds "<" 0 times'],
  ['from: ">="', "from: kilos", 'shop.py holds "kilos" 4 times'],
  ["file: shop.py", "file: shops.py", "There is no shops.py"],
])("a change that does not fit the model solution is refused (%#)", (old, text, message) => {
  const { problems } = parse({ ...COURSE, "faults.yaml": FAULTS.replace(old, text) });
  expect(problems.map((problem) => problem.message)).toEqual([expect.stringContaining(message)]);
});

describe("cases faults", () => {
  const run = (cwd: string, line: string) => shipshape(["cases", ...line.split(" ")], { cwd });
  const written = (cwd: string) => readFileSync(join(cwd, "tests-faults.yaml"), "utf8");

  test("takes mutants that the model tests catch, and names no helper", async () => {
    const cwd = temporaryFolder(COURSE);
    await run(cwd, "faults --count 4");
    const names = written(cwd).match(/(?<=name: ).*/g);
    expect(names).toHaveLength(4);
    expect(names).toContain("a condition is ignored in postage");
    expect(names.join()).not.toContain("secret");
    expect(await run(cwd, "validate")).toMatchObject({ exitCode: 0 });
    writeFileSync(join(cwd, "solution/test_shop.py"), unittests(EDGE));
    expect((await run(cwd, "validate")).stdout).toContain("The model tests fail");
  });

  test("takes the samples instead, where there are some", async () => {
    const cwd = temporaryFolder({
      ...COURSE,
      "audit/audit.yaml": "samples: samples",
      "audit/samples/rewritten/shop.py": OWN.replace("2 * kilos", "2"),
      "audit/samples/samples.yaml": `rewritten: { section: tests, bug: The weight is ignored. }
dear: { section: tests, bug: Very heavy parcels are free., base: ../../solution, edit: [{ from: "50:", to: "50 or kilos > 99:" }] }`,
    });
    const { stderr } = await run(cwd, "faults");
    expect(written(cwd).match(/(?<=name: ).*/g)).toEqual(["The weight is ignored"]);
    expect(stderr).toContain("the model tests miss: Very heavy parcels are free");
    expect(await run(cwd, "validate")).toMatchObject({ exitCode: 0 });
  });
});

test.runIf(hasPytest)("students may hand in only pytest tests, with a conftest.py", async () => {
  const manifest = `${MANIFEST.replace("shop.py, ", "")}packages: [pytest]\n`;
  const files = {
    ...COURSE,
    ...(await vendored("pytest")),
    "assignment.yaml": manifest,
    "faults.yaml": FAULTS,
  };
  const work = temporaryFolder({
    "conftest.py": "import pytest\n@pytest.fixture\ndef total(): return 1",
    "test_shop.py": `import pytest
from shop import postage
@pytest.mark.parametrize("kilos", [1, 3])
def test_weight(total, kilos):
    assert postage(total, kilos) == 2 * kilos`,
  });
  const result = await gradeSample(temporaryFolder(files), work);
  expect([result.score, titlesOf(result)]).toEqual([
    5,
    ["Your tests miss a bug: free postage starts too late"],
  ]);
});
