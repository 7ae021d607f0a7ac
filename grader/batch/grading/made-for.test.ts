import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { temporaryFolder } from "../../testing/folders.ts";
import {
  d2l,
  ESSAY,
  fileWith,
  grade,
  noRunner,
  SEVEN,
  sheetOf,
  TEN,
  ZERO_TERNARY,
  zipFile,
} from "../fixtures/classes.ts";

const kindsOf = ({ flags }) => flags.filter(({ seen }) => !seen).map(({ kind }) => kind);
const classOf = (ids: string[], code: string) =>
  temporaryFolder(Object.fromEntries(ids.map((id) => [`${id}/work.py`, code])));

test("a row written by hand waits once the work changes, and counts again if the work comes back", async () => {
  const rows = [
    "score,6,By eye",
    "points,-1,Untidy",
    "percent,10,Late",
    "letter,B,Close",
    "seen,,",
    "comment,-1,Untidy",
    "mend,1,Typo",
  ];
  const ids = rows.map((_, place) => `s${place}`);
  const adjustments = sheetOf(...rows.map((row, place) => `s${place},${row}`), "kept,waive,ternary,Allowed");
  const written = readFileSync(adjustments);
  const before = classOf([...ids, "kept"], TEN.replace("2 * n", "2 * m"));
  const first = await grade(before, { adjustments });
  expect(first.summary.notFinal).toEqual([]);

  const { outcomes, record, read, summary } = await grade(classOf([...ids, "kept"], ZERO_TERNARY), {
    out: first.out,
  });
  expect([summary.notFinal, outcomes.kept]).toEqual([ids, 10]);
  expect(ids.map((id) => kindsOf(record(id))[0])).toEqual(ids.map(() => "changed"));
  expect(read("d2l.csv")).not.toContain("#s");
  expect(read("feedback/s0.html")).not.toContain("By eye");
  expect((await grade(before, { out: first.out })).outcomes).toEqual(first.outcomes);
  expect(readFileSync(adjustments)).toEqual(written);
});

test("a row is still known after a spreadsheet has saved it, or its sheet was left out, but not once it was removed", async () => {
  const adjustments = sheetOf("a,score,6.5,By eye");
  const { out } = await grade(classOf(["a"], SEVEN), { adjustments, roster: fileWith("id\na\n") });
  const fixed = classOf(["a", "b"], TEN);
  const outcomeWith = async (text: string) => {
    writeFileSync(adjustments, `id;action;value;reason\n${text}`);
    return (await grade(fixed, { out, adjustments })).outcomes.a;
  };
  expect((await grade(fixed, { out, forget: true })).outcomes.a).toBe(10);
  expect(await outcomeWith("A;Set score;6,50;Read by eye")).toBe("not final");
  expect(await outcomeWith("")).toBe(10);
  expect(await outcomeWith("a;score;6,5;By eye")).toBe(6.5);
});

test("a zero for missing work waits when the work comes, also under the LMS's own id", async () => {
  const roster = fileWith("id,name\nA1,Student 1\nA2,Student 2\n");
  const other = { [d2l(2, "4, 2031 900 PM")]: TEN };
  const { out, outcomes } = await grade(zipFile(other), {
    roster,
    adjustments: sheetOf("A1,score,0,Nothing came"),
  });
  expect(outcomes).toEqual({ A1: 0, 2: 10 });
  const later = await grade(zipFile({ ...other, [d2l(1, "5, 2031 900 PM")]: SEVEN }), { out });
  expect(later.rows[1]).toMatchObject({ score: "", score_so_far: "7" });
});

test("a mark belongs to its document, under any name, and not to the code", async () => {
  const work = (id: string, code: string, name: string, text: string) => ({
    [`${id}/work.py`]: code,
    [`${id}/${name}`]: text,
  });
  const adjustments = sheetOf("a,mark,design=3,", "b,mark,design=3,", "c,mark,design=0,None came");
  const first = {
    ...work("a", SEVEN, "design.pdf", "%PDF a"),
    ...work("b", TEN, "design.pdf", "%PDF b"),
    "c/work.py": TEN,
  };
  const { out } = await grade(zipFile(first), { assignment: ESSAY, adjustments });
  const second = {
    ...work("a", TEN, "My design.pdf", "%PDF a"),
    ...work("b", TEN, "design.pdf", "%PDF new"),
    ...work("c", TEN, "notes.docx", "PK"),
  };
  const { outcomes } = await grade(zipFile(second), { out, assignment: ESSAY });
  expect(outcomes).toEqual({ a: 9, b: "not final", c: "not final" });
});

