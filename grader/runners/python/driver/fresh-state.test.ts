import { expect, test } from "vitest";
import { run, steps, valuesOf } from "../../fixtures/sessions.ts";
import type { Job } from "../../protocol.ts";

test.each([
  ["helper.seen.append(1)", "len(helper.seen)"],
  ["builtins.stash = 1", "hasattr(builtins, 'stash')"],
  ["builtins.abs = str", "abs(-1)"],
  ["math.pi = 3", "int(math.pi * 100)"],
  ["__import__('heapq').nlargest = None", "__import__('heapq').nlargest is None"],
  ["import bisect; bisect.insort = None", "__import__('bisect').insort is None"],
  ["random.Random.choice = None", "random.Random().choice([7])"],
  ["random.random()", "random.randint(0, 10**9)"],
  ["sys.setrecursionlimit(5000)", "sys.getrecursionlimit()"],
  ["sys.modules['math'] = None", "__import__('math').floor(2.5)"],
  ["sys.stdout = None", "sys.stdout is None"],
  ["os.environ['STASH'] = '1'", "os.environ.get('STASH')"],
  ["open('note', 'w').close()", "sorted(os.listdir())"],
  ["os.remove('helper.py')", "sorted(os.listdir())"],
])("`%s` does not reach the next case", async (change, look) => {
  const source = `import builtins, helper, math, os, random, sys\ndef change(): ${change}\ndef look(): return ${look}`;
  const jobs = [steps(["look()"]), steps(["change()"]), steps(["look()"])];
  const [before, changing, after] = await run({ "work.py": source, "helper.py": "seen = []" }, jobs);
  expect([before?.steps[0]?.error, changing?.steps[0]?.error, changing?.stop]).toEqual(
    Array(3).fill(undefined),
  );
  expect(after).toEqual(before);
});

test("a change to the built-ins is undone also where nothing else is imported", async () => {
  const source = "import builtins\ndef change(): builtins.abs = str\ndef look(): return abs(-1)";
  const answers = await run(source, [steps(["change()", "look()"]), steps(["look()"])]);
  expect(answers.map((answer) => valuesOf(answer).at(-1))).toEqual(["-1", 1]);
});

test.each([
  ["open", "def change(): open('words', 'w').write('new')", {}],
  ["a late import", "def change():\n    from os import remove\n    remove('words')", {}],
  ["a helper's import", "from helper import change", {}],
  ["__import__", "def change(): __import__('pathlib').Path('words').write_text('new')", {}],
  ["the case's files", "def change(): pass", { settings: [{ files: { words: "new" } }] }],
  ["the case's code", "", { ...steps(["open('words', 'w').write('new')"]), settings: [{ ownNames: [] }] }],
])("a file changed through %s alone is put back", async (_, change, own) => {
  const helper = "import io\ndef change(): io.FileIO('words', 'w')";
  const files = { "work.py": `${change}\ndef look(): return open('words').read()`, "helper.py": helper };
  const jobs = [{ ...steps(["change()"]), ...own }, steps(["look()"])];
  const [changing, after] = await run({ ...files, words: "old" }, jobs);
  expect([changing.steps[0].error, valuesOf(after)]).toEqual([undefined, ["old"]]);
});

test("a job without `fresh` goes on where the last one ended", async () => {
  const source = "count = 0\ndef bump():\n    global count\n    count += 1";
  const answers = await run(source, [
    steps(["x = 5", "bump()"]),
    { ...steps(["(x, count)"]), fresh: undefined },
  ]);
  expect(valuesOf(answers[1])).toEqual([{ tuple: [5, 1] }]);
});

test("every call gets its own copy of the arguments", async () => {
  const job: Job = { ...steps([]), kind: "calls", function: "grow", args: [[[[]]], [[[7]]]], times: 2 };
  const [answer] = await run("def grow(rows):\n    rows[0].append(1)\n    return rows[0]", [job]);
  expect(valuesOf(answer)).toEqual([[1], [1], [7, 1], [7, 1]]);
});

test.each([
  ["a list of tuples", [{ tuple: [1, 2] }], "given"],
  ["a list in a tuple", { tuple: [[5]] }, "given[0]"],
  ["a list in a tuple in a list", [{ tuple: [[5]] }], "given[0][0]"],
  ["a list in a dict", { dict: [[0, [5]]] }, "given[0]"],
])("emptying %s does not reach a repeat of the call", async (_, argument, part) => {
  const job: Job = { ...steps([]), kind: "calls", function: "empty", args: [[argument]], times: 3 };
  const source = `def empty(given):\n    count = len(${part})\n    ${part}.clear()\n    return count`;
  const [answer] = await run(source, [job]);
  expect(valuesOf(answer)).toEqual([1, 1, 1]);
});

test.each([
  ["", "random.random()"],
  ["random.seed(42)", "random.random()"],
  ["", "random.seed() or random.random()"],
  ["", "random.Random().random()"],
  ["own = random.Random()", "own.random()"],
  ["", "random.SystemRandom().random()"],
])("after `%s`, `%s` follows the seed and still varies", async (top, draw) => {
  const source = `import random\n${top}\ndef draw(): return ${draw}`;
  const jobs = [1, 2, 1].map((seed) => steps(["draw()", "draw()"], { seed }));
  const [first, other, again] = (await run(source, jobs)).map(valuesOf);
  expect(again).toEqual(first);
  expect(new Set([first, other].flat().map((value) => JSON.stringify(value))).size).toBe(4);
});

test("a draw at the top of a file follows each case's seed", async () => {
  const jobs = [1, 2, 3, 1].map((seed) => steps(["drawn"], { seed }));
  const answers = await run("import random\ndrawn = random.randrange(10**9)", jobs);
  const drawn = answers.flatMap(valuesOf);
  expect([new Set(drawn).size, drawn[3]]).toEqual([3, drawn[0]]);
});

test("the hash seed is fixed", async () => {
  const [answer] = await run("import sys\nvaries = sys.flags.hash_randomization", [steps(["varies"])]);
  expect(valuesOf(answer)).toEqual([0]);
});

test("one case's memory is free again in the next", async () => {
  const source = "class Table:\n    cells = bytes(20_000_000)";
  const answers = await run(source, Array(12).fill(steps(["1"])), { limits: { memoryMegabytes: 64 } });
  expect(answers).toEqual(Array(12).fill({ steps: [{ value: 1 }] }));
});

test("an old object's __del__ prints into no later case", async () => {
  const source =
    "class A:\n    def __del__(self): print('gone')\ndef churn(): return len([[] for _ in range(9000)])";
  const answers = await run(source, [steps(["a = A()", "a.me = a"]), steps(["churn()"])]);
  expect(answers[1]).toEqual({ steps: [{ value: 9000 }] });
});
