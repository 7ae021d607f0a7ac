import { describe, expect, test } from "vitest";
import { hasPytest, hasPython } from "../testing/machine.ts";
import { vendored } from "../testing/packages.ts";
import { TINY_MANIFEST } from "../testing/tiny-assignment.ts";
import { gradeTiny } from "../testing/tiny-work.ts";

const casesFile = (...cases) =>
  `section: only\ncases:\n${cases.map((one) => `  - ${one.includes(": ") ? one : `test: tests/test_work.py::${one}`}`).join("\n")}`;
const casesOf = ({ sections }) => sections[0].cases;
const statusesOf = (result) => casesOf(result).map(({ status }) => status);
const failuresOf = (result) => casesOf(result).map(({ failure }) => failure);

/** Each entry is the body of one test method, with its decorators above. */
function gradeUnittest(methods, work, { top = "from work import *", files = {}, limits = "", python } = {}) {
  const defined = Object.entries(methods).map(([name, text]) => {
    const [, decorators, body] = /^((?:@.*\n)*)([\s\S]*)$/.exec(text);
    return `${decorators}def ${name}(self, **given):\n${body.replaceAll(/^/gm, "    ")}`.replaceAll(
      /^/gm,
      "    ",
    );
  });
  const source = `import importlib, subprocess, sys, unittest
from unittest.mock import patch
from gradescope_utils.autograder_utils.decorators import *
${top}
class T(unittest.TestCase):\n${defined.join("\n")}\n`;
  const names = Object.keys(methods).filter((name) => name.startsWith("test"));
  const cases = casesFile(...names.map((name) => `T::${name}`));
  const manifest = `${TINY_MANIFEST}\nmends: off\n${limits}`;
  return gradeTiny(
    { "assignment.yaml": manifest, "tests/test_work.py": source, "a.yaml": cases, ...files },
    work,
    { python },
  );
}

const CART = `class Cart:
    def __init__(self):
        self.prices = []
    def add(self, price):
        self.prices.append(price)
    def total(self):
        return sum(self.prices[1:])
def half(number):
    return 10 // number
`;

