import { describe, expect, test } from "vitest";
import { temporaryFolder } from "../testing/folders.ts";
import { gradeSample } from "../testing/grade-sample.ts";
import { PYTHONS } from "../testing/machine.ts";
import { oneCase, TINY_MANIFEST } from "../testing/tiny-assignment.ts";
import { gradeTiny } from "../testing/tiny-work.ts";

const WORK = `import sys
from datetime import date
from fractions import Fraction
list = [0]
calls = 0
def recite(start, take=1): return [start - n for n in range(take + 2)]
def echo(value): return value
def nothing(): pass
def area(w, h): return w * h
def grow(items): items.append(0)
def count():
    global calls
    calls += 1
def third(): return Fraction(1, 3)
def day(): return date(2031, 3, 4)
def refuse(text): raise ValueError(text)
class Empty(ValueError):
    def __str__(self): return "it is empty"
def pop(): raise Empty()
def leave(): sys.exit("no such file")
def ask_size():
    while (size := int(input("Size? "))) < 1: print("Too small")
    return size
def first_line(path): return open(path).readline()
class Box:
    def size(self): return 7
`;

const grade = (cases, source = WORK, files = {}) => gradeTiny({ "a.yaml": cases, ...files }, source);
const outcome = async (steps, source, files) =>
  (await grade(oneCase(steps), source, files)).sections[0].cases[0];
const failureOf = async (...given) => (await outcome(...given)).failure;

const PASSING = [
  "- run: |\n    from unittest.mock import patch\n    with patch('builtins.input', return_value='3'):\n        assert ask_size() == 3",
  "- run: sorted(recite(start=3))[1:]\n  returns: [2, 3]",
  "- run: |\n    total = 0\n    for n in recite(3):\n        total += n\n    total * 2\n  returns: 12\n- run: total\n  returns: 6",
  "- n = 2\n- run: '[area(n, k) for k in (1, 2)]'\n  returns: [2, 4]",
  "- run: list(recite(3))\n  returns: [3, 2, 1]",
  "- count()\n- run: calls + 1\n  returns: 2",
  "- run: echo([3.334, (1, {'a':2.0})])\n  returns-python: '[3.33, (1.0, {\"a\": 2})]'\n  within: 0.005",
  "- run: echo([1.1, 1.0])\n  returns: [1.05, 1.15]\n  within: 0.06\n  order: any",
  "- run: echo([800.0, 1])\n  equals: [800, True]",
  "- run: third() * 3\n  equals: 1",
  "- run: third()\n  equals: 0.33\n  within: 0.01",
  "- run: dict(a=echo(1)).keys()\n  equals: {'a'}",
  "- run: echo(frozenset())\n  returns: set()",
  "- run: echo('set()')\n  returns: 'set()'",
  "- run: echo(bytes([97, 255]))\n  returns: b'a\\xff'",
  "- run: day()\n  returns: datetime.date(2031, 3, 4)",
  "- run: day() - day().replace(day=1)\n  equals: timedelta(hours=72)",
  "- run: echo(-1e999)\n  returns: float('-inf')",
  "- assert: 1 <= area(2, 3) <= 6",
  "- run: refuse('No.')\n  raises: ValueError\n  message: No.",
  "- run: pop()\n  raises: ValueError\n  message-containing: empty",
  "- run: pop()\n  raises-exactly: Empty\n  message-matching: \\AIT.*empty\\Z",
  "- run: leave()\n  raises: SystemExit\n  message: no such file\n- run: echo(1)\n  returns: 1",
  '- run: ask_size()\n  stdin: "0\\n8\\n9\\n"\n  returns: 8\n  prints-matching: too small$\n- run: ask_size()\n  stdin: 4\n  returns: 4',
  "- run: area(w, h)\n  table:\n    - { w: 2, h: 3, returns: 6 }\n    - { w: ab, h: 2, returns: abab }\n    - { w: (1, 2), h: 2, returns: (1, 2, 1, 2) }\n    - { w: None, h: 1, raises: TypeError }",
  "- run: |\n    grow(items)\n    items\n  table:\n    - { items: [1], returns: [1, 0] }",
  "- run: echo(n) + n ** 2\n  table:\n    - { n: -2, returns: 2 }",
  "- run: |\n    from dataclasses import dataclass\n    @dataclass(frozen=True)\n    class P:\n        x: int\n    assert echo(P(1)) == P(1) != 2",
];

