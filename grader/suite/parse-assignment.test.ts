import { Ajv } from "ajv";
import { describe, expect, test } from "vitest";
import assignmentSchema from "../../schemas/assignment.schema.json" with { type: "json" };
import caseFileSchema from "../../schemas/case-file.schema.json" with { type: "json" };
import type { StepsCase } from "../model/assignment.ts";
import { publicPart } from "../model/public-part.ts";
import { oneCase, TINY_MANIFEST } from "../testing/tiny-assignment.ts";
import { parse, problemsOf } from "./fixtures/parse.ts";

function stepsOf(steps: string) {
  const { assignment, problems } = parse({ "a.yaml": oneCase(steps) });
  expect(problems).toEqual([]);
  return (assignment?.sections[0]?.cases[0] as StepsCase | undefined)?.steps ?? [];
}

test("the schemas are valid JSON Schema", () => {
  for (const schema of [assignmentSchema, caseFileSchema])
    expect(new Ajv().validateSchema(schema)).toBe(true);
});

describe("returns means what a Python TA means", () => {
  const pair = (x: number, y: number) => ({ tuple: [x, y] });
  test.each([
    ["True", true],
    ["None", null],
    ["3", 3],
    ['"3"', "3"],
    ["'None'", "None"],
    ["1.0", { float: "1.0" }],
    ["(1, 2)", pair(1, 2)],
    ["[(1, 2), (3, 4)]", [pair(1, 2), pair(3, 4)]],
    ["[(1, 2),\n    (3, 4)]  # two", [pair(1, 2), pair(3, 4)]],
    [
      "{(1, 2): 3, (1, 4): 5}",
      {
        dict: [
          [pair(1, 2), 3],
          [pair(1, 4), 5],
        ],
      },
    ],
    ["\n    - (1, 2)\n    - Hit", [pair(1, 2), "Hit"]],
    ["Sunk (Destroyer)", "Sunk (Destroyer)"],
    ["no", "no"],
    ["007", "007"],
    ["Hit # a comment", "Hit"],
  ])("%s", (text, value) => {
    expect(stepsOf(`- run: f()\n  returns: ${text}`)[0]?.returns?.value).toEqual(value);
  });

  test("returns-python takes what YAML cannot hold bare", () => {
    const [step] = stepsOf(`- run: f()\n  returns-python: '[(1, "a: b")]'`);
    expect(step?.returns?.value).toEqual([{ tuple: [1, "a: b"] }]);
  });
});

test.each([
  ["prints: 1.50", "1.50\n"],
  ['prints: ""', ""],
  ['prints: "**   Bar"', "**   Bar\n"],
  ["prints: |-\n    no newline", "no newline"],
  ["prints: |2\n      +-+\n    0 |.|", "  +-+\n0 |.|\n"],
])("%s", (text, output) => {
  expect(stepsOf(`- run: f()\n  ${text}`)[0]?.prints).toBe(output);
});

test("a step knows which class's method it calls", () => {
  const steps = stepsOf(
    `- b = Board(3)\n- b.add_ship(Ship("A", []), (0, 0))\n- run: b.print()\n  raises: nothing`,
  );
  expect(steps.map(({ calls, innerCalls }) => [calls, innerCalls])).toEqual([
    ["Board", undefined],
    ["Board.add_ship", ["Ship"]],
    ["Board.print", undefined],
  ]);
});