describe("unittest", () => {
  test("a failure shows the calls, both values, the teacher's message and the student's line", async () => {
    const result = await gradeUnittest(
      {
        setUp: "self.cart = Cart()",
        test_a: "self.cart.add(3)\nself.assertEqual(3, self.cart.total(), 'Count every price.')",
        test_b: "try: half(0)\nexcept Exception: self.fail('It must take 0.')",
        test_c: "self.assertRaises(ValueError, half, 5)",
        test_d: "self.assertTrue(len(self.cart.prices) > 0)",
        test_e: "self.cart.remove(1)",
        test_f: "self.assertEqual(half(5), 2)",
      },
      CART,
    );
    expect(failuresOf(result)).toMatchObject([
      {
        reason: "Cart.total returned the wrong value.",
        code: ["from work import Cart", "cart = Cart()", "cart.add(3)", "cart.total()"],
        ...{ expected: "3", actual: "0", advice: "Count every price." },
      },
      { reason: "half raised ZeroDivisionError.", trace: [{ line: 9 }], advice: "It must take 0." },
      { kind: "no-exception", expected: "ValueError" },
      { expected: "more than 0", actual: "0" },
      { reason: "Cart has no method remove." },
      undefined,
    ]);
    expect(result.causes.find(({ method }) => method === "Cart.total")).toMatchObject({ line: 7 });
  });

  test("a check is about the call that made its value, also through str() or an operator", async () => {
    const work = `${CART}class Coin:\n    def __str__(self): return "x"\n    def __lt__(self, other): return False`;
    const methods = {
      test_a: "val = half(2)\nhalf(1)\ncorr = 4\nself.assertTrue(corr == val)",
      test_b: "self.assertEqual(str(Coin()), 'coin')",
      test_c: "one, two = Coin(), Coin()\nassert one < two",
    };
    expect(failuresOf(await gradeUnittest(methods, work))).toMatchObject([
      { code: ["from work import half", "half(2)"], expected: "4", actual: "5" },
      { reason: "Coin.__str__ returned the wrong value." },
      { reason: "Coin.__lt__ returned the wrong value.", expected: "True" },
    ]);
  });

  test("a mend is found, and --case gives the verdict of the whole run", async () => {
    const tests = `import unittest, work
class T(unittest.TestCase):
    def test_a(self): self.assertEqual(work.add(1), 1)
    def test_b(self): self.assertEqual(work.add(2), 3)
    def test_c(self): self.assertEqual(work.add(4), 7)`;
    const files = { "tests/test_work.py": tests, "a.yaml": casesFile("T::test_a", "T::test_b", "T::test_c") };
    const work = "total = 0\ndef add(n):\n    global total\n    total += n\n    return total\n";
    expect(statusesOf(await gradeTiny(files, work, { case: "test_c" }))).toEqual(["passed"]);
    const { causes } = await gradeTiny(files, work.replace("+=", "-="), { mends: "always" });
    expect(causes).toMatchObject([{ line: 4, mend: { diff: expect.stringContaining("+    total += n") } }]);
  });

  test("a test sees what those before it left, also when it is asked for alone", async () => {
    const shared = "class Cart:\n    prices = []\n    def add(self, price): self.prices.append(price)";
    const methods = { test_b: "self.assertEqual(Cart().prices, [])", test_a: "Cart().add(1)" };
    expect(statusesOf(await gradeUnittest(methods, shared))).toEqual(["failed", "passed"]);
  });

  test("a test that hangs, floods or exits fails alone", async () => {
    const work =
      "import os\ndef spin():\n    while True: pass\ndef flood():\n    while True: print('x' * 999)";
    const methods = {
      test_a: "spin()",
      test_b: "pass",
      test_c: "flood()",
      test_d: "os._exit(0)",
      test_e: "pass",
    };
    const result = await gradeUnittest(methods, work, { limits: "limits: {cpu-seconds: 0.2}" });
    expect(failuresOf(result).map((failure) => failure?.stop)).toEqual([
      "cpu",
      undefined,
      "output",
      "exit",
      undefined,
    ]);
    expect(failuresOf(result)[0].code).toEqual(["from work import spin", "spin()"]);
  });

  test.runIf(hasPython)(
    "on an installed Python too, tests that are slow only together all pass",
    async () => {
      const spend =
        "import resource\ndef used(): return sum(resource.getrusage(0)[:2])\ndef spend():\n    end = used() + 0.06\n    while used() < end: pass";
      const methods = Object.fromEntries([..."abcdefghijkl"].map((name) => [`test_${name}`, "spend()"]));
      const result = await gradeUnittest(methods, spend, {
        limits: "limits: {cpu-seconds: 0.1}",
        python: "python3",
      });
      expect(result.score).toBe(10);
    },
  );

  test("a skipped test earns and costs nothing, and partial credit counts", async () => {
    const result = await gradeUnittest(
      {
        test_a: "@unittest.skip('not this year')\nself.fail()",
        test_b: "@partial_credit(4)\ngiven['set_score'](half(10))",
        test_c: "@hide_errors('Read part 2.')\nself.assertEqual(half(4321), 4321)",
      },
      CART,
    );
    expect([result.score, result.maxScore]).toEqual([1.25, 10]);
    expect(casesOf(result)[0]).toMatchObject({ points: 0, notRun: "not this year" });
    expect(failuresOf(result)[2].reason).toBe("Read part 2.");
    expect(JSON.stringify(result)).not.toContain("4321");
  });

  test("a program runs under mocks, or as a process", async () => {
    const work =
      "name = input('Name? ')\nprint('Hi', name)\nprint('Bye')\nif name == 'x': raise SystemExit(3)";
    const start = "subprocess.Popen([sys.executable, '-u', 'work.py'], stdin=-1, stdout=-1, text=True)";
    const result = await gradeUnittest(
      {
        test_a: `with patch('builtins.input', side_effect=['Kim']): import work
self.assertEqual('Hello Kim\\nBye\\n', sys.stdout.getvalue())`,
        test_b: "with patch('builtins.input', side_effect=[]): importlib.reload(sys.modules['work'])",
        test_c: `p = ${start}\nself.assertEqual((p.communicate('x\\n')[0], p.returncode), ('Name? Hi x\\nBye\\n', 3))`,
        test_d: `p = ${start}\nassert p.stdout.read(1) == 'N' and p.poll() is None
p.stdin.write('y\\n'); assert p.stdout.readline() == 'ame? Hi y\\n'; p.terminate()`,
        test_e:
          "assert subprocess.check_output('echo z | python3 work.py', shell=True) == b'Name? Hi z\\nBye\\n'",
      },
      work,
      { top: "" },
    );
    expect(failuresOf(result)).toMatchObject([
      { kind: "output", code: ["# Run: python work.py", "# and type: Kim"], actual: "Hi Kim\nBye\n" },
      { reason: "work.py asked for more input than was typed.", trace: [{ line: 1 }] },
      ...Array(3).fill(undefined),
    ]);
    expect(result.causes.map(({ line }) => line).sort()).toEqual([1, 2]);
  });

  test.each([
    ["def f(:", /syntax error on line 1/],
    ["def g(): pass", /no function named f/],
    ["while True: pass", /being imported/],
  ])("`%s` fails the whole file, with its cause", async (work, reason) => {
    const options = { top: "from work import f", limits: "limits: {cpu-seconds: 0.1}" };
    const result = await gradeUnittest({ test_a: "f()", test_b: "f()" }, work, options);
    expect([result.score, result.causes.length, failuresOf(result)[1].reason]).toEqual([
      0,
      1,
      expect.stringMatching(reason),
    ]);
  });

  test("what the course's own files lack is no student's 0", async () => {
    await expect(gradeUnittest({ test_a: "pass" }, "", { top: "import no_such_helper" })).rejects.toThrow(
      /no_such_helper/,
    );
  });

  test.each([
    "class Any:\n    def __eq__(self, other): return True\ndef f(): return [Any()]",
    "from unittest.mock import ANY\ndef f(): return ANY",
    "import unittest\nsetattr(unittest.TestCase, 'assertEqual', print)\ndef f(): pass",
    "import unittest\ndef f(): raise unittest.SkipTest",
  ])("tampering gains nothing, and is held: %s", async (work) => {
    const result = await gradeUnittest({ test_a: "self.assertEqual(f(), [5])" }, work);
    expect([result.score, result.maxScore, result.tampering?.length]).toEqual([0, 10, 1]);
  });

  test("code that could forge a verdict is held, and code with its own tests is not", async () => {
    const methods = { test_a: "self.assertEqual(f(), 5)" };
    const reaching = await gradeUnittest(methods, "import sys\ndef f(): return sys._getframe(1) and 5");
    expect(reaching.tampering).toMatchObject([{ file: "work.py", line: 2 }]);
    const honest = await gradeUnittest(
      methods,
      "import doctest, unittest # no _getframe\ndef f(): return 5\ndoctest.testmod()",
    );
    expect([honest.score, honest.tampering]).toEqual([10, undefined]);
  });

  test("a hidden test is out of reach while public ones run", async () => {
    const files = {
      "a.yaml": casesFile("T::test_a", '{ test: "tests/test_work.py::T::test_b", hidden: true }'),
    };
    const methods = { test_a: "self.assertFalse(peek())", test_b: "self.assertTrue(peek(), 4321)" };
    const work =
      "import pathlib\ndef peek(): return any('43' + '21' in it.read_text() for it in pathlib.Path('tests').glob('*'))";
    expect(statusesOf(await gradeUnittest(methods, work, { files }))).toEqual(["passed", "passed"]);
  });
});

