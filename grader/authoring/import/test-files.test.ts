import { readFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { basename, join } from "node:path";
import { describe, expect, test } from "vitest";
import { gradeSubmission } from "../../engine/grade-submission.ts";
import { locateSubmission } from "../../intake/locate.ts";
import { toBytes } from "../../support/files.ts";
import { temporaryFolder } from "../../testing/folders.ts";
import { hasPytest } from "../../testing/machine.ts";
import { runner } from "../fixtures/bench.ts";
import { assignmentSoFar, readFolder } from "../folder.ts";
import { init } from "../init.ts";
import { importCases } from "./import.ts";

const SHOP = `def tax(price):
    return price / 5
class Cart:
    def __init__(self):
        self.prices = []
    def add(self, price):
        self.prices.append(price)
    def total(self):
        return sum(self.prices)
`;

/** A unittest file with these methods, each given as its decorators, its name and one line. */
const unit = (methods: string[][], head = "from shop import Cart, tax") =>
  `import unittest\nfrom gradescope_utils.autograder_utils.decorators import *\n${head}\nclass TestShop(unittest.TestCase):\n${methods
    .map((parts) => {
      const decorators = parts.slice(0, -2).map((line) => `    ${line}\n`);
      return `${decorators.join("")}    def ${parts.at(-2)}(self, **given):\n        ${parts.at(-1)}\n`;
    })
    .join("")}`;
const TAX = "self.assertEqual(tax(10), 2)";
const CART = "self.assertEqual(Cart().total(), 0)";

async function imported(course, { solution = "shop.py", only = "", before = async (_path) => {} } = {}) {
  const source = temporaryFolder({ [solution]: SHOP, ...course });
  const path = join(temporaryFolder(), "shop");
  await init(path, undefined, join(source, solution));
  await before(path);
  const run = async () => importCases(join(source, only), await readFolder(path), runner);
  const { problems, notes, copied } = await run();
  const assignment = assignmentSoFar(await readFolder(path));
  const cases = assignment.sections.flatMap(({ id, cases }) => cases.map((one) => ({ ...one, section: id })));
  const scoreOf = async (text: string) => {
    const work = locateSubmission(
      assignment,
      "work",
      new Map([[basename(assignment.files[0]), toBytes(text)]]),
    );
    const { score, maxScore } = await gradeSubmission(assignment, work, runner);
    return [score, maxScore];
  };
  const messages = problems.map(({ at, message }) => `${basename(at.file)}:${at.line} ${message}`);
  return { path, source, run, assignment, cases, messages, notes, copied: copied.sort(), scoreOf };
}

test("each test goes to the section of what it calls, even through a helper", async () => {
  const { cases, messages, copied, scoreOf } = await imported({
    "tests/test_shop.py": unit(
      [
        ["test_fifth", '"""Tax is a fifth"""; self.assertEqual(call("tax", 10), 2)'],
        ["test_total_with_tax", "cart = Cart(); cart.add(5); self.assertEqual(tax(cart.total()), 1)"],
      ],
      "from shop import Cart, tax\nfrom tools.calling import call",
    ),
    "tools/calling.py": "import shop\ndef call(name, *args):\n    return getattr(shop, name)(*args)\n",
    "wrong/shop.py": "",
    "notes.txt": "The answers",
  });
  expect(messages).toEqual([]);
  expect(cases).toMatchObject([
    { section: "tax", name: "Tax is a fifth", path: "tests/test_shop.py", id: "TestShop::test_fifth" },
    { section: "cart", name: "total with tax" },
  ]);
  expect(copied).toEqual(["tests/at-root/tools/calling.py", "tests/test_shop.py"]);
  expect(await scoreOf(SHOP.replace("sum(self.prices)", "0"))).toEqual([10, 20]);
});

test("Gradescope's weights become points, and its runner's visibility holds", async () => {
  const { cases, notes, assignment, scoreOf } = await imported(
    {
      "run_tests.py":
        "from gradescope_utils.autograder_utils.json_test_runner import JSONTestRunner\nJSONTestRunner(stream=out, visibility='after_published').run(found)\n",
      "tests/test_shop.py": unit([
        ["@weight(1.5)", "@visibility('visible')", "test_a", TAX],
        ["@partial_credit(4)", "test_b", "given['set_score'](4 if Cart().total() == 0 else 1)"],
        ["test_c", CART],
        ["@weight(9)", "@unittest.skip('later')", "test_d", CART],
        ["@leaderboard('speed')", "test_e", "given['set_leaderboard_value'](1)"],
      ]),
    },
    { only: "tests/test_shop.py" },
  );
  expect(cases.map(({ name, points, hidden }) => [name, points, hidden])).toEqual([
    ["a", 1.5, false],
    ["b", 4, true],
    ["c", 0, true],
    ["d", 0, true],
  ]);
  expect(assignment.sections.map(({ points }) => points)).toEqual([1.5, 4]);
  expect(notes.join()).toMatch(/test_d is skipped \(later\).*test_e is left out/);
  expect(await scoreOf(SHOP.replace("sum(self.prices)", "1"))).toEqual([2.5, 5.5]);
});

test("a section that no weighted test reaches is worth nothing", async () => {
  const { scoreOf } = await imported({ "test_shop.py": unit([["@weight(3)", "test_a", TAX]]) });
  expect(await scoreOf(SHOP)).toEqual([3, 3]);
});

test("a section for the model solution's helper goes, once no file of tests is left to import", async () => {
  const course = { "test_a.py": unit([["test_a", TAX]]), "test_b.py": unit([["test_b", TAX]]) };
  const { source, path, assignment } = await imported(course, { only: "test_a.py" });
  expect(assignment.sections).toHaveLength(2);
  const { sections } = await importCases(join(source, "test_b.py"), await readFolder(path), runner);
  expect(sections.map(({ id }) => id)).toEqual(["tax"]);
});

test("partial credit keeps its points where the model solution gets only a part", async () => {
  const tests = unit([["@partial_credit(4)", "test_a", "given['set_score'](tax(15))"]]);
  const { messages, scoreOf } = await imported({ "test_shop.py": tests });
  expect([messages, await scoreOf(SHOP)]).toEqual([[expect.stringContaining("3 of 4")], [3, 4]]);
});

test("students get no data that only a hidden test reads", async () => {
  const reads = (name: string) => `self.assertEqual(tax(5), int(open("${name}.txt").read()))`;
  const { messages, assignment } = await imported({
    "test_shop.py": unit([
      ["test_a", reads("sample")],
      ["@visibility('hidden')", "test_b", reads("answers")],
    ]),
    "sample.txt": "1",
    "answers.txt": "1",
  });
  expect([messages, assignment.provided]).toEqual([[], {}]);
  expect(Object.keys(assignment.tests.shown).sort()).toEqual(["sample.txt", "tests/test_shop.py"]);
});

test("a test that cannot fail, or that the model solution fails, is named and earns nothing", async () => {
  const { cases, messages } = await imported({
    "test_shop.py": unit([
      ["test_a", "print(tax(10) == 2)"],
      ["test_b", "self.assertEqual(tax(10), 3)"],
      ["test_c", TAX],
    ]),
  });
  expect(cases.map(({ weight }) => weight)).toEqual([0, 0, 1]);
  expect(messages).toEqual([
    "test_shop.py:5 TestShop::test_a cannot fail: it prints its verdict, and asserts nothing.",
    expect.stringMatching(/^test_shop.py:7 The model solution fails "b"/),
  ]);
});

test("data comes along by name, by pattern and by folder, and is no script's output", async () => {
  const { messages, copied } = await imported({
    "test_shop.py": unit(
      [
        ["test_a", "self.assertEqual([tax(int(open(f'case{n}.out').read())) for n in (1, 2)], [1, 2])"],
        ["test_b", "self.assertEqual(len(open(os.path.join('data', 'a.bin'), 'rb').read()), 1)"],
      ],
      "import os\nfrom shop import tax",
    ),
    "case1.out": "5",
    "case2.out": "10",
    "data/a.bin": Buffer.from([255]),
    "grades.csv": "",
  });
  expect(messages).toEqual([]);
  expect(copied).toEqual([
    "tests/at-root/case1.out",
    "tests/at-root/case2.out",
    "tests/at-root/data/a.bin",
    "tests/test_shop.py",
  ]);
});

test("a test that looks beside itself for the student's file stays beside it", async () => {
  const line = "self.assertIn('def tax', open(os.path.join(os.path.dirname(__file__), 'shop.py')).read())";
  const { messages, copied } = await imported({ "test_shop.py": unit([["test_a", line]], "import os") });
  expect([messages, copied]).toEqual([[], ["test_shop.py"]]);
});

test.each([
  ["src/shop.py", "from src.shop import Cart, tax", "src/shop.py"],
  ["answer.py", "from hw1 import Cart, tax", "hw1.py"],
  ["answer.py", "import hw1 as work\nCart, tax = work.Cart, work.tax", "hw1.py"],
])("%s is handed in where the tests look for it: %j", async (solution, head, file) => {
  const tests = unit(
    [
      ["test_a", TAX],
      ["test_b", CART],
    ],
    head,
  );
  const { assignment, messages, scoreOf } = await imported(
    { "test/test_shop.py": tests },
    { solution, only: "test" },
  );
  expect([assignment.files, messages, await scoreOf(SHOP)]).toEqual([[file], [], [20, 20]]);
});

test("tests that compare with a copy of the answer are hidden, and so is the copy", async () => {
  const { cases, assignment } = await imported({
    "reference.py": `${SHOP}# secret\n`,
    "tests/test_shop.py": unit(
      [["test_a", "self.assertEqual(tax(5), reference.tax(5))"]],
      "from shop import tax\nimport reference",
    ),
    "tests/test_cart.py": unit([["test_b", CART]]),
  });
  expect(cases.map(({ name, hidden, weight }) => [name, hidden, weight])).toEqual([
    ["a", true, 1],
    ["b", false, 1],
  ]);
  expect(JSON.stringify([assignment.provided, assignment.tests.shown])).not.toContain("secret");
});

test("a file that does not load is named, and nothing of it is copied", async () => {
  const { messages, copied } = await imported({
    "test_a.py": unit([["test_a", TAX]], "import no_such_library\nfrom shop import tax"),
    "test_b.py": unit([["test_a", "self.assertEqual(tax(10) 2)"]]),
    "test_c.py": "from shop import tax\nassert tax(10) == 2\n",
  });
  expect(messages).toEqual([
    expect.stringContaining("No module named 'no_such_library'"),
    expect.stringContaining("SyntaxError"),
  ]);
  expect(copied).toEqual(["tests/test_c.py"]);
});

test("each docstring with examples is a case, and a student cannot edit it away", async () => {
  const documented = SHOP.replace(
    "(price):\n",
    '(price):\n    """\n    >>> tax(10)\n    2.0\n    """\n',
  ).replace(
    "def total(self):\n",
    'def total(self):\n        """\n        >>> Cart().total()\n        0\n        """\n',
  );
  const { cases, scoreOf } = await imported({ "shop.py": documented });
  expect(cases.map(({ section, id }) => [section, id])).toEqual([
    ["tax", "shop.tax"],
    ["cart", "shop.Cart.total"],
  ]);
  expect(await scoreOf(SHOP.replace("/ 5", "/ 4"))).toEqual([10, 20]);
});

test("with no model solution, the names in a test place it", async () => {
  const { cases, notes } = await imported(
    {
      "test_shop.py": unit([
        ["test_a", CART],
        ["test_b", TAX],
      ]),
    },
    { before: (path) => rm(join(path, "solution"), { recursive: true }) },
  );
  expect(cases.map(({ section, name, weight }) => [section, name, weight])).toEqual([
    ["tax", "b", 1],
    ["cart", "a", 1],
  ]);
  expect(notes.join()).toContain("have not been run");
});

test("a second import changes nothing", async () => {
  const { run, path } = await imported({ "test_shop.py": unit([["@weight(2)", "test_a", TAX]]) });
  const before = (await readFolder(path)).files;
  expect(await run()).toMatchObject({ written: [], problems: [] });
  expect((await readFolder(path)).files).toEqual(before);
});

describe.skipIf(!hasPytest)("pytest", () => {
  test("is copied, and runs parameters that a helper builds, with conftest.py", async () => {
    const { path, cases, messages, scoreOf } = await imported({
      "tests/conftest.py": "import pytest, shop\n@pytest.fixture\ndef cart():\n    return shop.Cart()\n",
      "tests/helpers.py": "def rows():\n    return [(n * 5, n) for n in range(3)]\n",
      "tests/test_shop.py": `import pytest
from helpers import rows
from shop import tax
@pytest.mark.parametrize("price, due", rows())
def test_fifth(price, due):
    assert tax(price) == pytest.approx(due)
def test_empty(cart):
    assert cart.total() == 0
`,
    });
    expect(messages).toEqual([]);
    expect(cases.map(({ section, id }) => [section, id])).toEqual([
      ["tax", "test_fifth"],
      ["cart", "test_empty"],
    ]);
    expect(readFileSync(join(path, "assignment.yaml"), "utf8")).toContain("packages: [pytest]");
    expect(await scoreOf(SHOP.replace("price / 5", "min(1, price)"))).toEqual([10, 20]);
  });
});