describe("nothing is misread in silence", () => {
  test.each([
    ["- run: f()\n  retruns: 1", /a.yaml:6:9: Unknown key "retruns".\n {2}Fix: Did you mean "returns"\?$/],
    ["- run: f()\n  returns: (1, 2", /a.yaml:6:18: \(1, 2 opens a bracket but is no Python literal/],
    ["- run: f()\n  returns: [Hit, Miss]", /opens a bracket but is no Python literal/],
    ["- run: f()\n  returns: true", /Write True/],
    ["- run: f()\n  returns:", /"returns" is empty/],
    ["- run: f()\n  returns: Ship #1", /cut this text at "#"/],
    ['- run: f("a #1")\n  returns: 1', /5:14: YAML cut this line at "#".*\n {2}Fix: Quote the line/],
    ['- run: f("a: b")\n  returns: 1', /5:14: .*\n {2}Fix: Quote the line: run: 'f\("a: b"\)'/],
    ["- run: f()\n  prints: *A   Ship", /quote the line/i],
    ["- run: f()\n  prints: *A", /alias.*\n.*quote the line/],
    ["- run: f()\n  prints: !loud x", /Quote the line/],
    ["- run: f()\n  prints: >\n    a\n    b", /joins the lines/],
    ["- run: f()\n  prints: a\n    b", /joins the lines/],
    ["- run: f()\n  prints: |\n      +-+\n    0 |.|", /6:17: .*\n {2}Fix: Write "prints: \|2".*cases record/],
    ["- run: f()\n  returns: 1\n  run: g()", /7:9: The key "run" appears twice/],
    ["- run: f()\n  returns: 1\n  raises: KeyError", /both "returns" and "raises"/],
    ["- try: f()\n  returns: 1", /both "try" and "returns"/],
    ["- { run: f(1, 2), returns: 3 }", /Quote the line/],
    ["- run: f()\n  message: No", /"message" needs a "raises"/],
    [`- run: f()\n  raises: KeyError\n  message: ${"a".repeat(1000)}`, /Only 1,000 characters are read/],
    ["- assert: f()\n  returns: 1", /both "assert" and "returns"/],
    ["- run: f()\n  equals: date(2031, 2, 30)", /date does not take these arguments/],
    [
      "- run: f(a, b)\n  table:\n    - { a: 1, b: 2, returns: 3 }\n    - { a: 1, returns: 3 }",
      /8:13: This row has no "b"/,
    ],
    ["- run: f()\n  returns-matching: (", /Invalid regular expression/],
    ["- run: f()", /3:5: The case "one" expects nothing/],
    ["- run: f()\n\treturns: 1", /Indent with spaces/],
  ])("%j", (steps, problem) => {
    expect(problemsOf({ "a.yaml": oneCase(steps) })).toMatch(problem);
  });

  test("a judge's needs are the assignment's fault, not a student's", () => {
    const text = "section: only\ncases:\n  - { name: one, judge: whole-games, with: { bot: easy } }";
    expect(problemsOf({ "a.yaml": text })).toContain("a.yaml:3:5: This case's judge needs the name Outcome.");
  });

  test("all problems come at once, in every file", () => {
    const good = oneCase("- run: f()\n  returns: 1");
    const files = {
      "a.yaml": good,
      "b.yaml": good,
      "c.yml": good.replace("only", "olny"),
      "d.yaml": "cases: []",
    };
    expect(
      problemsOf(files)
        .split("\n")
        .filter((line) => !line.startsWith(" ")),
    ).toEqual([
      'b.yaml:3:5: The name "one" is already used in this section, at a.yaml:3.',
      'c.yml:1:10: Unknown section "olny".',
      'd.yaml:1:1: This file has no "section".',
    ]);
    expect(parse(files).assignment).toBeUndefined();
  });

  test.each([
    ["", 'assignment.yaml:6:5: The section "only" has no cases'],
    ["    tier: A\n", '"A" is not in "tiers"'],
    ["    file: wrok.py\n", 'Did you mean "work.py"?'],
    ["whitespace: trailng\n", 'Did you mean "trailing"?'],
    ["limits: { cpu-seconds: .nan }\n", '"cpu-seconds" must be a number'],
    ['limits: { cpu-seconds: "2" }\n', '"cpu-seconds" must be a number, without quotes'],
    ["imports: { shot.py: [HIT] }\n", "There is no provided/shot.py"],
  ])("assignment.yaml with %j", (extra, problem) => {
    expect(problemsOf({ "assignment.yaml": TINY_MANIFEST + extra })).toContain(problem);
  });
});

describe("another tool's YAML", () => {
  const cases = { "a.yaml": oneCase("- run: f()\n  returns: 1") };

  test.each(["site_name: Notes\nnav: [index.md]", "emoji: !!python/name:material.emoji"])(
    "%j is named as such",
    (text) => {
      const { problems } = parse({ ...cases, "mkdocs.yml": text });
      expect(problems.map(({ fix }) => fix)).toContainEqual(
        expect.stringContaining('"exclude: [mkdocs.yml]"'),
      );
    },
  );

  test.each(["site/mkdocs.yml", "site/", "*/mk*.yml"])("exclude: [%s] leaves it out", (entry) => {
    const manifest = `${TINY_MANIFEST}exclude: ["${entry}"]\n`;
    expect(problemsOf({ ...cases, "assignment.yaml": manifest, "site/mkdocs.yml": "nav: []" })).toBe("");
  });
});

describe("files as people save them", () => {
  const plain = oneCase('- run: greet("é")\n  prints: |2\n      é\n    è');
  const { fingerprint } = parse({ "a.yaml": plain }).assignment ?? {};

  test.each([
    ["a BOM", `\ufeff${plain}`],
    ["CRLF", plain.replaceAll("\n", "\r\n")],
    ["document markers and comments", `# note\n---\n${plain}...\n---\n`],
    ["UTF-16", Buffer.from(`\ufeff${plain}`, "utf16le")],
  ])("%s changes nothing", (_, text) => {
    expect(fingerprint).toMatch(/^\w{64}$/);
    expect(parse({ "deep/a.yml": text }).assignment?.fingerprint).toBe(fingerprint);
  });

  test.each([
    [plain.replace(": ", ":\u00a0"), "no-break spaces"],
    [`\`\`\`yaml\n${plain}\`\`\``, "Remove the ``` lines"],
  ])("what comes with pasted text is named: %#", (text, cause) => {
    expect(problemsOf({ "a.yaml": text })).toContain(cause);
  });

  test("another encoding is named as the cause", () => {
    expect(problemsOf({ "a.yaml": Buffer.from(plain, "latin1") })).toContain(
      "a.yaml:5:21: This file is not UTF-8",
    );
  });

  test("anchors and merges keep their Python meaning", () => {
    const steps = stepsOf("- &first\n  run: f()\n  returns: [(1, 2)]\n- *first\n- <<: *first\n  run: g()");
    expect(steps.map(({ statement, returns }) => [statement.source, returns?.value])).toEqual(
      ["f()", "f()", "g()"].map((source) => [source, [{ tuple: [1, 2] }]]),
    );
  });

  const levels = Array.from({ length: 30 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}, *a${n}]`);
  test.each([
    ["an oversized file", `# ${"x".repeat(1_000_000)}`, "limit of 1 MB"],
    ["endless aliases", `cases: &a0 x\n${levels.join("\n")}`, "limit of 2 MB"],
    ["an alias inside itself", "cases: &a [*a]", "no anchor &a is complete"],
    ["endless nesting", `cases: ${"[".repeat(5000)}${"]".repeat(5000)}`, "nested more than 100 levels"],
  ])("%s is refused", (_, text, problem) => {
    expect(problemsOf({ "a.yaml": text })).toContain(problem);
  });
});