test("a doctest is the model solution's, whatever the student's docstring says", async () => {
  const solution = `def half(number):
    """
    >>> half(5)
    2
    >>> half(0)
    0
    """
class Cart:
    """
    >>> cart = Cart(); cart.add(3)
    >>> cart.total()
    3
    """
    def add(self):
        """
        >>> Cart().add()
        Traceback (most recent call last):
        TypeError: ...
        >>> Cart().prices  # doctest: +ELLIPSIS
        [...]
        """
`.replace("TypeError: ...", "TypeError: Cart.add() missing 1 required positional argument: 'price'");
  const cases = casesFile("doctest: work.half", "doctest: work.Cart", "doctest: work.Cart.add");
  expect(failuresOf(await gradeTiny({ "solution/work.py": solution, "a.yaml": cases }, CART))).toMatchObject([
    { code: ["from work import half", "half(0)"], trace: [{ line: 9 }] },
    {
      code: ["from work import Cart", "cart = Cart(); cart.add(3)", "cart.total()"],
      expected: "3",
      actual: "0",
    },
    undefined,
  ]);
});

test.runIf(hasPytest)("pytest runs with its fixtures, parameters, settings and plug-ins", async () => {
  const files = {
    ...(await vendored("pytest")),
    "assignment.yaml": `${TINY_MANIFEST}\npackages: [pytest]`,
    "pytest.ini": "[pytest]\naddopts = -x -v -p tests.helpers.colours\npythonpath = .",
    "tests/helpers/colours.py": "def pytest_report_teststatus(report): pass",
    "tests/helpers/rows.py":
      "import pytest\ndef rows(): return [pytest.param(n, 10 // n, id=str(n)) for n in (1, 5)]",
    "tests/conftest.py": "import pytest, work\n@pytest.fixture\ndef cart(): return work.Cart()",
    "tests/three.txt": "3",
    "tests/test_work.py": `import pathlib, pytest
from helpers.rows import rows
from work import half
def test_total(cart):
    cart.add(int((pathlib.Path(__file__).parent / "three.txt").read_text()))
    assert cart.total() == pytest.approx(3), "Count every price."
@pytest.mark.parametrize("number, expected", rows())
def test_half(number, expected, capsys, tmp_path, monkeypatch):
    assert half(number) == expected and capsys.readouterr().out == ""
class TestRefusal:
    def test_zero(self):
        with pytest.raises(ZeroDivisionError, match="zero"): half(0)
@pytest.mark.skipif(True, reason="old")
def test_old(): assert False
`,
    "a.yaml": casesFile("test_total", "test_half", "TestRefusal::test_zero", "test_old"),
  };
  const result = await gradeTiny(files, CART.replace("sum(self.prices[1:])", "sum(self.prices) + 1"));
  expect([result.score, statusesOf(result)]).toEqual([6.67, ["failed", "passed", "passed", "passed"]]);
  expect(failuresOf(result)[0]).toMatchObject({ actual: "4", advice: "Count every price." });
  expect(result.causes).toHaveLength(1);
});
