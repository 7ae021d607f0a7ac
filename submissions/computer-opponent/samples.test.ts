import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { temporaryFolder } from "../../grader/testing/folders.ts";
import { gradeSample } from "../../grader/testing/grade-sample.ts";

const grade = (name, options) =>
  gradeSample("computer-opponent", `submissions/computer-opponent/${name}`, options);
const lostSections = ({ sections }) =>
  sections.filter(({ score, maxScore }) => score < maxScore).map(({ id }) => id);
const failuresOf = ({ sections }) => sections.flatMap(({ cases }) => cases.filter(({ failure }) => failure));

const [CHOOSE, GENERATE, PLACE] = [
  "choose-orientation-and-location",
  "generate-ship-coordinates",
  "place-ships",
];
const [EASY, HARDER] = ["easy-computer", "harder-computer"];
const TIERS_B_AND_A = ["get-hits", "is-valid-shot", "apply-direction", "find-opposite-shot", HARDER];

// Sample, score, letter, sections that lose points.
const BUGS = [
  ["ships-off-board", 94, null, [CHOOSE, PLACE]],
  ["short-range", 95, null, [CHOOSE, PLACE]],
  ["int-orientation", 99, null, [CHOOSE]],
  ["oversize-crashes", 98, null, [CHOOSE]],
  ["list-for-tuple", 92, null, [GENERATE, PLACE]],
  ["orientation-swapped", 92, null, [GENERATE, PLACE]],
  ["conflict-first-ship-only", 96, null, ["is-conflict", PLACE]],
  ["conflict-none-crashes", 99, null, ["is-conflict"]],
  ["fixed-layout", 96, null, [PLACE]],
  ["retries-once", 97, null, [PLACE]],
  ["drops-conflicting-ships", 98, null, [PLACE]],
  ["all-shots-skips-sunk", 87, null, ["get-all-shots", EASY, HARDER]],
  ["easy-repeats-shots", 89, null, [EASY, HARDER]],
  ["easy-off-board", 89, null, [EASY, HARDER]],
  ["easy-not-random", 93, null, [EASY, HARDER]],
  ["sunk-as-hit", 93, "D", ["get-hits", HARDER]],
  ["negative-y-valid", 91, "D", ["is-valid-shot", HARDER]],
  ["direction-y-flipped", 83, "D", ["apply-direction", HARDER]],
  ["opposite-flips-x-only", 83, "D", ["find-opposite-shot", HARDER]],
  ["syntax-error", 50, "D", TIERS_B_AND_A],
  ["absolute-import", 50, "D", TIERS_B_AND_A],
  ["missing-file", 50, "D", TIERS_B_AND_A],
  ["misspelt-function", 70, "B", [HARDER]],
  ["prints-shot", 70, "B", [HARDER]],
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

test("every faulty sample is described in samples.yaml and tested here", () => {
  const folders = readdirSync(import.meta.dirname).filter((name) => !/^correct|\./.test(name));
  const described = Object.keys(parse(readFileSync(`${import.meta.dirname}/samples.yaml`, "utf8")));
  const tested = [...[...BUGS, ...HARDER_BOT_BUGS].map(([name]) => name), ...EMPTY, ...BANNED, ...FOR_REVIEW];
  expect(described.sort()).toEqual(folders.sort());
  expect(tested.sort()).toEqual(folders);
});

test.each(BUGS)("%s scores %i, with letter %s", async (name, score, letter, sections) => {
  const result = await grade(name);
  expect([result.score, result.letter, lostSections(result)]).toEqual([score, letter, sections]);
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
