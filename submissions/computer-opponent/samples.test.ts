import { describe, expect, test } from "vitest";
import { temporaryFolder } from "../../grader/testing/folders.ts";
import { gradeSample } from "../../grader/testing/grade-sample.ts";
import { sampleFolder } from "../../grader/testing/samples.ts";

const grade = async (name, options) =>
  gradeSample("computer-opponent", await sampleFolder(`computer-opponent/${name}`), options);
const lostSections = ({ sections }) =>
  sections.filter(({ score, maxScore }) => score < maxScore).map(({ id }) => id);
const failuresOf = ({ sections }) => sections.flatMap(({ cases }) => cases.filter(({ failure }) => failure));

const [EASY, HARDER] = ["easy-computer", "harder-computer"];

// Sample, score, letter. The sections that each sample loses are in samples.yaml, and `cases audit` holds them.
const BUGS = [
  ["ships-off-board", 94, null],
  ["easy-repeats-shots", 89, null],
  ["sunk-as-hit", 93, "D"],
  ["missing-file", 50, "D"],
  ["misspelt-function", 70, "B"],
];

// Sample, and the first case that it fails, which is the one that its report explains.
const HARDER_BOT_BUGS = [
  ["no-fallback", "shoots at random when nothing is hit"],
  ["fixed-fallback", "shoots at random when nothing is hit"],
  ["three-directions", "shoots next to a single hit"],
  ["rare-stray-shot", "shoots next to a single hit"],
  ["ignores-lines", "continues a line of hits"],
  ["blocked-line", "goes to the other end when a miss blocks the line"],
  ["latest-hit-only", "goes to the other end when a miss blocks the line"],
  ["line-off-board", "goes to the other end when the line reaches the edge"],
  ["gives-up-at-dead-end", "tries the sides when both ends of a line are blocked"],
  ["line-through-sunk", "leaves a sunk ship and follows the one still afloat"],
];

const EMPTY = ["stubs", "assert-false"];
const BANNED = ["list-comprehension", "ternary", "generator-expression", "yield"];
const FOR_REVIEW = ["set-comprehension", "dict-comprehension", "lazy-builtin", "unlisted-call"];

test.each(BUGS)("%s scores %i, with letter %s", async (name, score, letter) => {
  const result = await grade(name);
  expect([result.score, result.letter]).toEqual([score, letter]);
});

test.each(HARDER_BOT_BUGS)("%s keeps its B, and first fails: %s", async (name, firstFailure) => {
  const result = await grade(name);
  expect([result.letter, lostSections(result)]).toEqual(["B", [HARDER]]);
  const failures = failuresOf(result);
  expect(failures[0].name).toBe(firstFailure);
  for (const { failure } of failures) {
    expect(failure.figure.rows).toHaveLength(8);
    expect(failure.advice).toMatch(/rewrites all of its entries in previous_shots to SUNK/);
  }
});

test("a bot that remembers its shots is told that it is called for many games", async () => {
  const folder = temporaryFolder({
    "src/easy_computer.py": "free = [(0, 0)]\n\ndef easy_computer(previous_shots):\n    return free.pop()\n",
  });
  const [first] = failuresOf(await gradeSample("computer-opponent", folder, { section: EASY }));
  expect(first.failure.advice).toMatch(/keep nothing from one call to the next/);
});

test.each(EMPTY)("%s passes no case", async (name) => {
  const { score, letter, violations, sections } = await grade(name);
  expect([score, letter, violations]).toEqual([0, null, []]);
  expect(sections.flatMap(({ cases }) => cases).filter(({ status }) => status === "passed")).toEqual([]);
});

describe("course policy", () => {
  const rulesOf = ({ violations }) => [
    ...new Set(violations.map(({ rule, severity }) => `${rule} ${severity}`)),
  ];

  // The policy reads every file whichever cases run, so one quick section will do.
  const QUICK = { section: "apply-direction" };

  test("a banned feature zeroes a grade that the cases would give in full", async () => {
    expect(await grade("ternary")).toMatchObject({ score: 0, caseScore: 100, letter: null });
  });

  test("a mark for review leaves the score and the letter", async () => {
    expect(await grade("lazy-builtin")).toMatchObject({ score: 100, letter: "A" });
  });

  test.each(BANNED)("%s is banned", async (rule) => {
    const result = await grade(rule, QUICK);
    expect(result).toMatchObject({ score: 0, caseScore: 4 });
    expect(rulesOf(result)).toEqual([`${rule} zero`]);
  });

  test.each(FOR_REVIEW)("%s is marked for review, and costs nothing", async (rule) => {
    const result = await grade(rule, QUICK);
    expect(result.score).toBe(4);
    expect(rulesOf(result)).toEqual([`${rule} review`]);
  });
});
