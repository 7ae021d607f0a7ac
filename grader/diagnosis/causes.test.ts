import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { studentView } from "../model/student-view.ts";
import { renderResult } from "../reports/render.ts";
import { toBytes } from "../support/files.ts";
import { packageRoot } from "../support/paths.ts";
import { temporaryFolder } from "../testing/folders.ts";
import { gradeSample } from "../testing/grade-sample.ts";
import { oneCase } from "../testing/tiny-assignment.ts";
import { gradeTiny } from "../testing/tiny-work.ts";
import { withMends } from "./with-mends.ts";

const CORRECT = readFileSync(join(packageRoot, "submissions/board-ship/correct/battleship.py"), "utf8");

/** Grades the correct sample with these edits, and gives each cause with the text of its line. */
async function diagnose(edits, options = {}) {
  let source = CORRECT;
  for (const [from, to] of edits) {
    expect(source).toContain(from);
    source = source.replaceAll(from, to);
  }
  const result = await gradeSample("board-ship", temporaryFolder({ "battleship.py": source }), options);
  const lost = result.causes.reduce((sum, { points }) => sum + points, 0);
  if (!options.case) expect(lost).toBeCloseTo(result.maxScore - result.score, 6);
  const lines = result.causes.map(({ line }) => source.split("\n")[line - 1]?.trim());
  return { result, causes: result.causes, lines };
}

const NO_BOUNDS = [
  "        assert self.on_board(*position)\n        return position in",
  "        return position in",
];
const RELIES = [
  "        assert self.on_board(*position)\n        assert position not in self.shots",
  "        assert not self.has_been_used(position)",
];
const PADDED = ["ljust(10)", "ljust(11)"];
const NO_OVERLAP_CHECK = ["            assert (x, y) not in self.parts\n", ""];
const TYPO = ["enumerate(ship.shape)", "enumerate(ship.shpe)"];

describe("one bug is one cause, at its line", () => {
  test.each([
    ["a crash", [TYPO], "for part, (dx, dy) in enumerate(ship.shpe):", /crashes: a Ship has no shpe/],
    ["a wrong value", [["all(self.hits)", "any(self.hits)"]], "return any(self.hits)", /^Ship.is_sunk/],
    ["wrong spacing", [PADDED], "print(status.ljust(11) + self.name)", /wrong spacing/],
    [
      "a call that is not refused",
      [NO_OVERLAP_CHECK],
      "def add_ship(self, ship, position):",
      /^Board.add_ship/,
    ],
    [
      "a missing check that another method relies on",
      [NO_BOUNDS, RELIES],
      "def has_been_used(self, position):",
      /^Board.has_been_used/,
    ],
    [
      "a wrong symbol that a helper chose",
      [['return "o" if', 'return "O" if']],
      'return "O" if position in self.shots else "."',
      /^Board.print/,
    ],
    [
      "a file that does not load",
      [["def is_sunk(self):", "def is_sunk(self)"]],
      "def is_sunk(self)",
      /battleship.py/,
    ],
    [
      "ships that are all put in the wrong place",
      [["position[0] + dx", "position[0] - dx"]],
      "x, y = position[0] - dx, position[1] + dy",
      /^Board.add_ship/,
    ],
    [
      "a wrong kind of attribute, on which two methods crash",
      [["self.shots = set()", "self.shots = set"]],
      'return "o" if position in self.shots else "."',
      /crashes with TypeError/,
    ],
  ])("%s", async (_, edits, line, title) => {
    const { causes, lines } = await diagnose(edits);
    expect(lines).toEqual([line]);
    expect(causes[0].title).toMatch(title);
  });

  test("a loop belongs to the method that holds it, and gets no hint about spelling", async () => {
    const loop = "i = 0\n        while i < len(self.hits):\n            pass\n        return True";
    const { causes, lines } = await diagnose([["return all(self.hits)", loop]], {
      case: 'a shot at a ship returns "Hit"',
    });
    expect(lines).toEqual(["while i < len(self.hits):"]);
    expect(causes[0]).toMatchObject({ title: "Ship.is_sunk never leaves a loop" });
    expect(causes[0].variables).toContainEqual({ name: "i", value: "0" });
    expect(causes[0].hint).toBeUndefined();
  });

  test("a check that is wrong for x and for y is at the line that its example shows", async () => {
    const checks = ["assert 0 <= position[0] <= self.size", "assert 0 <= position[1] <= self.size"];
    const wrong = `${checks.map((check) => `        ${check}\n`).join("")}        return position in`;
    for (const text of [wrong, wrong.replace(/\[([01])\]/g, (_, axis) => `[${1 - axis}]`)]) {
      const { causes, lines } = await diagnose([[NO_BOUNDS[0], text]], { mends: "always" });
      expect(causes[0].cases[0].name).toBe("x = size is off the board");
      expect(lines).toEqual([checks[0]]);
    }
  });

  test("a sunk ship's squares that count as unused are blamed on has_been_used alone", async () => {
    const { causes } = await diagnose([
      ["return position in self.shots", 'return self.symbol(position) in "o*"'],
      RELIES,
    ]);
    expect(causes.map(({ method }) => method)).toEqual(["Board.has_been_used"]);
    expect(causes[0].hint).not.toMatch("attempt_move");
  });
});

