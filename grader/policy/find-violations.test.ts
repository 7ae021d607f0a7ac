import { expect, test } from "vitest";
import { type Assignment, POLICY_RULES } from "../model/assignment.ts";
import { toBytes } from "../support/files.ts";
import { findViolations } from "./find-violations.ts";

const assignment = {
  provided: { "src/shot.py": "class Outcome: pass\nx = [n for n in range(3)]\n" },
  policy: {
    rules: Object.fromEntries(POLICY_RULES.map((rule) => [rule, "zero"])),
    allowedFunctions: ["len", "range", "random.choice"],
    allowedMethods: ["append"],
  },
} as unknown as Assignment;

function scan(
  source: string,
  others: Record<string, string> = {},
  options: Parameters<typeof findViolations>[2] = {},
) {
  const files = new Map(
    Object.entries({ "src/bot.py": source, ...others }).map(([path, text]) => [path, toBytes(text)]),
  );
  const modules = { "src/bot.py": "src/bot.py" };
  return findViolations(
    assignment,
    { name: "", language: "python", files, modules, missing: {}, flags: [] },
    options,
  );
}

const found = (source: string) =>
  scan(source).map(({ rule, line, name }) => `${line} ${rule}${/call|lazy/.test(rule) ? ` ${name}` : ""}`);

test.each([
  ["x = [n for n in y]", ["1 list-comprehension"]],
  ["\ufeffx = 1\r\ny = [\r\n\tn\r\n\tfor n in y if n]", ["2 list-comprehension"]],
  ["x = a if b else c", ["1 ternary"]],
  ['x = f"{a if b else c}"', ["1 ternary"]],
  ["x = lambda: a if b else c", ["1 ternary"]],
  ["x = (n for n in y)", ["1 generator-expression"]],
  ["x = len(n for n in y)", ["1 generator-expression"]],
  ["def f():\n    yield\n    x = yield 1\n    yield from y", ["2 yield", "3 yield", "4 yield"]],
  ["x = {n for n in y}\nz = {n: 1 for n in y}", ["1 set-comprehension", "2 dict-comprehension"]],
  [
    "zip(a, b)\nimport itertools as it\nit.product(a)",
    ["1 lazy-builtin zip", "3 lazy-builtin itertools.product"],
  ],
  [
    "sorted(a)\na.sort()\nimport random\nrandom.shuffle(a)",
    ["1 unlisted-call sorted", "2 unlisted-call .sort", "4 unlisted-call random.shuffle"],
  ],
  ["from random import sample as choice\nchoice(a)", ["2 unlisted-call random.sample"]],
  ["def f():\n    max = 1\ndef g():\n    return max(a)", ["4 unlisted-call max"]],
])("finds %j", (source, expected) => {
  expect(found(source)).toEqual(expected);
});

test.each([
  [
    "comments and strings",
    '# [n for n in y]\nx = "a if b else c"\n"""\nyield (n for n in y)\n"""\ny = f"{{a if b else c}}"',
  ],
  ["statements", "for n in range(len(y)):\n    if n:\n        x.append(n)\n    else:\n        pass"],
  [
    "a starter file",
    "from typing import Final\nN: Final[int] = 8\ndef f(a: list[int] | None) -> tuple[int, int]:\n    assert a\n    a\n    return ...",
  ],
  ["allowed names under any import", "import random as r\nfrom random import choice\nr.choice(a)\nchoice(a)"],
  ["a star import", "from random import *\nchoice(a)"],
  [
    "the student's own names",
    "def map(a): pass\nclass A:\n    def go(self): pass\nmap(A().go())\ndef f(pick):\n    pick()",
  ],
  ["provided names", "from .shot import Outcome\nfrom src.shot import Outcome as O\nOutcome(1)\nO(1)"],
  ["a match statement", "match x:\n    case 1 if y:\n        pass\n    case _:\n        pass"],
])("finds nothing in %s", (_, source) => {
  expect(found(source)).toEqual([]);
});

test.each([
  [
    "an unclosed bracket above a loop",
    "def f(y):\n    hits = [1\n    for n in y:\n        hits.append(n)\n    return hits",
  ],
  [
    "an unclosed bracket above an if",
    "def f(y):\n    x = len(y\n    if x:\n        x = 1\n    else:\n        x = 2",
  ],
  ["an unclosed string", 'x = "a if b else c\ny = 1'],
  ["an unclosed docstring", 'def f():\n    """Gives a if b else c\n    return 1'],
  [
    "a docstring without its opening quotes",
    'def f():\n    Gives True if hit else False, and will yield a shot\n    """\n    return 1',
  ],
])("%s is not taken for a banned feature", (_, source) => {
  const violations = scan(`x = [n for n in y]\n${source}`, {}, { malformed: ["src/bot.py"] });
  expect(violations.map(({ rule, line }) => [rule, line])).toEqual([["list-comprehension", 1]]);
});

test("follows imports into helpers, and leaves other files alone", () => {
  const banned = "x = [n for n in y]\ndef pick(): pass";
  const violations = scan("from .helper import pick\npick()", { "src/helper.py": banned, "main.py": banned });
  expect(violations.map(({ file, line, source }) => [file, line, source])).toEqual([
    ["src/helper.py", 1, "x = [n for n in y]"],
  ]);
});

test("a waiver lifts only the rule that it names", () => {
  const violations = scan("x = [a if b else c for n in y]", {}, { waived: ["ternary"] });
  expect(violations.map(({ rule, severity, waived }) => [rule, severity, waived])).toEqual([
    ["list-comprehension", "zero", undefined],
    ["ternary", "review", true],
  ]);
});
