import { expect, test } from "vitest";
import { temporaryFolder } from "../../testing/folders.ts";
import { ESSAY, fileWith, grade, SEVEN, sheetOf, TEN } from "../fixtures/classes.ts";

const download = temporaryFolder({
  "a/work.py": TEN.replace("2 * n", "2 * m"),
  "a/design.pdf": "%PDF",
  "b/work.py": TEN,
});
const twoSheets = async (first: string[], second: string[]) =>
  grade(download, {
    assignment: ESSAY,
    adjustments: [sheetOf(...first.map((row) => `a,${row}`)), sheetOf(...second.map((row) => `a,${row}`))],
  });

test.each([
  ["points,2,Appeal", "points,2,Appeal"],
  ["points,2,Appeal", "mend,1,Typo"],
  ["points,2,Appeal", "score,8,Appeal"],
  ["percent,5,Late", "excuse,double,Unclear"],
  ["comment,work.py:2=-1,Untidy", "points,-1,Untidy"],
  ["score,7,Appeal", "score,8,Appeal"],
  ["mark,care=1,", "mark,care=2,"],
  ["mark,design=4,", "mark,care=2,"],
  ["mend,1,Typo", "mend,work.py:2=2,Typo"],
])("%s and %s from two sheets both wait", async (first, second) => {
  const { record, rows } = await twoSheets([first], [second]);
  expect(record("a").decisions.map(({ waits }) => waits?.why)).toEqual(["conflict", "conflict"]);
  expect([rows.a.score, record("a").flags[0].kind]).toEqual(["", "conflict"]);
});

test("what cannot pay twice is put together", async () => {
  const { outcomes } = await twoSheets(
    ["mark,care=2,", "mend,1,Typo", "comment,,Tidy"],
    ["mark,data=1,", "mend,1,A slip"],
  );
  expect(outcomes.a).toBe(8);
});

test("staff who have seen a conflict have both rows added, but not a third", async () => {
  const first = sheetOf("a,mark,design=4,", "a,points,2,Appeal", "a,seen,conflict,");
  const { out, outcomes } = await grade(download, {
    assignment: ESSAY,
    adjustments: [first, sheetOf("a,points,1,Bonus")],
  });
  expect(outcomes.a).toBe(7);
  const adjustments = [first, sheetOf("a,points,1,Bonus", "a,points,2,Regrade")];
  expect((await grade(download, { out, assignment: ESSAY, adjustments })).outcomes.a).toBe("not final");
});

test("each use of a comment with points counts, and the student reads it at its line", async () => {
  const adjustments = sheetOf(
    "a,comment,work.py:2=-1,Repeated code",
    "a,comment,work.py:5=-1,Repeated code",
    "a,comment,=0.5,Tidy",
  );
  const { outcomes, record } = await grade(temporaryFolder({ "a/work.py": SEVEN, "b/work.py": TEN }), {
    adjustments,
  });
  expect(outcomes.a).toBe(5.5);
  expect(record("a").comments).toMatchObject([
    { line: 2, points: -1 },
    { line: 5, points: -1 },
    { points: 0.5 },
  ]);
});

test("one row is for a whole team, and a member's own takes its place", async () => {
  const roster = fileWith("id,name,group\n1,One,Reds\n2,Two,Reds\n3,Three,Reds\n4,Four,Blues\n");
  const teams = temporaryFolder({
    "Reds/work.py": TEN,
    "Reds/design.pdf": "%PDF r",
    "Blues/work.py": TEN,
    "Blues/design.pdf": "%PDF b",
  });
  const adjustments = sheetOf(
    "team:Reds,mark,care=2,",
    "team:2,mark,data=1,",
    "Blues,mark,design=1,",
    "2,mark,care=0,",
    "3,points,-1,Absent",
    "Blues,comment,-1,No diagram",
    "4,comment,-1,No diagram",
  );
  const { outcomes, summary } = await grade(teams, { assignment: ESSAY, roster, adjustments });
  expect([outcomes, summary.warnings]).toEqual([
    { 1: 9, 2: 7, 3: 8, 4: 6 },
    [expect.stringContaining("their own row takes its place")],
  ]);
});
