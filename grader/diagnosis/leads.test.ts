import { describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { gradeTiny } from "../testing/tiny-work.ts";

/** A case file with one case for each list of steps. */
const casesOf = (...cases) =>
  stringify({
    section: "only",
    cases: cases.map((steps, index) => ({ name: `case ${index + 1}`, steps })),
  });
const causesOf = async (source, cases, files = {}, mends = "never") =>
  (await gradeTiny({ "a.yaml": casesOf(...cases), ...files }, source, { mends })).causes;
const marked = (source) => source.split("\n").findIndex((line) => line.endsWith("# here")) + 1;
const gives = (run, returns) => [{ run, returns }];

describe("a cause is at", () => {
  test.each([
    [
      "the comparison that met its edge",
      "def place(x, items):\n  for i in range(len(items)):\n    if x < items[i]: # here\n      return i\n  return len(items)",
      gives("place(5, [1, 5, 9])", 1),
      undefined,
    ],
    [
      "the sum that made a margin",
      "def show(n):\n  gap = n + 1 # here\n  text = '|'\n  text += ' ' * gap\n  text += '|'\n  print(text)",
      [{ run: "show(2)", prints: "|  |\n" }],
      undefined,
    ],
    [
      "the loop that wrote a piece too seldom",
      "def rule(n):\n  text = ''\n  for i in range(n - 1): # here\n    text += '-'\n  print(text + '+')",
      [{ run: "rule(4)", prints: "----+\n" }],
      undefined,
    ],
    [
      "the test that passed over an assignment",
      "def odd(n):\n  found = 0\n  if n % 3 == 1: # here\n    found = 1\n  return found",
      gives("odd(5)", 1),
      undefined,
    ],
    [
      "a result that is thrown away",
      "def shout(text):\n  text.upper() # here\n  return text",
      gives("shout('a')", "A"),
      /nothing keeps the result/,
    ],
    [
      "the loop after which a return is missing",
      "def find(items):\n  for item in items: # here\n    if item:\n      return item",
      gives("find([])", 0),
      /ends without a return/,
    ],
    [
      "the loop before a stray docstring, where a return is missing",
      "def find(items):\n  for item in items: # here\n    if item:\n      return item\n  'Finds one.'",
      gives("find([])", 0),
      /ends without a return/,
    ],
    [
      "the last statement of the branch that has no return",
      "def sign(n):\n  if n < 0:\n    return -1\n  else:\n    if n > 0: # here\n      return 1",
      gives("sign(0)", 0),
      /ends without a return/,
    ],
    [
      "the while that never went round",
      "def drain(items):\n  while len(items) < 0: # here\n    items.pop()\n  return items",
      gives("drain([1])", []),
      undefined,
    ],
    [
      "the sort that lost the order",
      "def first(items):\n  copy = list(items)\n  copy.sort() # here\n  return copy[0]",
      gives("first([3, 1])", 3),
      undefined,
    ],
    [
      "the test that left a line blank",
      "def show(n):\n  mark = ' '\n  if n > 1: # here\n    mark = '!'\n  print(mark)\n  print('n is', n)",
      [{ run: "show(1)", prints: "!\nn is 1\n" }],
      undefined,
    ],
    [
      "the text that is written, where no line can give the one that is due",
      "def grade(n):\n  if n > 5:\n    return 'good' # here\n  return 'bad'",
      gives("grade(9)", "great"),
      undefined,
    ],
    [
      "the test in a loop over everything, and not that loop",
      "def has(x, items):\n  for item in items:\n    if item == x + 1: # here\n      return 1\n  return 0",
      gives("has(2, [2])", 1),
      undefined,
    ],
    [
      "the index that put the right things in the wrong places",
      "def show(items):\n  for i in range(2):\n    if items:\n      item = items[-i] # here\n      print(item)",
      [{ run: "show(['a', 'b'])", prints: "b\na\n" }],
      undefined,
    ],
    [
      "the return that gives its loop one round",
      "def has(x, items):\n  for item in items:\n    if item == x:\n      return 1\n    else:\n      return 0 # here",
      gives("has(2, [1, 2])", 1),
      /never gets to a second round/,
    ],
    [
      "the test of a loop that a continue keeps going",
      "def first(items):\n  for item in items:\n    if item < 1: # here\n      continue\n    return item",
      gives("first([1, 2])", 2),
      undefined,
    ],
    [
      "the test that chose the items, and not the slice that hands them on",
      "def odds(items, n):\n  found = []\n  for item in items:\n    if item % 2 == 0: # here\n      found.append(item)\n  return found[:n]",
      gives("odds([1, 2, 3, 4], 2)", [1, 3]),
      undefined,
    ],
    [
      "the index that crashed, and not the test above it",
      "def last(x, items):\n  if x <= 0:\n    return 0\n  return items[len(items)] # here",
      gives("last(1, [5])", 5),
      undefined,
    ],
    [
      "the return of a result of the wrong type",
      "def once(x, items):\n  count = 0\n  for item in items:\n    if item == x:\n      count += 1\n  return count # here",
      gives("once(1, [1, 1])", "no"),
      undefined,
    ],
    [
      "the removal from a list under its loop",
      "def odds(items):\n  for item in items:\n    if item % 2 == 0:\n      items.remove(item) # here\n  return items",
      gives("odds([2, 4, 5])", [5]),
      /changes the length/,
    ],
    [
      "the list that stands for every row",
      "def grid():\n  rows = [[0] * 2] * 2 # here\n  rows[0][1] = 7\n  return rows[1][1]",
      gives("grid()", 0),
      /repeats one list/,
    ],
    [
      "the step that an endless loop never reaches",
      "def count(items):\n  i = 0\n  while i < len(items):\n    if items[i] > 1:\n      i += 1 # here\n  return i",
      gives("count([2, 1])", 2),
      /^Line 5 would change what the loop tests/,
    ],
    [
      "the step that moves an endless loop nowhere",
      "def count(n):\n  i = 0\n  while i < n:\n    i += i # here\n  return i",
      gives("count(2)", 2),
      /^Line 4 runs round after round/,
    ],
    [
      "the endless loop whose counter has no step",
      "def drop(items):\n  i = 0\n  while i < len(items): # here\n    if items[i] < 0:\n      items.pop(i)\n  return items",
      gives("drop([1])", [1]),
      /nothing that it tests changes/,
    ],
    [
      "the while that went on after its items ran out",
      "def take(items, n):\n  taken = []\n  while n > 0: # here\n    taken.append(min(items))\n    items.pop()\n  return taken",
      gives("take([1, 2], 1)", [1]),
      undefined,
    ],
    [
      "the index that crashed, and not an item's comparison with itself",
      "def drop(items):\n  most = items[0]\n  for item in items:\n    if item > most:\n      most = item\n    items.pop(most) # here",
      gives("drop([7])", 7),
      undefined,
    ],
    [
      "the sum of a recursion, and not its base case",
      "def total(items):\n  if items == []:\n    return 0\n  if items[0] % 2: # here\n    return total(items[1:])\n  return items[0]",
      gives("total([1, 2])", 1),
      undefined,
    ],
    [
      "the return of what a list's method gave",
      "def ordered(items):\n  return items.sort() # here",
      gives("ordered([2, 1])", [1, 2]),
      /^Line 2 takes what sort\(\) returns\. That is None/,
    ],
    [
      "the test that chose what to count, and not the counting or the splitting",
      "def count(text):\n  n = 0\n  for word in text.split():\n    if word in 'ab': # here\n      n += 1\n  return n",
      gives("count('a c')", 2),
      undefined,
    ],
    [
      "the test that chose, and not the early return for an empty list",
      "def big(items):\n  if items == []:\n    return []\n  kept = []\n  for item in items:\n    if item % 2: # here\n      kept.append(item)\n  return kept + []",
      gives("big([1, 2])", [2]),
      undefined,
    ],
    [
      "the faulty check, and not its def",
      "def half(n):\n  assert type(n) == int\n  assert n >= 0 or n < 9 # here\n  return n // 2",
      [{ run: "half(-1)", raises: "AssertionError" }],
      /^Your check on line 3 does not stop/,
    ],
    [
      "the def, where a check is wholly missing",
      "def half(n): # here\n  assert type(n) == int\n  return n // 2",
      [{ run: "half(-1)", raises: "AssertionError" }],
      undefined,
    ],
    [
      "the end of a call that stored nothing",
      "def keep(book):\n  return 'kept' # here",
      ["book = {}", "keep(book)", ...gives("book[1]", 2)],
      /without having stored/,
    ],
    [
      "the space at the end of a line, with no word of an end= that is not there",
      "def row():\n  text = ''\n  for n in range(2):\n    text += str(n) + ' ' # here\n  print(text)",
      [{ run: "row()", prints: "0 1\n" }],
      /^Line 4 writes that space\. " "\.join/,
    ],
  ])("%s", async (_, source, steps, advice) => {
    const [cause, ...others] = await causesOf(source, [steps]);
    expect([cause.line, others]).toEqual([marked(source), []]);
    if (advice) expect(cause.advice).toMatch(advice);
    else expect(cause.advice).toBeUndefined();
  });
});

test.each([
  [
    "a file",
    "total = 2 + 3\nwith open('sum.txt', 'w') as file:\n  file.write(str(total * 2)) # here\nprint('done')",
    { writes: { "sum.txt": "5" } },
  ],
  [
    "standard error",
    "import sys\nprint('oops', file=sys.stderr) # here\nprint('done')",
    { stderr: "failed\n" },
  ],
  [
    "its exit status",
    "import sys\nage = 18\nif age <= 18: # here\n  sys.exit(1)\nprint('come in')",
    { exit: 0 },
  ],
])("a program that is wrong in %s has a line", async (_, source, due) => {
  const cases = [{ name: "one", script: "work.py", ...due }];
  const causes = await causesOf(source, [], { "a.yaml": stringify({ section: "only", cases }) });
  expect(causes.map(({ line }) => line)).toEqual([marked(source)]);
});

test("a trail goes across calls and earlier steps, earliest first, with the values", async () => {
  const source = `class Tally:
  def __init__(self):
    self.counts = {}
  def add(self, name, n):
    doubled = n * 2
    self.counts[name] = doubled
  def get(self, name):
    return self.counts[name]`;
  const steps = ["t = Tally()", "t.add('a', 3)", "t.add('b', 5)", ...gives("t.get('a')", 3)];
  const [cause] = await causesOf(source, [steps]);
  expect(cause.line).toBe(5);
  expect(cause.trail.map(({ line }) => line)).toEqual([5, 6, 8]);
  expect(cause.trail[0].note).toBe("sets doubled to 6, with n = 3");
});

test("a line that crashes is shown with the values of that round", async () => {
  const source =
    "def oldest(people):\n  most = 0\n  for person in people:\n    if person[1] > most:\n      most = person\n  return most";
  const [cause] = await causesOf(source, [gives("oldest([('a', 5), ('b', 7)])", 7)]);
  expect(cause.trail.at(-1).note).toBe("raises TypeError, with person[1] = 7, most = ('a', 5)");
});

describe("in a class", () => {
  const ACCOUNT = `class Account:
  def __init__(self):
    self.balance = 10
    self.log = []
  def pay(self, n):
    balance = self.balance + n
  def take(self, n):
    self.balance -= n
    assert self.balance >= 0
    if n > 5:
      self.log.append(n)
  def took(self, n):
    return n in self.log
  def is_new(self):
    return self.log == []`;
  const made = "a = Account()";

  test("each attribute is followed back to the call that should have set it", async () => {
    const cases = [
      [made, "a.pay(5)", ...gives("a.balance", 15)],
      [made, { run: "a.take(40)", raises: "AssertionError" }, ...gives("a.balance", 10)],
    ];
    expect(await causesOf(ACCOUNT, cases)).toMatchObject([
      { line: 6, advice: expect.stringContaining("needs self. in front") },
      { line: 8, trail: [{ line: 8, note: "sets self.balance to -30, with n = 40" }] },
    ]);
  });

  test("a hidden case does not move a public cause to the store that both miss", async () => {
    const cases = [
      { name: "shown", steps: [made, "a.take(2)", { run: "a.took(2)", "returns-python": "True" }] },
      {
        name: "kept",
        hidden: true,
        steps: [made, "a.take(2)", { run: "a.is_new()", "returns-python": "False" }],
      },
    ];
    const causes = await causesOf(ACCOUNT, [], { "a.yaml": stringify({ section: "only", cases }) });
    expect(causes.find(({ hidden }) => !hidden).line).toBe(13);
  });

  test("lines that all miss one store are one cause, at the test that passed over it", async () => {
    const cases = [
      [made, "a.take(2)", { run: "a.took(2)", "returns-python": "True" }],
      [made, "a.take(2)", { run: "a.is_new()", "returns-python": "False" }],
    ];
    expect(await causesOf(ACCOUNT, cases)).toMatchObject([
      { line: 10, advice: expect.stringMatching(/^Line 10 passes over/) },
    ]);
  });
});

test("a test of what a call changed is followed back to the change, with no word of a return", async () => {
  const files = {
    "a.yaml": "section: only\ncases:\n  - test: test_work.py::Stock::test_add\n",
    "test_work.py":
      "import unittest\nfrom work import add\nclass Stock(unittest.TestCase):\n  def test_add(self):\n    stock = {1: 2}\n    add(stock, 3)\n    self.assertEqual(stock, {1: 5})\n",
  };
  const [cause] = await causesOf("def add(stock, n):\n  stock[1] = n\n  n = 0", [], files);
  expect([cause.line, cause.advice]).toEqual([2, undefined]);
  expect(cause.trail[0].note).toMatch(/^sets stock\[1\] to 3/);
});

test("a line that a mend adds and then changes is told as missing", async () => {
  const source = "def down(items):\n  found = sorted(items)\n  found.append(0)";
  const cases = [gives("down([1, 2])", [0, 2, 1]), gives("down([5, 3, 4])", [0, 5, 4, 3])];
  expect((await causesOf(source, cases, {}, "always"))[0].slip).toMatch(
    /^Line 3: (a line seems|look at what is returned)/,
  );
});

test("where only the symptom is known, the trail says so", async () => {
  const [cause] = await causesOf("def Pick(a, b):\n  return a", [gives("Pick(1, 2)", 2)]);
  expect(cause.title).toBe('Pick fails the case "case 1"');
  expect(cause.trail).toMatchObject([
    { line: 2, note: expect.stringMatching(/^the wrong value leaves here/) },
  ]);
});

test("an assert that the starter gives is never the line to change", async () => {
  const given = "def down(n):\n  assert n > 0\n";
  const source = `${given}  if n == 5:\n    return 0\n  return down(n - 1)`;
  const [cause] = await causesOf(source, [gives("down(2)", 0)], { "starter/work.py": given });
  expect(cause.line).not.toBe(2);
  expect(cause.advice).toMatch("line 2 refuses it");
});

test("a loop that would end is called slow", async () => {
  const source = "def total(n):\n  found = 0\n  for i in range(n):\n    found += i\n  return found";
  expect(await causesOf(source, [gives("total(2000000000)", 1)])).toMatchObject([
    { title: "total is too slow", line: 3, trail: [{ note: "uses n = 2000000000" }] },
  ]);
});

test("a slip that a crash hides is a cause of its own", async () => {
  const source =
    "def over(limit, items):\n  for i in range(len(items)):\n    if items(i) > limit:\n      return i\n  return len(items) + 1";
  const cases = [
    gives("over(0, [1])", 0),
    gives("over(1, [1, 5])", 1),
    gives("over(9, [1])", 1),
    gives("over(9, [1, 2])", 2),
  ];
  expect((await causesOf(source, cases, {}, "always")).map(({ line }) => line).sort()).toEqual([3, 5]);
});

test("a mend does not move a crash at import to a line that ran well", async () => {
  const source = "def twice(n):\n  return 2 * n\nassert twice(2) == 4\nassert twice(5) == 11\n";
  expect(await causesOf(source, [gives("twice(3)", 6)], {}, "always")).toMatchObject([{ line: 4 }]);
});

test("a unittest case has a trail too", async () => {
  const files = {
    "a.yaml": "section: only\ncases:\n  - test: tests/test_work.py::Sums::test_double\n",
    "tests/test_work.py":
      "import unittest\nfrom work import double\nclass Sums(unittest.TestCase):\n  def test_double(self):\n    self.assertEqual(double(5), 10)\n",
  };
  const [cause] = await causesOf("def double(n):\n  twice = n + 2\n  return twice", [], files);
  expect([cause.line, cause.trail.map(({ line }) => line)]).toEqual([2, [2, 3]]);
});