test("what blocks other work comes first, and then the dearest", async () => {
  const { causes } = await diagnose([PADDED, NO_OVERLAP_CHECK, ["all(self.hits)", "all(self.hit)"]]);
  expect(causes.map(({ method }) => method)).toEqual(["Ship.is_sunk", "Board.add_ship", "Ship.print"]);
  expect(causes[1].points).toBeGreaterThan(causes[2].points);
});

test("correct work has no cause, and is told so in words", async () => {
  const { result, causes } = await diagnose([]);
  expect(causes).toEqual([]);
  expect(renderResult(result, "text")).toMatch(/full marks/i);
});

describe("the whole work is one cause", () => {
  test("where it is an untouched starter", async () => {
    const starter = CORRECT.replace(/^( {4}def .*\n)( {8}.*\n)+/gm, "$1        pass\n");
    const { causes } = await diagnose([[CORRECT, starter]]);
    expect(causes).toMatchObject([{ title: "Nothing is written yet" }]);
    expect(causes[0].advice).toMatch("Begin with Board.__init__");
  });

  test("where it takes positions as objects, even when an edit passes a stray case", async () => {
    const { causes, lines } = await diagnose(
      [
        ["position[0] + dx, position[1] + dy", "position.x + dx, position.y + dy"],
        ["on_board(*position)", "on_board(position.x, position.y)"],
      ],
      { mends: "always" },
    );
    expect(causes).toHaveLength(1);
    expect(causes[0].title).toMatch("plain tuple");
    expect(lines[0]).toMatch("position.x");
  });
});

test("a missing assert stays at its def when a mend finds the line to add", async () => {
  const { result, causes, lines } = await diagnose([NO_BOUNDS]);
  expect(lines).toEqual(["def has_been_used(self, position):"]);
  const [{ file, line, cases }] = causes;
  const mend = {
    file,
    line: line + 1,
    kind: "omission",
    message: "Add a line.",
    diff: "",
    score: 100,
    fixes: cases,
    advances: [],
  };
  const files = new Map([[file, toBytes(CORRECT.replace(...NO_BOUNDS))]]);
  expect(withMends(result, [mend], { files, language: "python" }).causes).toMatchObject([
    { line, slip: "Add a line.", mend: { score: 100 } },
  ]);
});

describe("in any assignment", () => {
  const source = "def double(n):\n    print('n is', n)\n    twice = n + 2\n    return twice\n";

  test("a cause shows its line's variables and the student's own prints", async () => {
    const { causes } = await gradeTiny({ "a.yaml": oneCase("- run: double(5)\n  returns: 10") }, source);
    expect(causes).toMatchObject([
      { line: 3, points: 10, variables: [{ name: "n", value: "5" }], prints: "n is 5" },
    ]);
  });

  test.each(["text", "html", "json", "gradescope", "junit"])(
    "nothing of a hidden case reaches the student's %s",
    async (format) => {
      const hidden = oneCase("- run: double(31337)\n  returns: 62674").replace(
        "name: one",
        "name: secret\n    hidden: true",
      );
      const files = { "a.yaml": oneCase("- run: double(5)\n  returns: 10"), "b.yaml": hidden };
      const result = await gradeTiny(files, source, { mends: "always" });
      expect(JSON.stringify(result)).toMatch("31337");
      expect(renderResult(studentView(result), format)).not.toMatch(/3133[79]|62674|secret|n \* 2/);
    },
  );
});
