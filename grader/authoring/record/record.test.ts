import { describe, expect, test } from "vitest";
import { oneCase } from "../../testing/tiny-assignment.ts";
import { runner, tinyFolder } from "../fixtures/bench.ts";
import { record } from "./record.ts";

const SOLUTION = `import random
def same(value):
    return value
def show(text):
    print(text, end="")
def positive(number):
    assert number > 0
def refuse():
    raise ValueError("no: never")
def roll():
    return random.randint(1, 6)
def save(path):
    return open(path, "w").write("a")
def loop():
    while True: pass
class Box:
    def put(self, item):
        self.item = item
    def get(self):
        return self.item
`;

async function recorded(text: string | Uint8Array, update = false) {
  const { rewrites, problems } = await record(tinyFolder(SOLUTION, { "a.yaml": text }), runner, { update });
  const bytes = rewrites[0] && Buffer.from(rewrites[0].bytes);
  return {
    bytes,
    text: bytes?.toString(),
    diff: rewrites[0]?.diff,
    // Most of these cases are too small to tell real work from none.
    problems: problems
      .filter(({ message }) => !message.includes("full marks"))
      .map(({ at, message }) => `${at.line}: ${message}`),
  };
}

const becomes = (update: boolean) => async (_: string, before: string, after: string) => {
  expect(await recorded(oneCase(before), update)).toMatchObject({ text: oneCase(after), problems: [] });
};