describe.each(PYTHONS)("on the Python %s", (python) => {
  test("each key accepts what it should", async () => {
    const files = PASSING.map((steps, index) => [
      `${index}.yaml`,
      oneCase(steps).replace("name: one", `name: ${JSON.stringify(steps)}`),
    ]);
    const own =
      'section: only\ncases:\n  - name: files\n    files: { data/in.txt: "a\\nb\\n" }\n    steps:\n      - { run: first_line("data/in.txt"), returns: "a\\n" }\n';
    const gone = oneCase('- run: first_line("data/in.txt")\n  raises: FileNotFoundError');
    const result = await gradeTiny({ ...Object.fromEntries(files), "x.yaml": own, "y.yaml": gone }, WORK, {
      python,
    });
    expect(result.sections[0].cases.filter(({ failure }) => failure)).toEqual([]);
    expect(result.sections[0].cases).toHaveLength(PASSING.length + 2);
  });
});

test("a string that spells a set is no set", async () => {
  const { sections } = await gradeTiny(
    { "a.yaml": oneCase("- run: f()\n  returns: set()") },
    "def f(): return 'set()'",
  );
  expect(sections[0].cases[0].status).toBe("failed");
});

test.each([
  [
    "- run: len(recite(3))\n  returns: 4",
    "The last line, which uses recite, gave the wrong value.",
    "4",
    "3",
  ],
  ["- run: recite(start=1)\n  returns: [1]", "recite returned the wrong value.", "[1]", "[1, 0, -1]"],
  [
    "- run: echo(3.34)\n  returns: 3.33\n  within: 0.005",
    "echo returned the wrong value.",
    "3.33, give or take 0.005",
    "3.34",
  ],
  [
    "- run: echo(True)\n  returns: 1\n  within: 0.5",
    "a bool where an int is due",
    "1, give or take 0.5",
    "True",
  ],
  ["- run: echo((1,))\n  equals: [1]", "a tuple where a list is due", "[1]", "(1,)"],
  [
    "- run: echo(2.0 ** 53)\n  equals: 9007199254740993",
    "the wrong value",
    "9007199254740993",
    "9007199254740992.0",
  ],
  ["- run: third()\n  equals: 0.3333333333333333", "a Fraction", "0.3333333333333333", "<Fraction object>"],
  [
    "- run: day()\n  returns: date(2031, 3, 5)",
    "wrong value",
    "datetime.date(2031, 3, 5)",
    "datetime.date(2031, 3, 4)",
  ],
  [
    "- run: echo('Hit')\n  returns-matching: hit\n  match-case: true",
    "wrong result",
    "a string that says hit, with just these capitals",
    '"Hit"',
  ],
  [
    "- box = Box()\n- assert: 1 <= box.size() <= 6",
    "Box.size did not pass a check.",
    "1 <= box.size() <= 6",
    "1 <= 7 <= 6, which is false",
  ],
  [
    "- assert: isinstance(Box(), int) and echo(2)",
    "did not pass a check.",
    "isinstance(Box(), int) and echo(2)",
    "isinstance(<Box object>, int) and echo(2), which is false",
  ],
  [
    "- run: |\n    assert echo(0)\n  raises: AssertionError",
    "echo did not pass a check.",
    "echo(0)",
    "0, which is false",
  ],
  [
    "- run: refuse('no')\n  raises: ValueError\n  message: No.",
    "but with the wrong message",
    '"No."',
    '"no"',
  ],
  [
    "- run: pop()\n  raises-exactly: ValueError",
    "pop raised Empty, but it must raise ValueError.",
    "ValueError",
    "Empty",
  ],
  ["- run: nothing()\n  raises: SystemExit", "must raise a SystemExit", "SystemExit", "no exception"],
  [
    "- run: ask_size()\n  stdin: 0\n  returns: 8",
    "ask_size asked for more input than was typed.",
    undefined,
    "EOFError: EOF when reading a line",
  ],
  [
    "- run: ask_size()\n  stdin: 1\n- run: ask_size()\n  returns: 8",
    "nobody is there to type",
    undefined,
    undefined,
  ],
  [
    "- run: nothing()[1:]\n  returns: []",
    "The case could not use what nothing gave it.",
    undefined,
    "TypeError: 'NoneType' object is not subscriptable",
  ],
  [
    "- run: aera(1, 2) + 1\n  raises: Exception",
    "Your file has no function named aera.",
    undefined,
    undefined,
  ],
  ["- run: Box().sise() + 1\n  raises: AttributeError", "Box has no method sise.", undefined, undefined],
  [
    "- from work import aera\n- assert: aera(1, 1)",
    "Your file has no function named aera.",
    undefined,
    undefined,
  ],
])("%j says what is wrong", async (steps, reason, expected, actual) => {
  const failure = await failureOf(steps);
  expect([failure.reason, failure.expected, failure.actual]).toEqual([
    expect.stringContaining(reason),
    expected,
    actual,
  ]);
});

