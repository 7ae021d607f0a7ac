import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { temporaryFolder } from "../../testing/folders.ts";
import {
  DOUBLING,
  d2l,
  grade,
  noRunner,
  SEVEN,
  sheetOf,
  TEN,
  ZERO_TERNARY,
  zipFile,
} from "../fixtures/classes.ts";

const BOTH = SEVEN.replace("hello there", "hi");

test("excused cases count as passed, for the letter too, and a hidden one stays hidden", async () => {
  const folder = temporaryFolder({
    "a/work.py": SEVEN,
    "b/work.py": BOTH,
    "c/work.py": TEN,
    "d/work.py": ZERO_TERNARY.replace("2 *", "3 *"),
  });
  const { outcomes, record, read, summary } = await grade(folder, {
    adjustments: sheetOf("*,excuse,double/a secret number,Our fault", "a,excuse,double,Our fault"),
  });
  expect([outcomes, summary.warnings]).toEqual([{ a: 10, b: 6, c: 10, d: 0 }, []]);
  expect(record("a")).toMatchObject({ letter: "A", causes: [], flags: [] });
  expect(record("b").causes).toMatchObject([{ points: 4 }]);
  expect(read("feedback/a.html")).toContain("1 case of double counted as passed");
  expect(read("feedback/a.html")).not.toContain("secret");
});

test("an excuse is paid once, whether an extension comes, the bug is fixed or the case is corrected", async () => {
  const assignment = temporaryFolder();
  cpSync(DOUBLING, assignment, { recursive: true });
  const late = (code: string) => zipFile({ [d2l(1, "5, 2031 900 PM")]: code });
  const excuse = "1,excuse,greet/says hello,Unclear";
  const options = { assignment, due: "2031-03-04 23:59", latePenalty: 50, adjustments: sheetOf(excuse) };
  const { out, outcomes } = await grade(late(BOTH), options);
  expect(outcomes[1]).toBe(3.5);
  const extended = { out, assignment, adjustments: sheetOf(excuse, "1,due,2031-03-06 23:59,Ill") };
  expect((await grade(late(BOTH), extended, noRunner)).outcomes[1]).toBe(7);
  expect((await grade(late(SEVEN), extended)).outcomes[1]).toBe(7);

  const file = join(assignment, "cases.yaml");
  const renamed = readFileSync(file, "utf8").replace("says hello", "greets");
  writeFileSync(file, renamed.replace("hello there", "hi"));
  expect((await grade(late(BOTH), extended)).outcomes[1]).toBe(7);
  writeFileSync(file, renamed);
  expect((await grade(late(BOTH), extended)).rows[1]).toMatchObject({
    score: "",
    notes: expect.stringContaining("renamed"),
  });
});

test("a mend never lowers a score, as it would for a bug that is excused", async () => {
  const slip = TEN.replace("2 * n", "2 * m");
  const adjustments = sheetOf("a,mend,1,Typo", "a,excuse,double,Unclear", "b,mend,7,Typo");
  const { outcomes, summary } = await grade(temporaryFolder({ "a/work.py": slip, "b/work.py": slip }), {
    adjustments,
  });
  expect(outcomes).toEqual({ a: 10, b: 4 });
  expect(summary.warnings.join()).toContain("(mend for b) has no effect: the mend costs more than it gains");
});

test.each([
  ["a,excuse,doubel,Unclear", '"doubel" is not a section with cases. Did you mean "double"?'],
  ["a,excuse,double/twoo,Unclear", 'double has no rule or case "twoo"'],
  ["*,points,1,Bonus", "* stands for everyone only with"],
  ["a,late,1.5,Late", "is not a number of days"],
  ["a,comment,12,Untidy", "is not a file and a line"],
  ["team:Reds,score,1,Untidy", 'there is no team "Reds"'],
])("%s is refused", async (row, message) => {
  const folder = temporaryFolder({ "a/work.py": TEN, "b/work.py": TEN });
  await expect(grade(folder, { adjustments: sheetOf(row) }, noRunner)).rejects.toThrow(message);
});
