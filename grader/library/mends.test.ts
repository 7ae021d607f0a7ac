import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import type { Result } from "../model/result.ts";
import { packageRoot } from "../support/paths.ts";
import { temporaryFolder } from "../testing/folders.ts";
import { gradeSample } from "../testing/grade-sample.ts";
import { PYTHONS } from "../testing/machine.ts";
import { TINY_MANIFEST } from "../testing/tiny-assignment.ts";
import { gradeTiny } from "../testing/tiny-work.ts";
import type { WorkOptions } from "./grade-work.ts";

const RIGHT = `class Shelf:
    def __init__(self, room):
        self.room = room
        self.books = []

    def add(self, title):
        assert len(self.books) < self.room
        self.books.append(title)

    def is_full(self):
        if len(self.books) == self.room:
            return True
        return False

def search(x, items):
    for i in range(len(items)):
        if x <= items[i]:
            return i
    return len(items)

def unique(items):
    kept = []
    for item in items:
        if item not in kept:
            kept.append(item)
    return kept

def mean(items):
    total = 0
    for item in items:
        total += item
    return total / len(items)

def countdown(n):
    seen = []
    while n > 0:
        seen.append(n)
        n -= 1
    return seen

def evens(n):
    return list(range(0, n, 2))

def middle(low, high):
    return (low + high) / 2

def shout(word):
    return word.upper()
`;

const RETURNS = {
  search: [
    "(5, [1, 5, 9]) 1",
    "(7, [1, 5, 9]) 2",
    "(0, [1, 5]) 0",
    "(10, [1, 5]) 2",
    "(9, [4, 6, 9]) 2",
    "(3, []) 0",
  ],
  unique: ["([1, 1, 2]) [1, 2]", "([3, 1, 3, 2]) [3, 1, 2]", "([]) []"],
  mean: ["([1, 2]) 1.5", "([4]) 4.0", "([2, 3, 7]) 4.0"],
  countdown: ["(3) [3, 2, 1]", "(1) [1]", "(0) []"],
  middle: ["(2, 4) 3.0", "(1, 2) 1.5"],
  shout: ["('a') 'A'", "('no') 'NO'"],
  evens: ["(5) [0, 2, 4]", "(2) [0]"],
};
const CASES = `section: only
cases:
${Object.entries(RETURNS)
  .flatMap(([name, rows]) =>
    rows.map((row, index) => {
      const [args, value] = row.split(") ");
      return `  - name: ${name} ${index}\n    steps:\n      - run: ${name}${args})\n        returns: ${value}\n`;
    }),
  )
  .join("")}${[1, 2]
  .map(
    (room) => `  - name: shelf ${room}
    steps:
      - run: shelf = Shelf(${room})
      - run: shelf.is_full()
        returns: False
${'      - run: shelf.add("Emma")\n'.repeat(room)}      - run: shelf.is_full()
        returns: True
      - run: shelf.add("Kim")
        raises: AssertionError
`,
  )
  .join("")}`;
const MANIFEST = `${TINY_MANIFEST}limits: { cpu-seconds: 0.2 }\n`;

type Slip = readonly [right: string, wrong: string];

function check(
  slips: readonly Slip[],
  options: WorkOptions & { python?: string } = {},
  setting = "",
): Promise<Result> {
  const source = slips.reduce((code, [right, wrong]) => code.replace(right, wrong), RIGHT);
  const files = { "assignment.yaml": MANIFEST + setting, "only.yaml": CASES };
  return gradeTiny(files, source, { mends: "always", ...options });
}

const told = ({ causes = [] }: Result): string[] => causes.flatMap(({ slip }) => slip ?? []);
const COMPARISON: Slip = ["x <= items", "x < items"];

