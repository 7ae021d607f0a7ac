import fc from "fast-check";
import { expect, test } from "vitest";
import type { Value } from "../../../model/value.ts";
import { run, steps, valuesOf } from "../../fixtures/sessions.ts";
import type { Job } from "../../protocol.ts";

const { value: anyValue } = fc.letrec<{ value: Value }>((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom<Value>(
      null,
      true,
      false,
      { float: "-inf" },
      { float: "1e-07" },
      { int: `-${"9".repeat(30)}` },
    ),
    fc.maxSafeInteger(),
    fc.string({ unit: "binary" }),
    fc.array(tie("value"), { maxLength: 5 }),
    fc.array(tie("value"), { maxLength: 5 }).map((tuple) => ({ tuple })),
    fc.tuple(fc.string(), tie("value")).map((entry): Value => ({ dict: [entry] })),
    fc.nat().map((item) => ({ set: [item] })),
  ),
}));

const LIAR =
  "    __eq__ = __iter__ = __len__ = __repr__ = __str__ = __format__ = __getitem__ = __int__ = None";

test("any value comes back as it was sent", async () => {
  const values = fc.sample(anyValue, { numRuns: 300, seed: 1 });
  const job: Job = {
    ...steps([]),
    kind: "calls",
    function: "same",
    args: values.map((v) => [v]),
    times: 1,
  };
  expect(valuesOf((await run("def same(x): return x", [job]))[0])).toEqual(values);
});

test.each<[string, string, Value]>([
  [`class A(tuple):\n${LIAR}`, "A((1, 2))", { tuple: [1, 2] }],
  [`class A(list):\n${LIAR}`, "A([1])", [1]],
  [`class A(str):\n${LIAR}`, "A('Hit')", "Hit"],
  [`class A(int):\n${LIAR}`, "A(3)", 3],
  [`class A(dict):\n${LIAR}`, "A(a=1)", { dict: [["a", 1]] }],
  ["from collections import namedtuple", "namedtuple('P', 'x y')(1, 2)", { tuple: [1, 2] }],
  ["from enum import Enum\nclass A(str, Enum):\n    HIT = 'Hit'", "A.HIT", "Hit"],
  ["class A:\n    __class__ = str", "A()", { object: "A" }],
  ["", "(x for x in [])", { object: "generator" }],
  ["", "'\\ud800'", "\ud800"],
  ["", "10**5000", { int: `1${"0".repeat(5000)}` }],
  ["row = [1]", "[row, row]", [[1], [1]]],
  ["", "[(0, 15), (16, 0), (0, -1)]", [{ tuple: [0, 15] }, { tuple: [16, 0] }, { tuple: [0, -1] }]],
  ["", "[(True, 1), (1, 1.0)]", [{ tuple: [true, 1] }, { tuple: [1, { float: "1.0" }] }]],
])("%j: %s goes by its content", async (top, expression, value) => {
  expect(valuesOf((await run(`${top}\ndef f(): return ${expression}`, [steps(["f()"])]))[0])).toEqual([
    value,
  ]);
});

test.each([
  [{ valueSize: 6, valueDepth: 2 }, undefined],
  [{ valueSize: 5, valueDepth: 2 }, "value-size"],
  [{ valueSize: 6, valueDepth: 1 }, "value-depth"],
])("coordinates count towards the limits %j", async (limits, reason) => {
  const [answer] = await run("def f(): return [(1, 2), (3, 4)]", [steps(["f()"])], { limits });
  expect(answer?.stop?.reason).toBe(reason);
});

test("a step can assign to names, attributes, items and tuples of them", async () => {
  const lines = ["a = A()", "a.row = [0, 0]", "a.row[1], b = (5, 6)", "{b: [a.row]}", "x, y = [1]"];
  expect(valuesOf((await run("class A: pass", [steps(lines)]))[0])?.slice(3)).toMatchObject([
    { dict: [[6, [[0, 5]]]] },
    { type: "ValueError", message: "not enough values to unpack (expected 2, got 1)" },
  ]);
});

test("only the step's own use of a name is `missing`", async () => {
  const source =
    "class A:\n    def add(self): self.nothing\n    @property\n    def size(self): return self.none";
  const [answer] = await run(source, [steps(["B()", "A().ad()", "A().add()", "A().size", "len([])"])]);
  expect(answer?.steps.map(({ error }) => error?.missing)).toEqual([
    { name: "B", available: ["A"] },
    { name: "ad", owner: "A", available: ["add", "size"] },
    undefined,
    undefined,
    { name: "len", available: ["A"] },
  ]);
});

test("an exception has its bases and the student's frames, and no provided ones", async () => {
  const sources = {
    "work.py":
      "import given\nclass Bad(AssertionError): pass\ndef g(): raise Bad('no')\ndef f(): given.call(g)",
    "given.py": "def call(f): f()",
  };
  const [answer] = await run(sources, [steps(["f()"])], { provided: ["given.py"] });
  const frames = [
    { file: "work.py", line: 4, function: "f" },
    { file: "work.py", line: 3, function: "g" },
  ];
  expect(valuesOf(answer)).toEqual([{ type: "Bad", bases: ["AssertionError"], message: "no", frames }]);
});

test.each([
  ["{}[(1, 2)]", "(1, 2)"],
  ["assert False, A()", "<A>"],
  ["raise KeyboardInterrupt('x' * 5000)", "x".repeat(1000)],
])("the message of `%s` is short and runs no code", async (line, message) => {
  const [answer] = await run(`class A:\n${LIAR}\ndef f(): ${line}`, [steps(["f()"])]);
  expect(answer?.steps[0]?.error?.message).toBe(message);
});

test("calls end at the first exception", async () => {
  const job: Job = { ...steps([]), kind: "calls", function: "f", args: [[1], [0], [1]], times: 1 };
  const [answer] = await run("def f(x): return 1 // x", [job]);
  expect(valuesOf(answer)).toMatchObject([1, { type: "ZeroDivisionError" }]);
});

test("a kill loses no step that had ended, and names the looping line", async () => {
  const source = "def f(): return 1\ndef spin():\n    for _ in range(10**10): pass";
  const jobs = [steps(["f()"]), steps(["f()", "spin()", "f()"], { cpuSeconds: 0.04 }), steps(["f()"])];
  const done = { steps: [{ value: 1 }] };
  const stop = { reason: "cpu", during: "step", frames: [{ file: "work.py", line: 3, function: "spin" }] };
  expect(await run(source, jobs)).toEqual([done, { ...done, stop }, done]);
});

test("each case has the whole output limit, however much the others printed", async () => {
  const answers = await run("def f(): print('\\0' * 1_000_000)", Array(8).fill(steps(["f()"])));
  expect(answers.map((answer) => answer.steps[0]?.output?.length)).toEqual(Array(8).fill(1_000_001));
});
