import { describe, expect, test } from "vitest";
import { publicPart } from "../model/public-part.ts";
import { parse, problemsOf } from "../suite/fixtures/parse.ts";
import { PYTHONS } from "../testing/machine.ts";
import { gradeTiny } from "../testing/tiny-work.ts";

const WORK = `import csv, sys
if len(sys.argv) == 3:
    writer = csv.writer(open(sys.argv[2], "w", newline=""))
    for row in csv.reader(open(sys.argv[1])):
        writer.writerow([cell.strip() for cell in row])
elif len(sys.argv) == 2:
    sys.exit("usage: work.py IN OUT")
else:
    name = input("Nom é? ")
    age = input("Age? ")
    print(f"Hello, {name}")
    print(f"Next year: {int(age) + 1}")
`;

const CLEAN = 'args: [in.csv, out.csv], files: { in.csv: "a, b\\n" }';
const TURNS = '{ prompt: "Nom é?", reply: Ada }, { prompt-matching: ^age, reply: 20 }';
const file = (...cases) =>
  `section: only\ncases:\n${cases.map((keys, index) => `  - { name: case ${index}, script: work.py, ${keys} }\n`).join("")}`;

describe.each(PYTHONS)("on the Python %s", (python) => {
  test("each key accepts what it should, and no case sees another's files", async () => {
    const cases = [
      `${CLEAN}, writes: { out.csv: "a,b\\n" }, exit: 0, prints: "", stderr: ""`,
      "code: \"import os; print(os.path.exists('in.csv'), os.path.exists('out.csv'))\", prints: False False",
      'args: [007], exit: 1, stderr: "usage: work.py IN OUT"',
      "args: [x], exit: nonzero, stderr-containing: usage, stderr-matching: OUT$",
      'stdin: "Ada\\n20\\n", prints-containing: "Hello, Ada", prints-matching: "^next year: 21$"',
      `dialogue: [${TURNS}, { prompt: "year: 21" }]`,
      `code: "import sys\\nfor line in sys.stdin: print(line, end='')", stdin: "${"a\\n".repeat(60_000)}", exit: 0`,
    ];
    const [section] = (await gradeTiny({ "a.yaml": file(...cases) }, WORK, { python })).sections;
    expect(section.cases.map(({ status, failure }) => failure ?? status)).toEqual(cases.map(() => "passed"));
  });
});

test.each([
  [`${CLEAN}, writes: { out.csv: "a;b\\n" }`, "What work.py writes to out.csv is not what was expected."],
  [`${CLEAN}, writes: { clean.csv: "" }`, "work.py did not write clean.csv."],
  [`${CLEAN}, exit: 2`, "work.py ended with the wrong exit status."],
  [
    `${CLEAN}, stderr-containing: done`,
    "What work.py writes to standard error must include the expected text, but it does not.",
  ],
  ["args: [a, b], exit: 1", "work.py raised FileNotFoundError."],
  [
    'stdin: "Ada\\n1\\n", prints-matching: hello, match-case: true',
    "What work.py prints does not have the expected form.",
  ],
  [
    "dialogue: [{ prompt: Age, reply: 20 }, { reply: 20 }]",
    "What work.py prints before it first reads must include the expected text, but it does not.",
  ],
  [
    `dialogue: [${TURNS}, { prompt: Again, reply: no }]`,
    'work.py ended after reading 2 lines, but it must go on and read "no".',
  ],
  ["dialogue: [{ prompt: Nom, reply: Ada }]", "work.py asked for more input than was typed."],
])("%s says what is wrong", async (keys, reason) => {
  expect((await gradeTiny({ "a.yaml": file(keys) }, WORK)).sections[0].cases[0].failure.reason).toBe(reason);
});

test("a hidden case's files are not in the part that students get", () => {
  const { assignment } = parse({
    "a.yaml": file("exit: 0", "hidden: true, files: { in.txt: secret }, exit: 0"),
  });
  expect(JSON.stringify(assignment)).toContain("secret");
  expect(JSON.stringify(publicPart(assignment))).not.toContain("secret");
});

test.each([
  ["files: { ../in.txt: a }, exit: 0", 'cannot be "../in.txt"'],
  ["files: { helper.py: a }, exit: 0", "Python files belong in provided/"],
  ["stdin: a, dialogue: [{ reply: a }]", 'both "stdin" and "dialogue"'],
  ["dialogue: [{ prompt: a }, { reply: a }]", "Only the last turn"],
  ["args: [a]", "expects nothing"],
])("%s is a problem", (keys, problem) => {
  expect(problemsOf({ "a.yaml": file(keys) })).toContain(problem);
});