describe("one slip", () => {
  it.each<[string, ...Slip, number]>([
    ["a bare expression", "return kept", "kept", 26],
    ["no return at the end", "    return len(items)\n", "", 18],
    ["another comparison", ...COMPARISON, 17],
    ["another name", "not in kept", "not in items", 24],
    ["a return inside its loop", "    return kept", "        return kept", 26],
    [
      "an else that belongs after the loop",
      "    return len(items)",
      "        else:\n            return len(items)",
      20,
    ],
    ["off by one", "range(len(items))", "range(len(items) - 1)", 16],
    ["print for return", "return seen", "print(seen)", 39],
    ["no brackets", "(low + high) / 2", "low + high / 2", 45],
    ["no list", "list(range(0, n, 2))", "range(0, n, 2)", 42],
    ["no len", "range(len(items))", "range(items)", 16],
    ["no range", "range(len(items))", "len(items)", 16],
    ["a constant", "total = 0", "total = 1", 29],
    ["the result of append", "kept.append(item)", "kept = kept.append(item)", 25],
    ["a statement too many", "    total = 0", "    items.pop()\n    total = 0", 29],
    ["no self in a heading", "is_full(self)", "is_full()", 10],
    ["no self before an attribute", "self.books = []", "books = []", 4],
    ["_init_", "__init__", "_init_", 2],
    ["a misspelt method", "def is_full", "def is_ful", 10],
    ["a misspelt attribute", "self.books.append", "self.boks.append", 8],
    ["== for =", "self.room = room", "self.room == room", 3],
    ["= for ==", ") == self.room", ") = self.room", 11],
    ["an assignment the wrong way round", "self.room = room", "room = self.room", 3],
    ["true", "return True", "return true", 12],
    ["no colon", "while n > 0:", "while n > 0", 36],
    ["no closing bracket", "seen.append(n)", "seen.append(n", 37],
    ["a program that starts on import", "upper()\n", 'upper()\nprint(shout(input("Word? ")))\n', 49],
    ["no call", "word.upper()", "word.upper", 48],
    ["a loop that never ends and fills memory", "n -= 1", "n += 1", 38],
  ])("mends %s", async (_, right, wrong, line) => {
    const { causes, score } = await check([[right, wrong]]);
    expect(score).toBeLessThan(10);
    expect(causes).toMatchObject([{ line, mend: { score: 10 } }]);
  });

  it("finds a missing assert that another method has, and leaves the cause at its def", async () => {
    const source = readFileSync(join(packageRoot, "submissions/board-ship/correct/battleship.py"), "utf8");
    const faulty = source.replace(/ +assert self.on_board\(\*position\)\n(?= +return position in)/, "");
    const folder = temporaryFolder({ "battleship.py": faulty });
    expect((await gradeSample("board-ship", folder, { mends: "always" })).causes).toMatchObject([
      {
        source: "def has_been_used(self, position):",
        slip: expect.stringContaining("a line seems to be missing"),
        mend: { score: 100, diff: expect.stringContaining("+        assert self.on_board(*position)") },
      },
    ]);
  });

  it("gives the same on every Python, and on a second run", async () => {
    const { causes } = await check([COMPARISON]);
    expect(causes?.[0]?.mend?.diff).toContain("+        if x <= items[i]:");
    for (const python of PYTHONS) expect((await check([COMPARISON], { python })).causes).toEqual(causes);
  });
});

describe("several slips", () => {
  it("chains three, from a file that does not load", async () => {
    const result = await check([
      ["def add(self, title):", "def add(self, title)"],
      ["__init__", "_init_"],
      ["return True", "return true"],
    ]);
    expect(Math.max(...(result.causes ?? []).map(({ mend }) => mend?.score ?? 0))).toBe(10);
    expect(told(result).join(" ")).toMatch(/Line 6: .*Line 2: .*Line 12: /s);
  });

  it("mends slips in different functions apart", async () => {
    const { causes = [] } = await check([COMPARISON, ["total = 0", "total = 1"]]);
    expect(causes.map(({ line, mend }) => [line, mend !== undefined]).sort()).toEqual([
      [17, true],
      [29, true],
    ]);
    expect(causes.map(({ mend }) => mend.diff.match(/^@@/gm).length)).toEqual([1, 1]);
    expect(causes.map(({ slip }) => slip).join()).not.toMatch("once");
  });

  it("finds each of five, also where every case needs a new Python", async () => {
    const { causes } = await check([
      ["def shout", "import decimal\ndecimal.getcontext().prec = 5\ndef shout"],
      COMPARISON,
      ["not in kept", "not in items"],
      ["total = 0", "total = 1"],
      ["n -= 1", "n += 1"],
      ["(low + high) / 2", "low + high / 2"],
    ]);
    expect(causes.flatMap(({ line, slip }) => (slip ? line : [])).sort()).toEqual([17, 24, 29, 38, 45]);
  });
});