describe("a step without expectations", () => {
  test.each([
    ["a value", "- run: same([(1, 2)])", "- run: same([(1, 2)])\n  returns: [(1, 2)]"],
    ["a string that looks like a number", '- run: same("1")', '- run: same("1")\n  returns: "1"'],
    ["an exception", "- run: positive(0)", "- run: positive(0)\n  raises: AssertionError"],
    ["a board", '- run: show(" +\\n0|\\n")', '- run: show(" +\\n0|\\n")\n  prints: |2\n     +\n    0|'],
    [
      "a float, rounded",
      "- run: same(10 / 3)",
      "- run: same(10 / 3)\n  returns: 3.3333333\n  within: 0.000001",
    ],
    [
      "floats at any depth",
      "- run: same([0.1 + 0.2, (-2.0, 1)])",
      "- run: same([0.1 + 0.2, (-2.0, 1)])\n  returns: [0.3, (-2.0, 1)]\n  within: 0.000001",
    ],
    [
      "a small float",
      "- run: same(2e-9 / 3)",
      "- run: same(2e-9 / 3)\n  returns: 6.6667e-10\n  within: 1e-13",
    ],
    [
      "rounding error as 0",
      "- run: same(0.1 + 0.2 - 0.3)",
      "- run: same(0.1 + 0.2 - 0.3)\n  returns: 0.0\n  within: 0.000001",
    ],
    [
      "a table's rows, to its own tolerance",
      "- run: same(n / 3)\n  within: 0.01\n  table:\n    - { n: 1 }\n    - n: 2",
      "- run: same(n / 3)\n  within: 0.01\n  table:\n    - { n: 1, returns: 0.333 }\n    - n: 2\n      returns: 0.667",
    ],
    [
      "nothing beside an assert",
      "- assert: same(1) == 1\n- run: same(2)",
      "- assert: same(1) == 1\n- run: same(2)\n  returns: 2",
    ],
    ["no more than success", "- run: positive(1)", "- run: positive(1)\n  raises: nothing"],
    [
      "None, from a function that also returns values",
      "- run: same(None)\n- same(1)",
      "- run: same(None)\n  returns: None\n- same(1)",
    ],
    [
      "nothing for set-up, objects, or the None of a procedure",
      "- same(1)\n- try: same(2)\n- run: box = Box()\n- run: box.put(1)\n- run: box.get()",
      "- same(1)\n- try: same(2)\n- run: box = Box()\n- run: box.put(1)\n- run: box.get()\n  returns: 1",
    ],
    [
      "below its comments",
      '- run: show("a\\nb\\n")  # why\n                       # and more\n# next\n- same(1)',
      '- run: show("a\\nb\\n")  # why\n                       # and more\n  prints: |2\n    a\n    b\n# next\n- same(1)',
    ],
    [
      "inside braces",
      '- { run: "same((1, 2))" } # pair',
      '- { run: "same((1, 2))", returns-python: "(1, 2)" } # pair',
    ],
    ["after a block", "- run: |\n    same(\n      1)", "- run: |\n    same(\n      1)\n  returns: 1"],
    [
      "once, for an alias with the same answer",
      "- &one\n  run: same(1)\n- *one",
      "- &one\n  run: same(1)\n  returns: 1\n- *one",
    ],
  ])("records %s", becomes(false));

  test("records a script's output", async () => {
    const script =
      "section: only\ncases:\n  - name: echo\n    script: a.py\n    code: print(input())\n    stdin: hello";
    expect(await recorded(script)).toMatchObject({ text: `${script}\n    prints: hello`, problems: [] });
  });

  const program = (code: string) =>
    `section: only\ncases:\n  - name: a\n    script: a.py\n    files: { in.txt: a, log.txt: a }\n    code: ${JSON.stringify(code)}`;

  test("records the files that a script makes or changes, closed or not", async () => {
    const script = program(
      "open('log.txt', 'a').write('b')\nout = open('out.txt', 'w')\nout.write(open('in.txt').read() + '\\n')",
    );
    const added = 'prints: ""\n    writes:\n      log.txt: |2-\n        ab\n      out.txt: |2\n        a';
    const { text, problems } = await recorded(script);
    expect({ text, problems }).toEqual({ text: `${script}\n    ${added}`, problems: [] });
    const stale = `${text.replace("   ab", "   zz")}\n    # kept\n    exit: 0\n`;
    expect((await recorded(stale, true)).text).toBe(stale.replace("   zz", "   ab"));
  });

  test("records a script's complaint and its status", async () => {
    const script = program("import sys; sys.exit('no such word')");
    expect((await recorded(script)).text).toBe(
      `${script}\n    prints: ""\n    stderr: no such word\n    exit: 1`,
    );
  });

  test.each([
    [
      program("open('a.bin', 'wb').write(bytes([255]))"),
      "writes a.bin, which is hidden or is not UTF-8 text",
    ],
    [program("open('.scores', 'w').write('a')"), "writes .scores, which is hidden"],
    [oneCase("- run: save('a.txt')"), "writes a.txt in this case, and no step looks"],
  ])("records nothing where a written file would go unchecked", async (text, problem) => {
    expect(await recorded(text)).toMatchObject({
      text: undefined,
      problems: expect.arrayContaining([expect.stringContaining(problem)]),
    });
  });

  test("leaves a script alone that expects something else", async () => {
    const script =
      "section: only\ncases:\n  - { name: a, script: a.py, code: print(12), prints-containing: '1' }";
    expect(await recorded(script)).toMatchObject({ text: undefined, problems: [] });
  });

  test.each([
    ["a random answer", "- run: roll()", /^5: .* changes from run to run/],
    ["an object", "- run: same(Box())", /^5: .* of type Box here, which a case file cannot hold/],
    ["a generator", "- run: same(n for n in [1])", /^5: .* of type generator/],
    ["a misspelt name", "- run: smae(1)", /^5: The model solution fails/],
    ["a wrong number of arguments", "- run: same()", /^5: The model solution fails/],
    ["what follows a failed set-up", "- positive(0)\n- run: same(1)", /^5: The model solution fails/],
    [
      "an alias with two answers",
      "- a = 1\n- &ask { run: same(a) }\n- a = 2\n- *ask",
      /^6: An alias shares this step/,
    ],
    ["half a line inside braces", '- { run: show("a") }', /^5: .* cannot be written inside braces/],
  ])("refuses %s", async (_, steps, problem) => {
    const { text, problems } = await recorded(oneCase(steps));
    expect(text).toBeUndefined();
    expect(problems).toContainEqual(expect.stringMatching(problem));
  });
});

