import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { describe, expect, test } from "vitest";
import { judges } from "../../battleship/judges/registry.ts";
import { treeImporter } from "../../battleship/trees/import-trees.ts";
import { temporaryFolder } from "../../testing/folders.ts";
import { TINY_MANIFEST, TINY_WITH_OUTCOMES } from "../../testing/tiny-assignment.ts";
import { runner } from "../fixtures/bench.ts";
import { assignmentSoFar, readFolder } from "../folder.ts";
import { importCases } from "./import.ts";

const PROGRAM =
  'def twice(text):\n    return text * 2\nif __name__ == "__main__":\n    print(twice(input("Word? ")))\n';

async function imported(
  course: Record<string, string | Uint8Array>,
  options = {},
  own = { "solution/work.py": PROGRAM },
) {
  const [source, target] = [
    temporaryFolder(course),
    temporaryFolder({ "assignment.yaml": TINY_MANIFEST, ...own }),
  ];
  const run = async () =>
    importCases(source, await readFolder(target, judges), runner, { section: "only", ...options });
  const { problems, notes } = await run();
  const { cases } = assignmentSoFar(await readFolder(target, judges)).sections[0];
  return {
    run,
    target,
    cases,
    notes,
    problems: problems.map(({ at, message }) => `${basename(at.file)}:${at.line}:${at.column} ${message}`),
  };
}

describe("scripts", () => {
  test("become cases with the same code, input and output, however they were saved", async () => {
    const code = 'import work\n\nprint(" ", work.twice("é"))\nprint()\n';
    const { cases, problems } = await imported({
      "test-a.py": `\ufeff${code.replaceAll("\n", "\r\n")}`,
      "test-a.out": Buffer.from("\ufeff  éé\r\n\r\n", "utf16le"),
      "test-b.stdin": "no: #1\n",
      "test-b.out": "Word? no: #1no: #1\n",
      "helper.py": "",
    });
    expect(problems).toEqual([]);
    expect(cases).toMatchObject([
      { name: "test-a", script: "test-a.py", code, stdin: "", prints: "  éé\n\n", weight: 1 },
      { name: "test-b", script: "work.py", stdin: "no: #1\n", prints: "Word? no: #1no: #1\n", weight: 1 },
    ]);
  });

  test("one that the model solution fails costs no student a point", async () => {
    const { cases, problems } = await imported({ "test-a.stdin": "a\n", "test-a.out": "Word? b\n" });
    expect(cases).toMatchObject([{ weight: 0 }]);
    expect(problems).toEqual([expect.stringContaining('The model solution fails "test-a"')]);
  });

  test("a file that has no partner, or cannot be read, is named", async () => {
    const { cases, problems } = await imported({
      "test-a.py": "",
      "test-b.out": "",
      "test-c.stdin": "",
      "test-c.out": Buffer.from([0xe9, 10]),
    });
    expect(cases).toEqual([]);
    expect(problems.sort()).toEqual([
      "test-a.py:1:1 Not imported: this test has no expected output.",
      "test-b.out:1:1 Not imported: no test goes with this output.",
      "test-c.out:1:1 This file is not UTF-8 text.",
    ]);
  });

  test("a second import changes nothing", async () => {
    const { run, target } = await imported({ "test-a.py": "print(1)", "test-a.out": "1\n" });
    const before = readFileSync(join(target, "imported/test-a.yaml"));
    expect(await run()).toMatchObject({ written: [], present: [join(target, "imported/test-a.yaml")] });
    expect(readFileSync(join(target, "imported/test-a.yaml"))).toEqual(before);
  });

  test("a folder without tests is an error", async () => {
    await expect(imported({ "notes.txt": "" })).rejects.toThrow("has no pytest or unittest tests");
  });
});

