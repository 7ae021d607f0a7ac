import { describe, expect, test } from "vitest";
import type { CheckOptions } from "../library/check.ts";
import { temporaryFolder } from "../testing/folders.ts";
import { gradeSample } from "../testing/grade-sample.ts";
import { oneCase, TINY_MANIFEST } from "../testing/tiny-assignment.ts";
import { gradeTiny } from "../testing/tiny-work.ts";

async function outcome(steps: string, source: string, options?: CheckOptions) {
  const result = await gradeTiny({ "a.yaml": oneCase(steps) }, source, options);
  return { ...result.sections[0]?.cases[0], notes: result.notes.map(({ message }) => message) };
}

const returning = (value: string) => `def f():\n    return ${value}\n`;
const printing = (text: string) => `def f():\n    print(${JSON.stringify(text)}, end="")\n`;

describe("values", () => {
  test.each([
    ["[(1, 2), (3, 4)]", "[(1, 2), (3, 4)]"],
    ["{1: 'a', 2: None}", "{2: None, 1: 'a'}"],
    ["1e22", "10.0 ** 22"],
    ["100000000000000000000", "10 ** 20"],
    ["[1, 1, 2]\n  order: any", "[2, 1, 1]"],
  ])("%j accepts %s", async (expected, actual) => {
    expect((await outcome(`- run: f()\n  returns: ${expected}`, returning(actual))).status).toBe("passed");
  });

  test.each([
    ["True", "1", "an int where a bool is due"],
    ["1", "True", "a bool where an int is due"],
    ["1", "1.0", "a float where an int is due"],
    ["(1, 2)", "[1, 2]", "a list where a tuple is due"],
    ["[(1, 2)]", "[[1, 2]]", "holds a list where a tuple is due"],
    ["False", "None", "None where a bool is due"],
    ["Hit", "...", "the placeholder"],
    ["[1, 1, 2]\n  order: any", "[2, 2, 1]", "the wrong value"],
    ["Hit", "type('Any', (), {'__eq__': lambda a, b: True})()", "an Any where a str is due"],
  ])("%j refuses %s", async (expected, actual, reason) => {
    const { status, failure } = await outcome(`- run: f()\n  returns: ${expected}`, returning(actual));
    expect([status, failure?.reason]).toEqual(["failed", expect.stringContaining(reason)]);
  });

  test("the whitespace policy leaves returned strings alone", async () => {
    const { failure } = await outcome("- run: f()\n  returns: Sunk (A)", returning('"Sunk(A)"'), {
      whitespace: "all",
    });
    expect(failure?.advice).toContain("Only whitespace differs");
  });
});

describe("output", () => {
  const steps = '- run: f()\n  prints: "a b\\nc\\n"';

  test.each([
    ["a b \nc\n", "trailing", { line: 1, column: 4, whitespaceOnly: true }],
    ["a b\nc\n\n", "trailing", { line: 3, column: 1, whitespaceOnly: true }],
    ["ab\n c\n", "all", { line: 1, column: 2, whitespaceOnly: true }],
    ["a b\nd\n", undefined, { line: 2, column: 1, whitespaceOnly: false }],
  ] as const)("%j passes with %s", async (text, passesWith, difference) => {
    expect(await outcome(steps, printing(text))).toMatchObject({
      status: "failed",
      passesWith,
      failure: { difference },
    });
    const looser = await outcome(steps, printing(text), { whitespace: passesWith ?? "all" });
    expect(looser.status).toBe(passesWith ? "passed" : "failed");
  });

  test.each([
    ["a b  \nd\n", "trailing", [2, 1]],
    ["a b  \n", "trailing", [2, 1]],
    ["a\n b   x\n", "all", [2, 6]],
  ] as const)("in %j, %s points past what it ignores", async (text, whitespace, place) => {
    const { failure } = await outcome(steps, printing(text), { whitespace });
    expect([failure?.difference?.line, failure?.difference?.column]).toEqual(place);
  });

  test("a returned string is named as the mistake", async () => {
    expect((await outcome(steps, returning('"a b"'))).failure?.reason).toBe(
      "f returned a string, but it must print it.",
    );
  });

  test("output that nobody asked for earns a note, unless silence is demanded", async () => {
    const source = `print("hello")\n${printing("debug")}`;
    expect(await outcome("- run: f()\n  returns: None", source)).toMatchObject({
      status: "passed",
      notes: [
        expect.stringContaining('"hello" when it is imported'),
        expect.stringContaining('f printed "debug"'),
      ],
    });
    expect((await outcome('- run: f()\n  prints: ""', source)).failure?.reason).toBe("f must print nothing.");
  });

  test("prints-containing finds a part", async () => {
    expect((await outcome("- run: f()\n  prints-containing: b c", printing("a b c d"))).status).toBe(
      "passed",
    );
    expect((await outcome("- run: f()\n  prints-containing: b c", printing("a b  c"))).passesWith).toBe(
      "all",
    );
  });
});

