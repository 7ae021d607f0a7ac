import { expect, test } from "vitest";
import { temporaryFolder } from "../../testing/folders.ts";
import { grade, noRunner, sheetOf, TEN } from "../fixtures/classes.ts";

const ONE_SLIP = TEN.replace("2 * n", "2 * m");
const TWO_SLIPS = ONE_SLIP.replace("print(", "prnt(");

test("a mend changes no score until staff accept it, and then costs what they say", async () => {
  const folder = temporaryFolder({ "a/work.py": ONE_SLIP });
  const first = await grade(folder);
  expect([first.outcomes.a, first.record("a").flags[0].kind]).toEqual([4, "slip"]);

  const { out, outcomes, record, read } = await grade(folder, {
    out: first.out,
    adjustments: sheetOf("a,mend,1.5,A typo"),
  });
  expect([outcomes.a, record("a").mended.points, record("a").flags]).toEqual([8.5, 1.5, []]);
  expect(record("a").mended.diff).toMatch("-    return 2 * m\n+    return 2 * n");
  expect(read("feedback/a.html")).toMatch("Graded with the code mended, less 1.5 points: A typo");
  expect(read("code/a/work.py")).toBe(ONE_SLIP);
  expect((await grade(folder, { out, adjustments: sheetOf("a,mend,3,A typo") }, noRunner)).outcomes.a).toBe(
    7,
  );
});

test("mends can be accepted one at a time", async () => {
  const folder = temporaryFolder({ "one/work.py": TWO_SLIPS, "both/work.py": TWO_SLIPS });
  const adjustments = sheetOf(
    "one,mend,work.py:2=1,Typo",
    "both,mend,work.py:2=1,Typo",
    "both,mend,work.py:5=2,Typo",
  );
  const { outcomes, record } = await grade(folder, { adjustments });
  expect(outcomes).toEqual({ one: 5, both: 7 });
  expect(record("one").causes.map(({ line }) => line)).toEqual([5]);
});

test("an accepted mend that is not found holds the score, while the code still has a bug", async () => {
  const folder = temporaryFolder({ "a/work.py": ONE_SLIP });
  const { record, read } = await grade(folder, { adjustments: sheetOf("a,mend,work.py:5=1,Typo") });
  expect(record("a").isFinal).toBe(false);
  expect(record("a").flags[0]).toMatchObject({
    kind: "changed",
    message: expect.stringContaining("No mend is found at work.py:5"),
  });
  expect(read("grades.csv")).toMatch(/^a,[^,]*,graded,,/m);
});
