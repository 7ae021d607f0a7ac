import { expect, test } from "vitest";
import { temporaryFolder } from "../../testing/folders.ts";
import { grade, noRunner, SEVEN, sheetOf, TEN_FOR_REVIEW, ZERO_TERNARY } from "../fixtures/classes.ts";
import { numberOf, timeOf } from "./cells.ts";

const newClass = () =>
  temporaryFolder({ "a/work.py": SEVEN, "b/work.py": ZERO_TERNARY, "c/work.py": TEN_FOR_REVIEW });

test("two sheets may agree, and one sheet may not contradict itself", async () => {
  const first = sheetOf("a,points,1,Regrade", "b,score,5,Appeal", "c,seen,,");
  const agreeing = sheetOf("b,score,5,Upheld", "a,comment,,Tidy", "c,seen,review,");
  const { outcomes, summary } = await grade(newClass(), { adjustments: [first, agreeing] });
  expect([outcomes, summary.needALook]).toEqual([{ a: 8, b: 5, c: 10 }, 0]);
  const adjustments = sheetOf("b,score,5,Appeal", "b,score,6,Appeal");
  await expect(grade(newClass(), { adjustments }, noRunner)).rejects.toThrow(
    `${adjustments} has 1 problem, so nothing was graded.\n  row 3: row 2 already has this decision (score)`,
  );
});

test("a row with no effect is reported, and is not on the student's page", async () => {
  const adjustments = sheetOf(
    "b,points,2,Bonus",
    "b,score,7,Appeal",
    "a,waive,ternary,Allowed",
    "c,mend,1,Typo",
  );
  const { summary, read, outcomes } = await grade(newClass(), { adjustments });
  expect(outcomes).toEqual({ a: 7, b: 7, c: 10 });
  expect(summary.warnings).toEqual([
    "Row 4 of sheet.csv (waive for a) has no effect: no use of ternary was found in their work.",
    "Row 2 of sheet.csv (points for b) has no effect: their score is set by another row.",
    "Row 5 of sheet.csv (mend for c) has no effect: no mend was found for their code.",
  ]);
  expect(read("feedback/b.html")).not.toMatch(/points added|grade (is )?0/);
  expect(read("feedback/a.html")).not.toMatch("Waived");
});

test("a comment reaches the student, even if its line is wrong", async () => {
  const adjustments = sheetOf(
    "a,comment,WORK.py:2,Try <b>3</b>",
    "a,comment,,Tidy",
    "a,comment,work.py:90,Far",
  );
  const { record, read, summary } = await grade(newClass(), { adjustments });
  expect(record("a").comments).toEqual([
    { file: "work.py", line: 2, text: "Try <b>3</b>" },
    { text: "Tidy" },
    { text: "work.py, line 90: Far" },
  ]);
  expect(read("feedback/a.html")).toMatch("Try &lt;b&gt;3&lt;/b&gt;");
  expect(summary.warnings.join()).toMatch("their files have no work.py:90");
});

test.each([
  "2031-03-16T23:59",
  "2031/3/16 23:59",
  "47923.9993055556",
  "3/16/2031 11:59 PM",
  "16/03/31 23:59",
  "16.03.2031 23:59",
  "Mar 16, 2031 at 11:59 pm",
  "Sunday, 16 March 2031 23:59",
])("%s is read as a time", (written) => {
  expect(timeOf(written, "Z").last).toBe(Date.parse("2031-03-16T23:59:59Z"));
});

test.each([
  ["3/6/2031 23:59", "could be on 2031-03-06 or 2031-06-03"],
  ["2031-03-06", "is not a date and time"],
  ["2031-02-30 10:00", "is not a date and time"],
  ["47913.999", "is not a date and time"],
])("%s is refused", (written, message) => expect(() => timeOf(written)).toThrow(message));

test("numbers are read as spreadsheets format them", () => {
  const written = ["(3)", "2,5-", "1,200.5", "1.200,5", "1 200,5", "1.2005E+03"];
  expect(written.map(numberOf)).toEqual([-3, -2.5, 1200.5, 1200.5, 1200.5, 1200.5]);
});
