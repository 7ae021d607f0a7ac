import { expect, test } from "vitest";
import { publicPart } from "../model/public-part.ts";
import { parse } from "./fixtures/parse.ts";

/** All that a pack would carry, where the public case runs `f(OPEN)` and the hidden one `f(SECRET)`. */
function packedOf(setUp: string): string {
  const { assignment, problems } = parse({
    "a.yaml": `section: only
set-up: |
${`SIZE = 3\nOPEN = [SIZE]\n${setUp}`.replaceAll(/^/gm, "  ")}
cases:
  - { name: open, steps: [{ run: f(OPEN), returns: 3 }] }
  - { name: closed, hidden: true, steps: [{ run: f(SECRET), returns: 4 }] }
`,
  });
  expect(problems).toEqual([]);
  return JSON.stringify(publicPart(assignment));
}

test.each([
  "SECRET = 4711",
  "SECRET: list = [SIZE, 4711]",
  "SECRET, MORE = 1, 4711",
  "SECRET = sorted([4711, SIZE])",
  "SECRET = Ship(4711)",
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
});

test.each([
  "OPEN.append(4711)",
  "SECRET = OPEN\nSECRET.append(4711)",
  "SECRET = OPEN.pop(4711)",
  "def grow(): OPEN.append(4711)\nSECRET = grow()",
  "import random\nrandom.seed(4711)",
  "Account.rate = 4711",
  "add_user(4711)",
  "SECRET = add_user(4711)",
  "def prepare(): add_user(4711)\nSECRET = prepare()",
  "try:\n    reset(4711)\nexcept NameError:\n    pass",
  "if SIZE:\n    def f(x): return 4711",
  "A1 = 4711\nOPEN = globals()['A' + '1']",
])("a public case keeps %j, which may bear on it", (setUp) => {
  expect(packedOf(setUp)).toContain("4711");
});
