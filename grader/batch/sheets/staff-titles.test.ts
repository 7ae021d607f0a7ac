import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { temporaryFolder } from "../../testing/folders.ts";
import { DOUBLING, grade, noRunner, SEVEN, sheetOf, TEN, zipFile } from "../fixtures/classes.ts";
import { openClass } from "../open-class.ts";

const HALVES = join(DOUBLING, "../halves");

test("a title that an earlier review put in a reason reaches no student, whatever their work is now", async () => {
  const { read, record, summary } = await grade(
    zipFile({ "seven/work.py": SEVEN, "ten/work.py": TEN, "none/notes.txt": "Sorry" }),
    {
      adjustments: sheetOf(
        'seven,points,1,"Unclear (double fails the case ""a secret number"")"',
        "seven,points,1,Unclear (double crashes with KeyError: (61803)",
        "ten,points,-1,Too long (I think) (double crashes with KeyError: 61803))",
        "ten,percent,10,Unclear (double crashes with KeyError: (61803)",
        "none,points,1,(double crashes with KeyError: 61803)",
      ),
    },
  );
  for (const id of ["seven", "ten", "none"]) expect(read(`feedback/${id}.html`)).not.toMatch(/secret|61803/);
  expect(record("seven")).toMatchObject({
    score: 9,
    adjustments: [{ reason: "Unclear" }, { reason: "Unclear" }],
  });
  expect(summary.warnings.join()).toContain("the words in brackets that end 5 reasons");
});

test("other brackets stay", async () => {
  const work = zipFile({ "ten/work.py": TEN, "two/src/first.py": "", "six/first.py": "" });
  const reasons = ["Bonus (well done)", "Late (as we agreed) but right", "Style (see line 3)"];
  const [short, inside, other] = reasons;
  const { record } = await grade(work, {
    adjustments: sheetOf(`ten,points,1,${short}`, `ten,points,-1,${inside}`, `ten,percent,5,${other}`),
  });
  expect(record("ten").adjustments).toMatchObject(reasons.map((reason) => ({ reason })));
  const open = await grade(work, { assignment: HALVES, adjustments: sheetOf(`ten,points,1,${other}`) });
  expect(open.read("feedback/ten.html")).toContain(other);
});

test("a reason that is typed in the review is shown whole, and an old one that is kept still is not", async () => {
  const folder = temporaryFolder({ "a/work.py": SEVEN });
  const { out, read } = await grade(folder, {
    adjustments: sheetOf("a,points,1,Unclear (fails a secret number)"),
  });
  writeFileSync(join(folder, "a/work.py"), `${SEVEN}# Again\n`);
  await grade(folder, { out });
  const open = await openClass(out, { newRunner: noRunner });
  const reason = "Bonus (as we agreed on Monday)";
  const add = [{ id: "a", action: "points", value: "2", reason }];
  await open.change({ keep: open.graded.row("a").decisions, add });
  expect(open.graded.row("a")).toMatchObject({ score: 10, isFinal: true });
  expect(read("feedback/a.html")).toContain(reason);
  expect(read("feedback/a.html")).not.toContain("secret");
});