describe("what is told", () => {
  it("gives a student the place and the kind, and no diff", async () => {
    const result = await check([COMPARISON], { public: true });
    expect(told(result)).toEqual(["Line 17: look at this comparison. One change here passes 2 more cases."]);
    expect(JSON.stringify(result)).not.toMatch(/x <= items|"mend"/);
  });

  it("spells out a slip of spelling", async () => {
    expect(told(await check([["__init__", "_init_"]]))).toEqual([
      "Line 2: write __init__, not _init_. One change here passes 2 more cases.",
    ]);
  });

  it("can be turned up or off", async () => {
    expect(told(await check([COMPARISON], {}, "mends: full\n"))[0]).toContain("write `if x <= items[i]:`");
    expect(told(await check([COMPARISON], {}, 'mends: "off"\n'))).toEqual([]);
  });

  it("leaves the score as it is", async () => {
    expect((await check([COMPARISON])).score).toBe((await check([COMPARISON], { mends: "never" })).score);
  });

  it("searches in a class only where much is lost", async () => {
    expect(told(await check([COMPARISON], { mends: "much-lost" }))).toEqual([]);
    expect(told(await check([["n > 0:", "n > 0"]], { mends: "much-lost" }))).toHaveLength(1);
  });

  it.each([
    ["a placeholder", "return 0"],
    ["an answer that only fits a case or two", "size = len(items)\n    return size - 1"],
  ])("offers nothing for %s", async (_, body) => {
    const search = RIGHT.slice(RIGHT.indexOf("for i in"), RIGHT.indexOf("\n\ndef unique"));
    expect(told(await check([[search, body]]))).toEqual([]);
  });
});

/** Grades `source` by cases such as `f(1) => 2`, with a model solution if one is given. */
function checkCalls(calls: string[], source: string, solution?: string): Promise<Result> {
  const cases = calls.map((call, index) => {
    const [run, returns] = call.split(" => ");
    return { name: `case ${index}`, steps: [{ run, "returns-python": returns }] };
  });
  const files = {
    "only.yaml": JSON.stringify({ section: "only", cases }),
    ...(solution && { "solution/work.py": solution }),
  };
  return gradeTiny(files, source, { mends: "always" });
}

const added = ({ causes }: Result): string[] =>
  causes.flatMap(({ mend }) => mend?.diff.match(/(?<=^\+ *)\S.*/gm) ?? []);

it("mends a crash that stands before a long loop", async () => {
  const source = "def total(n):\n    t = 0\n    for i in range(m):\n        t += i\n    return t\n";
  const result = await checkCalls(["total(10000) => 49995000", "total(12000) => 71994000"], source);
  expect(added(result)).toEqual(["for i in range(n):"]);
});

it("gives text the quotes that it lacks", async () => {
  const source = 'def sign(n):\n    if n < 0:\n        return minus\n    return "plus"\n';
  expect(added(await checkCalls(["sign(-1) => 'minus'", "sign(1) => 'plus'"], source))).toEqual([
    'return "minus"',
  ]);
});

it("respells a name where it is read, and leaves the parameter", async () => {
  const result = await checkCalls(
    ["size([7]) => 1", "size([]) => 0"],
    "def size(items):\n    return len(itms)\n",
  );
  expect(added(result)).toEqual(["return len(items)"]);
});