describe("a step with expectations", () => {
  test("is left alone and reported, unless an update is asked for", async () => {
    const file = oneCase("- run: same(1)\n  returns: 2");
    expect(await recorded(file)).toMatchObject({
      text: undefined,
      problems: [expect.stringMatching(/^5: The model/)],
    });
    expect((await recorded(file, true)).diff).toContain("-        returns: 2\n+        returns: 1\n");
  });

  test.each([
    [
      "a value, keeping its comment",
      "- run: same(1)\n  returns: 2 # why",
      "- run: same(1)\n  returns: 1 # why",
    ],
    ["a value under equals", "- run: same(1)\n  equals: 2", "- run: same(1)\n  equals: 1"],
    [
      "a message",
      "- run: refuse()\n  raises: ValueError\n  message: old",
      '- run: refuse()\n  raises: ValueError\n  message: "no: never"',
    ],
    ["an exception to a value", "- raises: KeyError\n  run: same(1)", "- returns: 1\n  run: same(1)"],
    [
      "a value to an exception",
      "- run: positive(0)\n  returns: 1",
      "- run: positive(0)\n  raises: AssertionError",
    ],
    [
      "an exception to none",
      "- run: positive(1)\n  raises: AssertionError",
      "- run: positive(1)\n  raises: nothing",
    ],
    [
      "a list in any order",
      "- run: same([1])\n  returns:\n    - 2\n  order: any",
      "- run: same([1])\n  returns: [1]\n  order: any",
    ],
    [
      "a block, keeping what is around it",
      '- run: show("a\\nb\\n")\n  prints: | # why\n    old\n  returns: None\n# next\n- same(1)',
      '- run: show("a\\nb\\n")\n  prints: |2 # why\n    a\n    b\n  returns: None\n# next\n- same(1)',
    ],
    [
      "an anchored value that its aliases follow",
      "- run: same(1)\n  returns: &a 2\n- run: same(1)\n  returns: 1\n- { run: same(3), returns: *a }",
      "- run: same(1)\n  returns: &a 1\n- run: same(1)\n  returns: 1\n- { run: same(3), returns: 3 }",
    ],
  ])("updates %s", becomes(true));

  test("refuses an update that would change another step through an alias", async () => {
    const { text, problems } = await recorded(
      oneCase("- run: same(1)\n  returns: &a 2\n- run: same(2)\n  returns: *a"),
      true,
    );
    expect(text).toBeUndefined();
    expect(problems[0]).toContain("would not read back");
  });

  test("never swaps a pattern for an exact answer", async () => {
    expect((await recorded(oneCase('- run: same("a")\n  returns-matching: b'), true)).text).toBeUndefined();
  });
});

test.each([
  ["a BOM and CRLF", (text: string) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`)],
  ["UTF-16", (text: string) => Buffer.from(`\ufeff${text}`, "utf16le")],
  ["big-endian UTF-16", (text: string) => Buffer.from(`\ufeff${text}`, "utf16le").swap16()],
  ["no last newline", (text: string) => Buffer.from(`---\n${text.trimEnd()}`)],
])("keeps %s", async (_, save) => {
  const steps = '- same("Élève 😀")\n- run: show("é\\nb\\n")';
  const { bytes } = await recorded(save(oneCase(steps)));
  expect(bytes).toEqual(save(oneCase(`${steps}\n  prints: |2\n    é\n    b`)));
});

test("refuses to start while a file is malformed", async () => {
  await expect(recorded(oneCase("- run: same(1)\n  retruns: 1"))).rejects.toThrow(
    /a\.yaml:6:9.*\n.*Did you mean "returns"/,
  );
});
