import { expect, test } from "vitest";
import { temporaryFolder } from "../../testing/folders.ts";
import { d2l, ESSAY, fileWith, grade, noRunner, sheetOf, TEN, zipFile } from "../fixtures/classes.ts";

const newClass = () =>
  temporaryFolder({
    "a/work.py": TEN,
    "a/My Design.pdf": "%PDF a",
    "b/work.py": TEN,
    "c/design.pdf": "%PDF c",
  });

test("no total is imported until its section is marked, and a missing file is flagged", async () => {
  const folder = newClass();
  const first = await grade(folder, { assignment: ESSAY, adjustments: sheetOf("a,mark,care=2,") });
  expect(first.rows.a).toMatchObject({ score: "", score_so_far: "8", max_score: "10", design: "" });
  expect(first.read("canvas.csv")).not.toMatch(/^[abc],/m);
  expect(first.summary.notFinal).toEqual(["a", "b"]);
  expect(first.read("code/a/My Design.pdf")).toBe("%PDF a");
  const kinds = (id: string) => first.record(id).flags.map(({ kind }) => kind);
  expect(["a", "b", "c"].map(kinds)).toEqual([
    ["unmarked"],
    ["missing-file", "unmarked"],
    ["ungraded", "unmarked"],
  ]);

  const adjustments = sheetOf(
    "a,mark,care=2,",
    "a,mark,design.data,",
    "b,mark,design=0,",
    "c,mark,design=3.5,Tidy",
  );
  const { outcomes, read, rows, summary } = await grade(
    folder,
    { out: first.out, assignment: ESSAY, adjustments },
    noRunner,
  );
  expect([outcomes, rows.a.design, summary.needALook]).toEqual([{ a: 9, b: 6, c: 3.5 }, "3", 1]);
  expect(read("canvas.csv")).toMatch(/^a,.*,9\r$/m);
  expect(read("feedback/c.html")).toMatch("Design marked 3.5 of 4: Tidy");
});

test.each([
  ["a,mark,design=4.5,", "design is worth 4 points, so its mark cannot be 4.5"],
  ["a,mark,care=-1,", "design.care is worth 3 points"],
  ["a,mark,double=1,", '"double" is not marked by hand'],
  ["a,mark,design,", "give the points too, as in design=4"],
  ["a,seen,unmarked,", "is not a kind of flag that can be seen"],
])("%s is refused", async (row, message) => {
  await expect(grade(newClass(), { assignment: ESSAY, adjustments: sheetOf(row) }, noRunner)).rejects.toThrow(
    message,
  );
});

test("a document may come in an upload of its own, and staff may choose another", async () => {
  const download = zipFile({
    [d2l(1, "4, 2031 900 PM")]: TEN,
    [d2l(1, "4, 2031 930 PM", "design.pdf")]: "%PDF 1",
    [d2l(2, "4, 2031 900 PM")]: TEN,
    [d2l(2, "4, 2031 900 PM", "design.pdf")]: "%PDF draft",
    [d2l(2, "4, 2031 930 PM", "final.pdf")]: "%PDF 2",
  });
  const { read, outcomes } = await grade(download, {
    assignment: ESSAY,
    adjustments: sheetOf("2,file,final.pdf,Newer"),
  });
  expect([outcomes, read("code/1/design.pdf"), read("code/2/final.pdf")]).toEqual([
    { 1: "not final", 2: "not final" },
    "%PDF 1",
    "%PDF 2",
  ]);
});

test("a part of a rubric leaves only the rest to come, and a design alone is not taken for misnamed code", async () => {
  const folder = temporaryFolder({ "a/work.py": TEN, "a/design.pdf": "%PDF-", "b/design.pdf": "%PDF-" });
  const { read, rows } = await grade(folder, { assignment: ESSAY, adjustments: sheetOf("a,mark,care=2,") });
  expect([rows.a.score_so_far, read("feedback/a.html")]).toEqual([
    "8",
    expect.stringMatching("1 point is still to come"),
  ]);
  expect(rows.b.notes).toMatch("work.py was not found. Save your work as work.py");
});

test("a zero that was written by hand is flagged if the work is there, whatever was seen", async () => {
  const roster = fileWith("id\na\nb\n");
  const rows = ["a,score,0,Nothing came", "b,mark,design=0,", "a,seen,,", "b,seen,,"];
  const options = { assignment: ESSAY, roster, adjustments: sheetOf(...rows) };
  const download = zipFile({ "a/work.py": TEN, "b/work.py": TEN, "b/design.pdf": "%PDF-" });
  const later = await grade(download, options);
  expect([later.summary.needALook, later.rows.a.notes, later.rows.b.notes]).toEqual([
    2,
    expect.stringContaining("score to 0, but their code earns 6"),
    expect.stringContaining("marked 0, but design.pdf is there"),
  ]);
  const adjustments = sheetOf(...rows, "a,seen,set-zero,", "b,seen,set-zero,");
  expect((await grade(download, { ...options, adjustments })).summary.needALook).toBe(0);
});
