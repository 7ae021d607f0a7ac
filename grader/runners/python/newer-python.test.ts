import { expect, test } from "vitest";
import { hasPython } from "../../testing/machine.ts";
import { TINY_MANIFEST } from "../../testing/tiny-assignment.ts";
import { gradeTiny } from "../../testing/tiny-work.ts";
import { python } from "../fixtures/sessions.ts";

const isOlder = hasPython && /^3\.1[01]\./.test(python.version);
const cases = ["a", "b"].map((name) => `  - { name: ${name}, steps: [{ run: f(), returns: 1 }] }`);
const files = { "a.yaml": `section: only\ncases:\n${cases.join("\n")}` };

test.runIf(isOlder).each([
  ["a type alias", "type Square = tuple[int, int]\ndef f(): return 1"],
  ["an annotation that looks ahead", "class A:\n    def same(self, other: A): ...\ndef f(): return 1"],
  [
    "a new function, used in a step",
    "import itertools\ndef f(): return len(list(itertools.batched('ab', 2)))",
  ],
  ["a number looked for in an enum", "import enum\nclass C(enum.Enum): A = 1\ndef f(): return int(1 in C)"],
  ["a new name from a star", "from math import *\ndef f(): return sumprod([1], [1])"],
  ["an inner function's annotation", "def f():\n    def g(a: 'A' | None): ...\n    return 1"],
])("code with %s is graded on the embedded Python, with a note", async (_, source) => {
  expect(await gradeTiny(files, source)).toMatchObject({
    score: 10,
    runtime: { name: "embedded-python" },
    notes: [{ kind: "runtime", message: expect.stringContaining(`newer Python than ${python.version}`) }],
  });
});

test.runIf(isOlder)("a true mistake is reported at its own line, after new syntax too", async () => {
  const lineOf = ({ sections }) => sections[0].cases[0].failure.trace.at(-1).line;
  const plain = await gradeTiny(files, "x = 1\n\ndef f() return 1");
  expect([lineOf(plain), plain.runtime.name, plain.notes]).toEqual([3, "python", []]);
  expect(lineOf(await gradeTiny(files, "type X = int\n\ndef f() return 1"))).toBe(3);
});

test.runIf(isOlder)("a ban is found past syntax that the installed Python lacks", async () => {
  const result = await gradeTiny(
    { ...files, "assignment.yaml": `${TINY_MANIFEST}policy: { rules: { ternary: zero } }` },
    "type X = int\ndef f(): return 1 if f else 2",
  );
  expect(result).toMatchObject({ score: 0, caseScore: 10, violations: [{ rule: "ternary", line: 2 }] });
});