describe("exceptions", () => {
  const steps = "- run: f()\n  raises: AssertionError";

  test.each([
    ["def f():\n    assert False", "passed", undefined],
    ["class No(AssertionError): pass\ndef f():\n    raise No()", "passed", undefined],
    ["def f():\n    return [][0]", "failed", "f raised IndexError, but it must raise AssertionError."],
    ["def f():\n    pass", "failed", "f accepted this call, but it must raise an AssertionError."],
    ["def F():\n    assert False", "error", "Your file has no function named f."],
  ])("%j", async (source, status, reason) => {
    const found = await outcome(steps, source);
    expect([found.status, found.failure?.reason]).toEqual([status, reason]);
  });

  test("a crash shows the student's lines and the code that leads to it", async () => {
    const source =
      "class A:\n    def go(self):\n        return helper()\n\ndef helper():\n    return 1 // 0\n";
    const { status, failure } = await outcome(
      "- a = A()\n- try: a.absent()\n- run: a.go()\n  returns: 1\n- a.go()",
      source,
    );
    expect(status).toBe("error");
    expect(failure?.code).toEqual(["from work import A", "a = A()", "a.go()"]);
    expect(failure?.trace).toEqual([
      { file: "work.py", line: 3, function: "go", source: "return helper()" },
      { file: "work.py", line: 6, function: "helper", source: "return 1 // 0" },
    ]);
  });

  test.each([
    [
      "class A:\n    def addShip(self): pass",
      /A has no method add_ship\. You have addShip\. Did you mean add_ship\?/,
    ],
    ["class A:\n    def add_ship(): pass", /first parameter is self/],
    ["class A:\n    def add_ship(self)\n        pass", /work.py has a syntax error on line 2/],
    [
      "def main():\n    input()\n\nmain()",
      /called input\(\).* Line 4 of work.py, main\(\).*__name__ == "__main__"/,
    ],
    ["import numpy_like\nnumpy_like.pi", /standard library/],
  ])("an ordinary mistake is named: %j", async (source, words) => {
    const { failure } = await outcome("- run: A().add_ship()\n  raises: nothing", source);
    expect(`${failure?.reason} ${failure?.advice}`).toMatch(words);
  });
});

test.each([
  [{ "a/one.py": "from .two import x\ny = x" }, "It needs a/two.py, which is missing"],
  [{ "a/one.py": "from .two import x\ny = x", "a/two.py": "from .one import y\nx = y" }, "import each other"],
  [{ "a/one.py": "from two import x\ny = x", "a/two.py": "x = 1" }, "write .two, with a dot"],
])("a failed import between the files %j is explained", async (work, advice) => {
  const assignment = temporaryFolder({
    "assignment.yaml": TINY_MANIFEST.replace("[work.py]", "[a/one.py, a/two.py]"),
    "cases.yaml": oneCase("- run: x\n  returns: 1"),
  });
  const { sections } = await gradeSample(assignment, temporaryFolder(work));
  expect(sections[0]?.cases[0]?.failure?.advice).toContain(advice);
});

test("a script case types its input and compares all output", async () => {
  const text = `section: only\ncases:\n  - { name: greets, script: work.py, stdin: World, prints: "Who? Hello World" }`;
  const scoreOf = async (word: string) =>
    (await gradeTiny({ "a.yaml": text }, `print("${word}", input("Who? "))`)).score;
  expect([await scoreOf("Hello"), await scoreOf("Bye")]).toEqual([10, 0]);
});