test("a failing row of a table is shown alone, with its values", async () => {
  const steps =
    "- run: area(w, h)\n  table:\n    - { w: 1, h: 1, returns: 1 }\n    - { w: 2, h: 3, returns: 7 }";
  expect((await failureOf(steps)).code).toEqual(["from work import area", "area(2, 3)"]);
});

test("a failure through a shared helper names the student's function", async () => {
  const setUp =
    "set-up: |\n  import math\n  def check(w):\n      assert math.isclose(area(w, w), 5), 'Square it.'\n";
  const { failure } = (await grade(setUp + oneCase("- run: check(2)\n  raises: nothing"))).sections[0]
    .cases[0];
  expect(failure).toMatchObject({
    reason: "area did not pass a check.",
    actual: "math.isclose(4, 5), which is false",
    advice: "Square it.",
  });
  expect([failure.code[0], failure.code.at(-1)]).toEqual(["from work import area", "check(2)"]);
});

test("a failure shows only the set-up that its case uses", async () => {
  const setUp =
    "set-up: |\n  import math\n  SIDE = 2\n  def square(): return area(SIDE, SIDE)\n  def other(): return math.pi\n";
  const { failure } = (await grade(setUp + oneCase("- run: square()\n  returns: 5"))).sections[0].cases[0];
  expect(failure.code).toEqual([
    "from work import area",
    "SIDE = 2",
    "def square(): return area(SIDE, SIDE)",
    "square()",
  ]);
});

test("TypeScript passes the steps that it can run, and is told of the others", async () => {
  const steps = [
    "- run: area(w, 2)\n  table: [{ w: 3, equals: 6.0 }]",
    "- assert: area(1, 1)",
    "- run: abs(area(1, 1))\n  returns: 1",
  ];
  const files = steps.map((text, index) => [
    `${index}.yaml`,
    `set-up: import math\n${oneCase(text).replace("one", `case ${index}`)}`,
  ]);
  const assignment = temporaryFolder({ "assignment.yaml": TINY_MANIFEST, ...Object.fromEntries(files) });
  const { sections } = await gradeSample(
    assignment,
    temporaryFolder({ "work.ts": "export const area = (w, h) => w * h;" }),
  );
  const refusal = expect.stringContaining("needs a submission in Python");
  expect(sections[0].cases.map(({ failure }) => failure?.reason)).toEqual([undefined, refusal, refusal]);
});

describe("a built-in never stands in for the student's name", () => {
  const solution = { "solution/work.py": "def sum(items): ...\ndef numbers(): ...\n" };
  const numbers = "def numbers(): return [1, 2]\n";

  test.each([
    ["- run: sum([1, 2])\n  returns: 3", {}],
    ["- assert: sum([1, 2]) == 3", {}],
    ["- run: sum(numbers())\n  returns: 3", { "assignment.yaml": `${TINY_MANIFEST}    covers: [sum]\n` }],
    ["- run: sum(numbers()) + len([])\n  returns: 3", solution],
  ])("%j", async (steps, files) => {
    expect((await failureOf(steps, numbers, files)).reason).toBe("Your file has no function named sum.");
    expect((await outcome(steps, `${numbers}def sum(items): return 3`, files)).status).toBe("passed");
  });

  test("nor does a student's helper stand in for a built-in", async () => {
    const source = `${numbers}def len(a, b): return 0`;
    expect((await outcome("- run: len(numbers())\n  returns: 2", source, solution)).status).toBe("passed");
  });
});

test.each([
  ["- run: area(1 +)\n  returns: 1", /a\.yaml:5:\d+: Python [\d.]+ cannot run this: invalid syntax/],
  [
    "- run: |\n    x = 1\n    return x\n  returns: 1",
    /a\.yaml:7:\d+: Python [\d.]+ cannot run this: 'return' outside function/,
  ],
  ["- import no_such_library\n- assert: echo(1)", /no_such_library is not in the standard library/],
  ["- assert: (echo(0), 'why')", /a tuple is always true/],
])("%j is the suite's fault", async (steps, problem) => {
  await expect(grade(oneCase(steps))).rejects.toThrow(problem);
});
