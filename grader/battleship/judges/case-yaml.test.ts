// Judged cases as a TA writes them: through YAML, the schema and each judge's own problems.
import { Ajv } from "ajv";
import { describe, expect, test } from "vitest";
import schema from "../../../schemas/judges.schema.json" with { type: "json" };
import { caseFileYaml } from "../../authoring/yaml/case-yaml.ts";
import { tuple } from "../../model/value.ts";
import { parseAssignment } from "../../suite/parse-assignment.ts";
import { toBytes } from "../../support/files.ts";
import { TINY_WITH_OUTCOMES } from "../../testing/tiny-assignment.ts";
import { judgedCase } from "../judged-case.ts";
import { ALL_SQUARES } from "../rules/board.ts";
import { buildTree } from "../trees/tree-case.ts";
import { judge, squares } from "./fixtures/subject.ts";
import { judges } from "./registry.ts";

const fleet = ["(0, 0) (1, 0) (2, 0)", "(7, 6) (7, 7)"].map(squares);

const linesOf = (name, options) =>
  caseFileYaml("only", [{ name: "one", ...judgedCase(name, options) }])
    .trimEnd()
    .split("\n")
    .slice(3)
    .map((line) => line.slice(4));

/** Each problem comes with the text of the line that it points at. */
function parse(lines) {
  const all = ["section: only", "cases:", "  - name: one", ...lines.map((line) => `    ${line}`)];
  const files = {
    ...TINY_WITH_OUTCOMES,
    "cases.yaml": all.join("\n"),
  };
  const { assignment, problems } = parseAssignment(
    new Map(Object.entries(files).map(([path, text]) => [path, toBytes(text)])),
    judges,
  );
  return {
    options: assignment?.sections[0].cases[0].options,
    problems: problems.map(({ at, message, fix }) => `${all[at.line - 1].trim()} | ${message} ${fix}`),
  };
}

test("the schema is valid, and names every judge", () => {
  expect(new Ajv().validateSchema(schema)).toBe(true);
  expect(schema.properties.judge.enum).toEqual(Object.keys(judges));
});

describe("what the tools write reads back the same", () => {
  test("a tree", () => {
    const tree = buildTree(fleet, [1, 0]);
    expect(parse(linesOf("shot-tree", { fleet, tree }))).toEqual({ options: { fleet, tree }, problems: [] });
  });

  test.each([0, 10, 11, 30, 63])("a position after %i shots", (count) => {
    const shots = ALL_SQUARES.slice(0, count);
    const options = { bot: "easy", fleet, shots };
    expect(parse(linesOf("shot-position", options))).toEqual({ options, problems: [] });
  });

  test("a check of fleets", () => {
    expect(parse(linesOf("fleet", { check: "on-board" }))).toEqual({
      options: { check: "on-board" },
      problems: [],
    });
  });
});

describe("a tree", () => {
  const problemsOf = (...tree) =>
    parse([...linesOf("shot-tree", { fleet }), "  tree:", ...tree.map((line) => `    ${line}`)]).problems;

  test("is built to the sinking shot, or to a depth", () => {
    const down = { "(1, 0)": { "(2, 0)": null } };
    expect(buildTree(fleet, [0, 0])).toEqual({ "(0, 0)": { ...down, "(0, 1)": down } });
    expect(buildTree(fleet, [0, 0], 2)).toEqual({ "(0, 0)": { "(1, 0)": null, "(0, 1)": null } });
  });

  test("is not built past its limit", () => {
    const block = [2, 3, 4, 5].map((y) => [1, 2, 3, 4, 5].map((x) => [x, y]));
    expect(buildTree(block, [3, 3])).toBeUndefined();
  });

  test("is asked at every branch, not only along the bot's own path", async () => {
    const wrongAfterMiss = (history) => tuple(history.length, 0);
    const { failure } = await judge("shot-tree", { fleet, tree: buildTree(fleet, [0, 0]) }, wrongAfterMiss);
    expect(failure.code[0]).toBe("previous_shots = [((0, 0), HIT), ((0, 1), MISS)]");
  });

  test("may end a branch early, and space its keys freely", () => {
    expect(problemsOf("(0,0):", "  ( 1, 0 ): {}", "  (0, 1):")).toEqual([]);
  });

  test.each([
    [
      ["(0, 0):", "  (1, 0):", "    (2, 0):", "    (1, 1):", "  (0, 1):"],
      /^\(1, 1\): \| After \(0, 0\), \(1, 0\), the tree allows \(1, 1\)/,
    ],
    [["(0, 0):", "  (1, 0):"], /^\(0, 0\): \| After \(0, 0\), the tree forbids \(0, 1\)/],
    [
      ["(7, 7):", "  (6, 7):", "  (7, 6):", "    (0, 0):"],
      /^\(7, 6\): \| .* forbids 61 squares.* End the branch/,
    ],
    [["(0, 0):", "  (1, 0):", "  (0, 1):", "  (0,1):"], /^\(0,1\): \| \(0, 1\) is listed twice/],
    [["(0, 0):", "  (1, 0):", "  (0, 1):", "  (-1, 0):"], /^\(-1, 0\): \| \(-1, 0\) is off the board/],
    [["A1:"], /^A1: \| "A1" is not a square/],
    [["(0, 0):"], /asks nothing/],
  ])("%j has one problem, on the right line", (tree, problem) => {
    expect(problemsOf(...tree)).toEqual([expect.stringMatching(problem)]);
  });
});

const SHIP = "[(0, 0), (1, 0)]";
const position = (...lines) => [
  "judge: shot-position",
  "with:",
  "  bot: harder",
  ...lines.map((line) => `  ${line}`),
];

test.each([
  [["judge: fleets", "with: { check: sizes }"], /Did you mean "fleet"/],
  [["judge: fleet"], /has no "with"/],
  [["judge: fleet", "with: { check: overlap }"], /no-overlap/],
  [["judge: fleet", "with: { check: sizes, draw: 5 }"], /Did you mean "draws"/],
  [["judge: ship-location", "with: { check: coverage, sizes: [9] }"], /size 9 fits nowhere/],
  [
    position("fleet:", "  - [(0, 0), (2, 0)]"),
    /^- \[\(0, 0\), \(2, 0\)\] \| This ship is not one unbroken line/,
  ],
  [
    position("fleet:", `  - ${SHIP}`, "  - [(1, 0), (1, 1)]"),
    /^- \[\(1, 0\), \(1, 1\)\] \| Two ships lie on \(1, 0\)/,
  ],
  [position("fleet: [[(7, 0), (8, 0)]]"), /\(8, 0\) is off the board/],
  [position(`fleet: [${SHIP}]`, "shots: [(4, 4), (4, 4)]"), /^shots.* listed twice/],
  [position(`fleet: [${SHIP}]`, "shots: [(4, 4, 4)]"), /A square is \(x, y\)/],
  [position(`fleet: [${SHIP}]`, `shots: ${SHIP}`), /the game is over/],
  [position(`fleet: [${SHIP}]`, "shots: []", `unshot: ${SHIP}`), /both "shots" and "unshot"/],
  [
    position(`fleet: [${SHIP}]`, "shots: [(0, 0)]", "check: coverage"),
    /^check: coverage \| .*same candidate/,
  ],
  [
    ["judge: shot-states", "with:", "  situation: dead-end", "  layouts:", `    - fleet: [${SHIP}]`],
    /^situation.*ask nothing/,
  ],
])("%j is refused with its cause", (lines, problem) => {
  expect(parse(lines).problems).toEqual([expect.stringMatching(problem)]);
});