it("adds the break that a loop with no end lacks", async () => {
  const source =
    "def first(xs):\n    i = -1\n    while True:\n        i += 1\n        if xs[i]:\n            found = i\n    return found\n";
  expect(added(await checkCalls(["first([0, 1]) => 1"], source))).toEqual(["break"]);
});

describe("beside another bug", () => {
  it("a mend parts a cause that turns out to be two", async () => {
    const source = readFileSync(
      join(packageRoot, "submissions/board-ship/correct-letter-grid/battleship.py"),
      "utf8",
    )
      .replace("= ship.name[0]", "= ship.name")
      .replace("y >= 0 and y < self.size", "y >= 0 and y <= self.size")
      .replace("assert x >= 0 and x < self.size", "assert x < self.size");
    const work = temporaryFolder({ "battleship.py": source });
    const { causes, score } = await gradeSample("board-ship", work, { mends: "always" });
    expect(causes).toMatchObject([
      { line: 24, slip: expect.any(String) },
      { title: expect.stringMatching(/off the board/) },
    ]);
    expect(causes[0].points).toBeCloseTo(causes[0].mend.score - score, 1);
  });

  it("fresh inputs that fail in another function do not count against a mend", async () => {
    const both = (odd: string, half: string) =>
      `def odd(n):\n    return ${odd}\ndef half(n):\n    return ${half}\n`;
    const calls = ["odd(3) => True", "odd(8) => False", "odd(5) => True", "half(2) => 1", "half(3) => 1"];
    const result = await checkCalls(calls, both("n % 2 == 0", "1"), both("n % 2 == 1", "n // 2"));
    expect(result.causes).toMatchObject([{ line: 2, mend: { score: 10 } }]);
  });
});

describe("a dodge", () => {
  const FEES = ["fee(1) => 1", "fee(9) => 1", "fee(12) => 5", "fee(14) => 5", "fee(30) => 5"];

  it("is dropped where a fresh input shows that it breaks what was right", async () => {
    const calls = [
      "peak([1, 2]) => 2",
      "peak([3, 9, 4, 4]) => 9",
      "peak([2, 2, 7]) => 7",
      "peak([5, 1, 5]) => 5",
    ];
    const source = "def peak(xs):\n    if len(xs) == 4:\n        return xs[0]\n    return xs[-1]\n";
    expect(added(await checkCalls(calls, source))).toEqual(["return xs[1]"]);
    expect(added(await checkCalls(calls, source, "def peak(xs):\n    return max(xs)\n"))).not.toContain(
      "return xs[1]",
    );
  });

  it("is no mend if it leaves some of its cause failing", async () => {
    const source = "def fee(age):\n    if age == 13:\n        return 5\n    return 1\n";
    const result = await checkCalls(FEES, source);
    expect(result.causes).toMatchObject([{ mend: { score: 10 } }]);
    expect(added(result).join()).not.toMatch(/== 1[24]/);
  });

  it.each([
    ["waits for input", "print(fee(int(input())))"],
    ["crashes", "print(fee(age))"],
  ])("never keeps a program that %s from starting", async (_, body) => {
    const source = `def fee(age):\n    return 1 if age < 10 else 5\n\ndef main():\n    ${body}\n\nmain()\n`;
    const { causes } = await checkCalls(FEES, source);
    expect(causes.map(({ mend }) => mend?.diff)).toEqual([
      expect.stringContaining('+if __name__ == "__main__":'),
    ]);
  });
});

describe("two edits of which neither passes its cause alone", () => {
  it("are found where the first only brings the value nearer", async () => {
    const source =
      "def evens(xs):\n    kept = []\n    for x in xs:\n        if x % 2 == 1:\n            kept.append(x)\n";
    const result = await checkCalls(
      ["evens([1, 2, 4]) => [2, 4]", "evens([6, 3]) => [6]", "evens([8, 5, 0]) => [8, 0]"],
      source,
    );
    expect(Math.max(...result.causes.map(({ mend }) => mend?.score ?? 0))).toBe(10);
    expect(added(result)).toContain("return kept");
  });
});
