import { expect, test } from "vitest";
import { publicPart } from "../model/public-part.ts";
import { parse } from "./fixtures/parse.ts";
import { secretsInSetUp } from "./shared-set-up.ts";

/** The public case runs `f(OPEN)` and the hidden one `f(SECRET)`. */
function assignmentOf(setUp: string) {
  const { assignment, problems } = parse({
    "a.yaml": `section: only
set-up: |
${`SIZE = 3\nOPEN = [SIZE]\n${setUp}`.replaceAll(/^/gm, "  ")}
cases:
  - { name: open, steps: [result = OPEN, { run: "f(result, 'expected')", returns: 3 }] }
  - { name: closed, hidden: true, steps: [{ run: "f(SECRET, 'secret.txt')", returns: 4 }] }
`,
  });
  expect(problems).toEqual([]);
  return assignment;
}

const packedOf = (setUp: string) => JSON.stringify(publicPart(assignmentOf(setUp)));

test.each([
  "SECRET = 4711",
  "SECRET: list = [SIZE, 4711]",
  "SECRET, MORE = 1, 4711",
  "SECRET = sorted([4711, SIZE])",
  "SECRET = [OPEN, Outcome.HIT, 4711]",
  "SECRET = sorted(OPEN) + [4711]",
  "expected = 4711\nresult = [4711]",
  "SECRET = 4711\ndef f(x):\n    SECRET = x\n    return g(SECRET)",
  "class Pair:\n    def __init__(self, a): self.a = a\nSECRET = Pair(4711)",
  "SECRET = {}\nSECRET['a'] = 4711",
  "SECRET = []\nSECRET.append(4711)\nSECRET += [4711]",
  "SECRET = []\nfor n in range(SIZE):\n    SECRET.append(4711 * n)",
  "def answers(): return [4711]\nSECRET = answers()",
  "import functools\n@functools.cache\ndef SECRET(): return 4711",
  "import math\nSECRET = math.sqrt(4711)",
  "# The answer is 4711.\nSECRET = 1",
  "UNUSED = 4711",
])("a pack leaves out %j", (setUp) => {
  const packed = packedOf(setUp);
  expect(packed).toContain("SIZE = 3\\nOPEN = [SIZE]");
  expect(packed).not.toContain("4711");
  expect(secretsInSetUp(assignmentOf(setUp))).toEqual([]);
});

test.each([
  "OPEN.append(4711)",
  "SECRET = OPEN\nSECRET.append(4711)",
  "SECRET = OPEN.pop(4711)",
  "def grow(): OPEN.append(4711)\nSECRET = grow()",
  "import random\nrandom.seed(4711)",
  "Account.rate = 4711",
  "add_user(4711)",
  "first = Account(4711)",
  "file = open('h.txt', 'w')\nfile.write('4711')\nfile.close()",
  "from pathlib import Path\np = Path('g.txt')\np.write_text('4711')",
  "r = registry\nr['a'] = 4711",
  "import math\nmath.pi = 4711",
  "@register\ndef plug_in(): return 4711",
  "def grow():\n    global SIZE\n    SIZE = 4711\nSECRET = grow()\nOPEN = [SIZE]",
  "del OPEN[4711]",
  "SECRET = add_user(4711)",
  "def prepare(): add_user(4711)\nSECRET = prepare()",
  "try:\n    reset(4711)\nexcept NameError:\n    pass",
  "if SIZE:\n    def f(x): return 4711",
  "A1 = 4711\nOPEN = globals()['A' + '1']",
])("a public case keeps %j, which may bear on it", (setUp) => {
  expect(packedOf(setUp)).toContain("4711");
});

test.each([
  "SECRET = [square(74), 4711]",
  "SECRET = Ship(4711)",
  "with open('secret.txt', 'w') as file:\n    file.write('4711')",
])("%j has to stay, and is told as a secret", (source) => {
  expect(secretsInSetUp(assignmentOf(source))).toEqual([
    { source, at: expect.objectContaining({ file: "a.yaml" }) },
  ]);
});

test("what is run for all, and no hidden case speaks of, is no secret", () => {
  const source = "import random\nrandom.seed(1)\nfirst = Account()\ndef SECRET(): reset()\nSECRET()";
  expect(secretsInSetUp(assignmentOf(source))).toEqual([]);
});
