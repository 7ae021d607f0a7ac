import { expect, test } from "vitest";
import { scanPolicy } from "../engine/scan-policy.ts";
import { workspaceOf } from "../engine/workspace.ts";
import { DEFAULT_LIMITS, POLICY_RULES } from "../model/assignment.ts";
import { RUNNERS } from "../runners/fixtures/sessions.ts";
import { toBytes } from "../support/files.ts";

const base = {
  imports: {},
  sections: [],
  limits: { ...DEFAULT_LIMITS, valueSize: 10, outputKilobytes: 1 },
  provided: { "src/shot.py": "class Outcome: pass\nx = [n for n in range(3)]\n" },
  policy: {
    rules: Object.fromEntries(POLICY_RULES.map((rule) => [rule, "zero"])),
    allowedFunctions: ["len", "range", "random.choice"],
    allowedMethods: ["append"],
  },
};

async function scan(
  source: string,
  others = {},
  { waived = [], policy = {}, runner = RUNNERS.native ?? RUNNERS.embedded } = {},
) {
  const files = new Map(
    Object.entries({ "src/bot.py": source, ...others }).map(([path, text]) => [path, toBytes(text)]),
  );
  const submission = { language: "python", files, modules: { "src/bot.py": "src/bot.py" } };
  const assignment = { ...base, policy: { ...base.policy, ...policy } };
  const session = await (await runner()).open(workspaceOf(assignment, submission));
  const { violations, unsearched } = await scanPolicy({ assignment, submission, session }, waived);
  await session.close();
  return unsearched ?? violations;
}

const found = async (source: string) =>
  (await scan(source)).map(
    ({ rule, line, name }) => `${line} ${rule}${/call|lazy/.test(rule) ? ` ${name}` : ""}`,
  );

test.each([
  ["x = [n for n in y]", ["1 list-comprehension"]],
  ["\ufeffx = 1\r\ny = [\r\n\tn\r\n\tfor n in y if n]", ["2 list-comprehension"]],
  ["x = 1. if b else c", ["1 ternary"]],
  ["with (a as b, c as d): e = b if d else a", ["1 ternary"]],
  ["max = max(a)", ["1 unlisted-call max"]],
  ["def f(a: (b if c else d) = [n for n in y]): pass", ["1 ternary", "1 list-comprehension"]],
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
])("finds %j", async (source, expected) => {
  expect(await found(source)).toEqual(expected);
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
])("finds nothing in %s", async (_, source) => {
  expect(await found(source)).toEqual([]);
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
])("%s is not taken for a banned feature", async (_, source) => {
  const violations = await scan(`x = [n for n in y]\n${source}`);
  expect(violations.map(({ rule, line }) => [rule, line])).toEqual([["list-comprehension", 1]]);
});

test("follows imports into helpers, and leaves other files alone", async () => {
  const banned = "x = [n for n in y]\ndef pick(): pass";
  const violations = await scan("from .helper import pick\npick()", {
    "src/helper.py": banned,
    "main.py": banned,
  });
  expect(violations.map(({ file, line, source }) => [file, line, source])).toEqual([
    ["src/helper.py", 1, "x = [n for n in y]"],
  ]);
});

test("a waiver lifts only the rule that it names", async () => {
  const violations = await scan("x = [a if b else c for n in y]", {}, { waived: ["ternary"] });
  expect(violations.map(({ rule, severity, waived }) => [rule, severity, waived])).toEqual([
    ["list-comprehension", "zero", undefined],
    ["ternary", "review", true],
  ]);
});

const only = (rule, lists) => ({ policy: { rules: { [rule]: "zero" }, ...lists } });
const said = async (source, options) =>
  (await scan(source, {}, options)).map(({ line, name, severity }) => `${line} ${name} ${severity}`);

test.each([
  ["def sort(a):\n    a.sort()\n    return sorted(a)", ["2 .sort zero", "3 sorted zero"]],
  [
    "from random import shuffle as mix\nmix(a)\nimport builtins\nbuiltins.sorted(a)",
    ["2 random.shuffle zero", "4 sorted zero"],
  ],
  ["order = sorted\norder(a)", ["1 sorted review"]],
  [
    "class Deck:\n    def sort(self): pass\n    def deal(self):\n        self.sort()\n        self.cards.sort()",
    ["5 .sort review"],
  ],
  ["def f(a: set) -> set:\n    sorted = isinstance(a, set)\n    return sorted, a.sort, 'sorted(a)'", []],
])("banned calls in %j", async (source, expected) => {
  const bannedCalls = ["sorted", "set", ".sort", "random.shuffle"];
  expect(await said(source, only("banned-call", { bannedCalls }))).toEqual(expected);
});

test("only the statements that are listed are banned", async () => {
  const source = "def f():\n    global n\n    for a in b:\n        while a: break";
  const options = only("banned-statement", { bannedStatements: ["while", "global"] });
  expect(await said(source, options)).toEqual(["2 global statement zero", "4 while loop zero"]);
});

test.each([
  ["calls itself", "def total(a):\n    return a and a[0] + total(a[1:])", true],
  [
    "has a recursive helper",
    "def total(a):\n    def go(n):\n        return n and go(n - 1)\n    return go(a)",
    true,
  ],
  [
    "goes through another function",
    "def total(a):\n    return rest(a)\ndef rest(a):\n    return sum(map(total, a))",
    true,
  ],
  ["is a method", "class Tree:\n    def total(self):\n        return self.left.total()", true],
  ["is unwritten", "def total(a):\n    'Adds up.'\n    raise NotImplementedError", true],
  [
    "only has a variable of its name",
    "def total(a):\n    total = 0\n    for n in a: total += n\n    return total",
    false,
  ],
  ["only calls a method of its name", "def total(a):\n    return a.total()", false],
  ["stands beside a recursive function", "def other(): other()\ndef total(a):\n    return sum(a)", false],
])("a function that %s", async (_, source, isMet) => {
  const found = await said(source, only("missing-recursion", { needsRecursion: ["total", "Tree.total"] }));
  expect(found).toEqual(isMet ? [] : [expect.stringMatching("no recursion in total zero")]);
});

test("a docstring is required of what is named, or of every function", async () => {
  const source =
    "class A:\n    def b(self):\n        'B.'\n        def c(): return c\n    def d(self):\n        # D.\n        return self";
  const missing = (needsDocstring) => said(source, only("missing-docstring", { needsDocstring }));
  expect(await missing(["*"])).toEqual(["5 no docstring in A.d zero"]);
  expect(await missing(["A", "A.b"])).toEqual(["1 no docstring in A zero"]);
});

test("a deep expression is searched, and one that Python cannot parse is named", async () => {
  expect(await found(`x = (a if b else c)${" + 1".repeat(900)}`)).toEqual(["1 ternary"]);
  expect(await scan(`x = 1${" + 1".repeat(200_000)}`)).toMatch(/^(src.bot.py|The code)$/);
});

test("embedded Python finds the same, also in its newer syntax", async () => {
  const source = "type A = int\ndef f[T](a):\n    return f'{a['b'] if a else 1.}'";
  expect(await said(source, { runner: RUNNERS.embedded })).toEqual(["3 ternary operator zero"]);
});