test("points are shared by weight, and the public part is not rescaled", () => {
  const entry = (name: string, extra: string) =>
    `  - { name: ${name}, ${extra}, steps: [{ run: f(), returns: 1 }] }\n`;
  const text = `section: only\ncases:\n${entry("a", "hidden: true")}${entry("b", "weight: 3")}${entry("c", "weight: 0")}`;
  const { assignment } = parse({ "a.yaml": text, "solution/notes.yaml": "not: cases" });
  const summary = (section = assignment?.sections[0]) =>
    section?.cases.map(({ name, points }) => `${name} ${points}`);
  expect(summary()).toEqual(["b 7.5", "c 0", "a 2.5"]);
  const [visible] = assignment ? publicPart(assignment).sections : [];
  expect([summary(visible), visible?.withheld]).toEqual([["b 7.5", "c 0"], 1]);
});

test.each([
  ["rules: {}, banned-calls: [sorted]", 'Add "banned-call: zero"'],
  ["rules: { missing-recursion: zero }", 'Add "needs-recursion:"'],
  ["rules: { banned-call: zero }, banned-calls: [sorted()]", "with no brackets"],
  ["rules: { banned-statement: zero }, banned-statements: [whlie]", 'Did you mean "while"?'],
])("a policy that would ban nothing in silence is a problem: %s", (policy, fix) => {
  const files = {
    "assignment.yaml": `${TINY_MANIFEST}policy: { ${policy} }`,
    "a.yaml": oneCase("- run: f()\n  returns: 1"),
  };
  expect(problemsOf(files)).toContain(fix);
});

test("a case file under packages/ counts, and is no part of a package", () => {
  const { assignment, problems } = parse({
    "assignment.yaml": `${TINY_MANIFEST}packages: [tiny]\n`,
    "packages/tiny/settings.yaml": "colour: red\n",
    "packages/boxes.yaml": oneCase("- { run: f(), returns: 1 }"),
  });
  expect([problems, assignment.sections[0].cases.length]).toEqual([[], 1]);
  expect(Object.keys(assignment.packages.files)).toEqual(["tiny/settings.yaml"]);
});
