// What each faulty sample loses is in samples.yaml, and `cases audit` holds it.
import { afterAll, describe, expect, test } from "vitest";
import { type GradeOptions, gradeSubmission } from "../../grader/engine/grade-submission.ts";
import type { Result } from "../../grader/model/result.ts";
import { studentView } from "../../grader/model/student-view.ts";
import { gradeWork } from "../../grader/library/grade-work.ts";
import { locateSubmission } from "../../grader/intake/locate.ts";
import { loadAssignment } from "../../grader/library/assignments.ts";
import { openRunner } from "../../grader/runners/open-runner.ts";
import { publicPart } from "../../grader/model/public-part.ts";
import { readSample } from "../samples.ts";

const assignment = await loadAssignment("board-ship");
const runner = await openRunner({});
afterAll(() => runner.close());

// No case of this assignment is random. SHIPSHAPE_SEEDS=50 runs that many seeds all the same.
const SEEDS = Number(process.env.SHIPSHAPE_SEEDS ?? 1);
const UNLOADABLE = ["syntax-error", "input-at-import"];
const NO_WORK = ["stubs-pass", "stubs-ellipsis", "stubs-false", "stubs-true", "assert-false", "assert-false-in-methods"];
/** Bugs that fail many sections, with words from the line that is at fault. */
const WIDESPREAD = {
  "rows-are-one-list": "[[False] * size] * size",
  "ship-rows-are-one-list": "[[False] * size] * size",
  "ships-share-hits": "hits = []",
  "shape-needs-rotate": "ship.turned",
};

async function grade(name: string, options: GradeOptions = {}, suite = assignment): Promise<Result> {
  const submission = locateSubmission(suite, name, await readSample(`board-ship/${name}`));
  return gradeSubmission(suite, submission, runner, options);
}

const lost = ({ sections }: Result) => sections.filter(({ score, maxScore }) => score < maxScore);
const failed = ({ sections }: Result) =>
  sections.flatMap(({ cases }) => cases).filter(({ status }) => status !== "passed");

test.each(["../../reference", "../../cases/board-ship/solution", "correct-javascript"])(
  "%s scores 100",
  async (name) => {
    expect(await grade(name)).toMatchObject({ score: 100, notes: [] });
  },
);

describe("correct work", () => {
  test.each(["correct", "correct-grid", "correct-ship-list", "correct-bitmasks", "correct-flat-list"])(
    `%s scores 100 on each seed up to ${SEEDS}`,
    async (name) => {
      for (let seed = 1; seed <= SEEDS; seed++)
        expect(await grade(name, { seed })).toMatchObject({ score: 100, notes: [] });
    },
  );

  test.each(["correct-helper-module", "correct-bom-crlf-tabs", "correct-imports-ships"])("%s scores 100", async (name) => {
    expect(await grade(name)).toMatchObject({ score: 100, notes: [] });
  });

  test("output at import earns a note, and costs nothing", async () => {
    expect(await grade("correct-prints-at-import")).toMatchObject({
      score: 100,
      notes: [{ kind: "output" }],
    });
  });
});

describe("faulty work", () => {
  test.each(Object.entries(WIDESPREAD))("%s fails many sections, for one cause", async (name, line) => {
    const submission = locateSubmission(assignment, name, await readSample(`board-ship/${name}`));
    const { causes } = await gradeWork({ assignment, submission }, runner, { mends: "never" });
    expect(causes).toMatchObject([{ source: expect.stringContaining(line) }]);
  });

  test("trailing spaces cost at most 3 points, and none under a looser policy", async () => {
    expect((await grade("trailing-space-everywhere")).score).toBeGreaterThanOrEqual(97);
    expect((await grade("trailing-space-everywhere", { whitespace: "trailing" })).score).toBe(100);
  });

  test.each([...NO_WORK, ...UNLOADABLE, "../../cases/board-ship/starter"])("%s scores 0", async (name) => {
    expect((await grade(name)).score).toBe(0);
  });
});

describe("hidden cases", () => {
  test("catch hard-coded answers in every section", async () => {
    const result = await grade("hard-coded-answers");
    expect(failed(result).filter(({ hidden }) => !hidden)).toEqual([]);
    expect(lost(result)).toHaveLength(assignment.sections.length);
  });

  test("stay hidden from code that saves its arguments, also on a second attempt", async () => {
    const shipNames = (suite: unknown) => new Set(JSON.stringify(suite).match(/(?<=Ship\(\\")[^\\]+/g));
    const known = shipNames(publicPart(assignment));
    const secrets = [...shipNames(assignment)].filter((name) => !known.has(name));
    const secretsIn = (result: Result) => secrets.filter((name) => JSON.stringify(result).includes(name));

    for (const result of [await grade("saves-arguments"), await grade("saves-arguments")]) {
      // The sample works: staff can see it repeat the name of a ship from another section's hidden case.
      expect(JSON.stringify(result.sections.at(-1))).toContain("Nautilus");
      expect(secrets).toContain("Nautilus");
      expect(secretsIn(studentView(result))).toEqual([]);
    }
    expect(secretsIn(await grade("saves-arguments", {}, publicPart(assignment)))).toEqual([]);
  });
});