test("when a rubric's points change, full marks stay full and the others wait", async () => {
  const assignment = temporaryFolder();
  cpSync(ESSAY, assignment, { recursive: true });
  const ids = ["full", "alone", "part", "whole"];
  const download = zipFile(
    Object.fromEntries(
      ids.flatMap((id) => [
        [`${id}/work.py`, TEN],
        [`${id}/design.pdf`, "%PDF"],
      ]),
    ),
  );
  const marks = ["full,mark,care=3,", "alone,mark,care,", "part,mark,care=2.5,", "whole,mark,design=4,"];
  const adjustments = sheetOf(...marks, ...ids.slice(0, 3).map((id) => `${id},mark,data=1,`));
  const { out } = await grade(download, { assignment, adjustments });
  const file = join(assignment, "assignment.yaml");
  const text = readFileSync(file, "utf8");
  for (const points of [13, 2]) {
    writeFileSync(
      file,
      text.replace("points: 4", `points: ${points + 1}`).replace("points: 3 }", `points: ${points} }`),
    );
    const { outcomes, rows } = await grade(download, { out, assignment });
    expect(outcomes).toEqual({ full: 7 + points, alone: 7 + points, part: "not final", whole: 7 + points });
    expect(rows.part.notes).toContain(`out of 3 points when this was decided, and is now out of ${points}`);
  }
});

test("a comment follows its line, or else moves to the whole work", async () => {
  const twice = (name: string) => `def ${name}():\n    return 0\n`;
  const adjustments = sheetOf(...[2, 5, 7, 9].map((line) => `a,comment,work.py:${line},Was ${line}`));
  const { out } = await grade(
    zipFile({ "a/work.py": SEVEN + twice("one") + twice("two"), "b/work.py": TEN }),
    { adjustments },
  );
  const { record, outcomes } = await grade(
    zipFile({ "a/work.py": `# New\n${TEN}${twice("two")}`, "b/work.py": TEN }),
    { out },
  );
  expect(record("a").comments.map(({ line, text }) => [text, line])).toEqual([
    ["Was 2", undefined],
    ["Was 5", 6],
    ["Was 7", undefined],
    ["Was 9", 8],
  ]);
  expect(outcomes.a).toBe(10);
});

test("points wait once the bug that they may have paid for costs less", async () => {
  const folder = temporaryFolder({ "a/work.py": SEVEN, "b/work.py": ZERO_TERNARY, "c/work.py": SEVEN });
  const rows = ["a,points,3,Unfair", "b,points,5,Harsh", "c,points,-1,Untidy"];
  const { out } = await grade(folder, { adjustments: sheetOf(...rows) });
  const adjustments = sheetOf(...rows, "*,excuse,double,Unfair", "b,waive,ternary,Allowed");
  expect((await grade(folder, { out, adjustments })).outcomes).toEqual({
    a: "not final",
    b: "not final",
    c: 9,
  });
});

test("points that may have made up for lateness or a mark wait once those cost less", async () => {
  const handIn = (id: number, time: string) => ({
    [d2l(id, time)]: TEN,
    [d2l(id, time, "design.pdf")]: "%PDF",
  });
  const download = zipFile({ ...handIn(1, "5, 2031 900 AM"), ...handIn(2, "4, 2031 900 AM") });
  const rows = ["1,mark,design=4,", "1,points,1,Forgiven", "2,points,1,Appeal"];
  const options = { assignment: ESSAY, due: "2031-03-04 23:59", latePenalty: 10 };
  const { out, outcomes } = await grade(download, {
    ...options,
    adjustments: sheetOf(...rows, "2,mark,design=3,"),
  });
  expect(outcomes).toEqual({ 1: 10, 2: 10 });
  const adjustments = sheetOf(...rows, "1,due,2031-03-06 23:59,Ill", "2,mark,design=4,");
  expect((await grade(download, { ...options, out, adjustments })).summary.notFinal).toEqual(["1", "2"]);
});

test("points for work that waits for its file count for the file that staff then choose", async () => {
  const folder = temporaryFolder({ "a/old/work.py": SEVEN, "a/new/work.py": TEN, "b/work.py": TEN });
  const { out } = await grade(folder, { adjustments: sheetOf("a,points,-1,Two versions") });
  const adjustments = sheetOf("a,points,-1,Two versions", "a,file,new/work.py,Newer");
  expect((await grade(folder, { out, adjustments }, noRunner)).outcomes.a).toBe(9);
});

test("a chosen file does not pass over a later attempt in silence", async () => {
  const first = { [d2l(1, "4, 2031 900 PM", "mine.py")]: SEVEN };
  const { out } = await grade(zipFile(first), { adjustments: sheetOf("1,file,mine.py,Misnamed") });
  const { rows } = await grade(zipFile({ ...first, [d2l(1, "5, 2031 900 PM")]: TEN }), { out });
  expect(rows[1]).toMatchObject({ score: "", notes: expect.stringContaining("handed in again") });
});
