// What release 7fa7adc stored still opens, and means what it meant. Never change a figure here.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Ajv } from "ajv";
import { expect, test } from "vitest";
import resultSchema from "../../schemas/result.schema.json" with { type: "json" };
import { check, gradeClass, type Result, renderResult, studentView } from "../index.ts";
import { releasedFiles } from "./fixtures/unpack.ts";

const folder = releasedFiles();
const read = (path: string): string => readFileSync(join(folder, path), "utf8");
const stored = (sample: string): Result => JSON.parse(read(`results/${sample}.json`));

const marks = ({ score, caseScore, maxScore, letter, sections }: Result) => ({
  totals: { score, caseScore, maxScore, letter },
  sections: sections.map(({ id, score, maxScore, cases }) => ({
    section: { id, score, maxScore },
    cases: cases.map(({ name, points, status }) => ({ name, points, passed: status === "passed" })),
  })),
});

test.each([
  ["board-ship", "correct-grid", 100],
  ["board-ship", "two-bugs", 98.01],
  ["board-ship", "trailing-space", 98.45],
  ["board-ship", "misspelt-method", 87.33],
  ["board-ship", "syntax-error", 0],
  ["computer-opponent", "ignores-lines", 84],
  ["computer-opponent", "ships-off-board", 94],
  ["computer-opponent", "ternary", 0],
])("the released %s gives %s its %d, case by case", async (suite, sample, score) => {
  const result = await check(join(folder, "work", suite, sample), {
    assignment: join(folder, "suites", suite),
  });
  expect(result.score).toBe(score);
  expect(marks(result)).toEqual(marks(stored(`${suite}/${sample}`)));
});

test("released results fit the schema", () => {
  const fits = new Ajv({ strict: false }).compile(resultSchema);
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((path) =>
    /results[\\/].*\.json$/.test(path),
  );
  expect(paths).toHaveLength(16);
  expect(paths.filter((path) => !fits(JSON.parse(read(path))))).toEqual([]);
});

test("a released result renders in every format", () => {
  const result = stored("board-ship/two-bugs");
  expect(JSON.parse(renderResult(result, "json"))).toEqual(result);
  expect(JSON.parse(renderResult(result, "gradescope")).score).toBe(98.01);
  expect(renderResult(result, "junit")).toContain("<failure");
  const failed = result.sections.flatMap(({ cases }) => cases).find(({ failure }) => failure);
  for (const format of ["text", "html"] as const) {
    const report = renderResult(studentView(result), format);
    expect(report).toContain("98.01");
    expect(report).toContain(failed?.name);
  }
  expect(renderResult(stored("computer-opponent/ternary"), "text")).toMatch(/computer\.py|placement\.py/);
});

test("the student's view of a released result tells nothing that a hidden case saw", () => {
  const result = stored("board-ship/two-bugs");
  for (const outcome of result.sections.flatMap(({ cases }) => cases).filter(({ failure }) => failure))
    Object.assign(outcome, {
      hidden: true,
      name: "SECRET",
      failure: { ...outcome.failure, reason: "SECRET" },
    });
  result.adjustments = [{ description: "2 points added", reason: 'Unfair (Ship fails the case "SECRET")' }];
  expect(JSON.stringify(studentView(result)) + renderResult(result, "html")).not.toContain("SECRET");
});

test("a released output folder keeps its grades and history, and goes on from them", async () => {
  const kept = ["grades.csv", "changes.csv", "results/s1.json", "results/s3.json", "results/s5.json"];
  const history = () => kept.map((path) => read(`out/history/001/${path}`));
  const [before, released] = [history(), JSON.parse(read("out/shipshape-results.json"))];
  const [columns = ""] = read("out/grades.csv").split(/\r?\n/);
  const grade = (adjustments?: string) =>
    gradeClass(join(folder, "class"), {
      out: join(folder, "out"),
      assignment: join(folder, "suites/board-ship"),
      roster: join(folder, "roster.csv"),
      adjustments,
      forget: adjustments === undefined,
      jobs: 1,
    });

  const same = await grade(join(folder, "adjustments.csv"));
  expect(same.grades).toMatchObject(released.grades);
  expect(same.changes).toEqual([]);
  expect(read("out/grades.csv").slice(0, columns.length)).toBe(columns);

  const moved = await grade();
  expect(moved.changes.map(({ id, before, after }) => [id, before?.score, after?.score])).toEqual([
    ["s1", 92.25, 100],
    ["s5", 0, null],
  ]);
  expect(read(`out/${moved.history}/grades.csv`)).toContain("s1,Student One,graded,92.25");
  expect(history()).toEqual(before);
});