describe("trees", () => {
  const [ACROSS, DOWN] = ["[[(0, 0), (1, 0)]]", "[[(0, 0), (0, 1)]]"];
  const TREE = "{(0, 0): {(1, 0): {}, (0, 1): {(1, 0): {}}}}";
  const DOWN_TREE = "{(0, 0): {(0, 1): {}, (1, 0): {(0, 1): None}}}";
  const trees = (source: string, { fleet } = {}) =>
    imported({ "test_trees.py": source }, { importer: treeImporter(fleet) }, TINY_WITH_OUTCOMES as never);

  test.each([
    ["each after its fleet", `raise SystemExit\nF = ${ACROSS}\nT = ${TREE}\nF = ${DOWN}\nU = ${DOWN_TREE}\n`],
    ["all after all the fleets", `A = ${ACROSS}\nB = ${DOWN}\nT = ${TREE}\nU = ${DOWN_TREE}\n`],
    ["in pairs", `CASES = [\n  (${TREE}, ${ACROSS}),  # one\n  (${DOWN_TREE}, ${DOWN}),\n]\n`],
    [
      "paired by name",
      `B = ${DOWN}\nA = ${ACROSS}\nT = ${TREE}\nU = ${DOWN_TREE}\ncheck(A, T)\ncheck(B, U)\n`,
    ],
  ])("are found %s", async (_, source) => {
    const { cases, problems } = await trees(source);
    expect(problems).toEqual([]);
    expect(cases.map(({ options }) => options.fleet[0][1])).toEqual([
      [1, 0],
      [0, 1],
    ]);
    expect(cases[0].options.tree).toEqual({ "(0, 0)": { "(1, 0)": null, "(0, 1)": { "(1, 0)": null } } });
  });

  test("one that is reused with the wrong fleet gets one message, and is left out", async () => {
    const wrong = "[[(0, 0), (1, 0), (2, 0)]]";
    const { cases, problems } = await trees(
      `A = ${ACROSS}\nB = ${wrong}\nT = {(0, 0): {(1, 0): {(1, 1): {}}, (0, 1): {}}}\nRUNS = [(A, T), (B, T)]\n`,
    );
    expect(cases).toHaveLength(1);
    expect(problems).toEqual([
      expect.stringMatching(/^test_trees.py:3:15 Not imported, with the fleet on line 2.*1 more problem/),
    ]);
  });

  const inFiles = (files) => imported(files, { importer: treeImporter() }, TINY_WITH_OUTCOMES as never);
  const secondSquares = ({ cases }) => cases.map(({ options }) => options.fleet[0][1].join());

  test("go with the fleets of the tests that use them, which are not imported again", async () => {
    const found = await inFiles({
      "2.A/data.py": "tree = {(0, 0): {(1, 0): {}, (0, 1): {}}}\n",
      "2.A/test_walk.py": `import data\nfrom data import tree as t\ndef test_a():\n    ship = [(0, 0), (1, 0)]\n    walk(t, [ship])\ndef test_b():\n    for ships in [${DOWN}]:\n        walk(data.tree, ships)\n`,
    });
    expect(found.problems).toEqual([]);
    expect(secondSquares(found)).toEqual(["1,0", "0,1"]);
    // The course's walker stays at its level after a miss.
    expect(found.cases[0].options.tree).toEqual({
      "(0, 0)": { "(1, 0)": null, "(0, 1)": { "(1, 0)": null } },
    });
  });

  test("in a list are zipped with a longer list of fleets", async () => {
    const found = await inFiles({
      "a.py": `trees = [${TREE}, ${DOWN_TREE}]\n`,
      "b.py": `fleets = [${ACROSS}, ${DOWN}, [[(3, 3), (3, 4)]]]\n`,
    });
    expect(secondSquares(found)).toEqual(["1,0", "0,1"]);
  });

  test("are cut at the shot that sinks a ship, with one note", async () => {
    const { cases, notes, problems } = await trees(
      `F = ${ACROSS}\nT = ${TREE.replaceAll("{}", "{(2, 0): {}}")}\n`,
    );
    expect(cases[0].options.tree).toEqual({ "(0, 0)": { "(1, 0)": null, "(0, 1)": { "(1, 0)": null } } });
    expect([problems, notes]).toEqual([
      [],
      [expect.stringContaining("T runs on past a shot that sinks a ship")],
    ]);
  });

  test("code inside a tree is reported, not run", async () => {
    const { problems } = await trees(`F = ${ACROSS}\nT = {(0, 0): {(1, 0): exit()}}\n`);
    expect(problems).toEqual([expect.stringMatching(/^test_trees.py:2:23 This tree is no plain literal/)]);
  });

  test("one without a fleet needs --fleet", async () => {
    expect((await trees(TREE)).problems).toEqual(["test_trees.py:1:1 This tree has no fleet beside it."]);
    expect(
      (
        await trees(TREE, {
          fleet: [
            [
              [0, 0],
              [1, 0],
            ],
          ],
        })
      ).cases,
    ).toHaveLength(1);
  });
});
